/* simd.h: four floats in one register, with C's own operators (a GCC and Clang extension).
 *
 * The tracer uses the type in two ways: as four separate numbers, to test a ray against four boxes
 * or triangles at once, and as one vector or colour, so that formulas read as they do on paper.
 *
 * SSE2, AVX2, NEON and WebAssembly's SIMD all round these operations alike, and nothing fused or
 * approximate is used, so machines can share the work on one picture. */
#pragma once

#include "math/linear.h"

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

/* No more aligned than malloc's results, which in WebAssembly is less than a register's size. */
#define FOUR_LANES __attribute__((vector_size(16), aligned(_Alignof(max_align_t))))

typedef float Float4 FOUR_LANES;
typedef uint32_t Uint4 FOUR_LANES;
typedef int32_t Int4 FOUR_LANES; /* also what comparisons give: each lane is -1 or 0 */

/* In these two the last lane is ignored. */
typedef Float4 Vector; /* a point or direction */
typedef Float4 Color;  /* linear RGB */

enum { X, Y, Z };

/* For the inner loops, where a call would cost more than the work. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Marks a function that every bounce runs. Where the toolchain can, it is compiled a second time
 * for AVX2, whose instructions need fewer moves, and the loader picks one. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define HOT __attribute__((target_clones("avx2", "default")))
#else
#define HOT
#endif

ALWAYS_INLINE Float4 splat(float x)
{
    return (Float4){x, x, x, x};
}

/* For each lane, `a` where `mask` is set and `b` elsewhere. */
ALWAYS_INLINE Float4 select4(Int4 mask, Float4 a, Float4 b)
{
    return (Float4)(((Int4)a & mask) | ((Int4)b & ~mask));
}

/* Like min4, it gives `b` where either is NaN. */
ALWAYS_INLINE Float4 max4(Float4 a, Float4 b)
{
#if defined(__wasm_simd128__)
    return (Float4)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#elif defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return select4(a > b, a, b);
#endif
}

ALWAYS_INLINE Float4 min4(Float4 a, Float4 b)
{
#if defined(__wasm_simd128__)
    return (Float4)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#elif defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return select4(a < b, a, b);
#endif
}

/* Bit i is set if lane i of `mask` is. */
ALWAYS_INLINE unsigned lanes_set(Int4 mask)
{
#if defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)mask);
#elif defined(__SSE2__)
    return (unsigned)_mm_movemask_ps((__m128)mask);
#else
    Int4 bits = mask & (Int4){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* Removes the lowest lane from a nonempty set, and returns it. */
ALWAYS_INLINE int take_lane(unsigned *lanes)
{
    int lane = __builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

ALWAYS_INLINE Float4 abs4(Float4 a)
{
    return (Float4)((Int4)a & INT32_MAX);
}

ALWAYS_INLINE Float4 mix4(Float4 a, Float4 b, float t)
{
    return a + (b - a) * t;
}

ALWAYS_INLINE float square(float x)
{
    return x * x;
}

ALWAYS_INLINE Vector vector_of(Vec3 v)
{
    return (Vector){v.x, v.y, v.z};
}

ALWAYS_INLINE Vec3 vec3_of(Vector v)
{
    return VEC3(v[X], v[Y], v[Z]);
}

ALWAYS_INLINE Float4 float4_of(Vec4 v)
{
    return (Float4){v.x, v.y, v.z, v.w};
}

ALWAYS_INLINE float sum3(Vector v)
{
    return v[X] + v[Y] + v[Z];
}

ALWAYS_INLINE float largest3(Vector v)
{
    float xy = MAX(v[X], v[Y]);
    return MAX(xy, v[Z]);
}

ALWAYS_INLINE int largest_axis(Vector v)
{
    unsigned lanes = lanes_set(v >= largest3(v)) | 1 << Z;
    return take_lane(&lanes);
}

ALWAYS_INLINE float dot(Vector a, Vector b)
{
    return sum3(a * b);
}

ALWAYS_INLINE Vector cross(Vector a, Vector b)
{
    Vector c = a * (Vector){b[Y], b[Z], b[X], b[3]} - (Vector){a[Y], a[Z], a[X], a[3]} * b;
    return (Vector){c[Y], c[Z], c[X], c[3]};
}

ALWAYS_INLINE float length(Vector v)
{
    return sqrtf(dot(v, v));
}

ALWAYS_INLINE Vector normalize(Vector v)
{
    return v / length(v);
}

ALWAYS_INLINE Vector normalize_or(Vector v, Vector fallback)
{
    float size = length(v);
    return size > 1e-18F && size < INFINITY ? v / size : fallback;
}

/* For sorting: by X, then Y, then Z. */
ALWAYS_INLINE int compare_vectors(Vector a, Vector b)
{
    unsigned differing = lanes_set(a != b) & 7;
    if (!differing)
        return 0;
    int axis = take_lane(&differing);
    return a[axis] < b[axis] ? -1 : 1;
}

/* The mirror image of `w` about the unit vector `normal`. Both point away from the surface. */
ALWAYS_INLINE Vector reflect(Vector w, Vector normal)
{
    return 2 * dot(w, normal) * normal - w;
}

/* The mean of the channels. Unlike luminance it does not slight blue, whose noise shows as well. */
ALWAYS_INLINE float brightness(Color color)
{
    return sum3(color) * (1.0F / 3);
}

ALWAYS_INLINE bool is_black(Color color)
{
    return !(lanes_set(color > 0) & 7);
}

/* A 3x3 matrix, by its columns. */
typedef struct {
    Vector x, y, z;
} Basis;

ALWAYS_INLINE Basis basis_of(Mat4 m)
{
    return (Basis){vector_of(mat4_column(m, 0)), vector_of(mat4_column(m, 1)),
                   vector_of(mat4_column(m, 2))};
}

ALWAYS_INLINE Vector basis_apply(const Basis *basis, Vector v)
{
    return basis->x * v[X] + basis->y * v[Y] + basis->z * v[Z];
}

/* The largest that each coordinate of the result can be, for any vector within `extent` of zero. */
ALWAYS_INLINE Vector basis_reach(const Basis *basis, Vector extent)
{
    return abs4(basis->x) * extent[X] + abs4(basis->y) * extent[Y] + abs4(basis->z) * extent[Z];
}

/* Applies the transpose, which for unit axes at right angles is the inverse. */
ALWAYS_INLINE Vector basis_project(const Basis *basis, Vector v)
{
    return (Vector){dot(basis->x, v), dot(basis->y, v), dot(basis->z, v)};
}

/* Unit axes at right angles, the third being the unit vector `z` (Duff and others, 2017). */
ALWAYS_INLINE Basis basis_around(Vector z)
{
    float sign = copysignf(1, z[Z]);
    float a = -1 / (sign + z[Z]);
    float b = z[X] * z[Y] * a;
    return (Basis){{1 + sign * z[X] * z[X] * a, sign * b, -sign * z[X]},
                   {b, sign + z[Y] * z[Y] * a, -z[Y]},
                   z};
}

/* An axis-aligned box. */
typedef struct {
    Vector min, max;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){splat(INFINITY), splat(-INFINITY)})

ALWAYS_INLINE Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){min4(a.min, b.min), max4(a.max, b.max)};
}

ALWAYS_INLINE Bounds bounds_add(Bounds bounds, Vector point)
{
    return bounds_union(bounds, (Bounds){point, point});
}

ALWAYS_INLINE Vector bounds_center(Bounds bounds)
{
    return bounds.min * 0.5F + bounds.max * 0.5F;
}

ALWAYS_INLINE Bounds bounds_of_corners(const Vector corners[3])
{
    return bounds_add(bounds_add((Bounds){corners[0], corners[0]}, corners[1]), corners[2]);
}
