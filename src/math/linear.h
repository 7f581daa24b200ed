/* linear.h: cglm's vectors, quaternions and matrices under our names, and what it lacks.
 *
 * Right-handed, +Y up, metres. Matrices are column-major and named for the spaces they join, so
 * that a product reads as a chain: world_from_local = world_from_parent * parent_from_local. */
#pragma once

#include "base/base.h"

#include <cglm/struct/mat4.h>
#include <cglm/struct/quat.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>

typedef vec2s Vec2;
typedef vec3s Vec3;
typedef vec4s Vec4;
typedef versors Quat; /* x, y, z, w */
typedef mat4s Mat4;

#define VEC2(x, y) ((Vec2){{x, y}})
#define VEC3(x, y, z) ((Vec3){{x, y, z}})
#define VEC4(x, y, z, w) ((Vec4){{x, y, z, w}})
#define QUAT_IDENTITY ((Quat){{0, 0, 0, 1}})
#define MAT4_IDENTITY ((Mat4){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})

/* In radians. Points that each turn this much further spread out most evenly (Vogel's spiral). */
#define GOLDEN_ANGLE 2.399963F

/* The nearest multiple of `step`, unless that is 0. Adding zero turns -0 into 0. */
static inline float snapped_to(float value, float step)
{
    return step > 0 ? roundf(value / step) * step + 0.0F : value;
}

/* origin + direction * distance */
static inline Vec3 vec3_along(Vec3 origin, Vec3 direction, float distance)
{
    return glms_vec3_add(origin, glms_vec3_scale(direction, distance));
}

/* The unit vector along X (0), Y (1) or Z (2). */
static inline Vec3 vec3_axis(int axis)
{
    return VEC3(axis == 0, axis == 1, axis == 2);
}

/* Unit length, or `fallback` where `v` has no direction. It copes with very short vectors. */
Vec3 vec3_normalize_or(Vec3 v, Vec3 fallback);

/* Some unit vector at a right angle to the unit vector `v`. */
Vec3 vec3_perpendicular(Vec3 v);

bool floats_are_finite(const float *values, size_t count);
bool floats_are_zero(const float *values, size_t count);

/* Columns 0 to 2 are the local axes, and column 3 is the origin. */
static inline Vec3 mat4_column(Mat4 m, int column)
{
    return VEC3(m.raw[column][0], m.raw[column][1], m.raw[column][2]);
}

static inline Vec3 mat4_translation(Mat4 m)
{
    return mat4_column(m, 3);
}

static inline Vec3 mat4_direction(Mat4 m, Vec3 v)
{
    Vec3 sum = glms_vec3_scale(mat4_column(m, 0), v.x);
    return vec3_along(vec3_along(sum, mat4_column(m, 1), v.y), mat4_column(m, 2), v.z);
}

/* For affine matrices: there is no division by w. */
static inline Vec3 mat4_point(Mat4 m, Vec3 p)
{
    return glms_vec3_add(mat4_direction(m, p), mat4_translation(m));
}

/* Of the linear part. Negative means mirrored, which flips the winding of triangles. */
float mat4_determinant3(Mat4 m);

/* The direction, not of unit length, of a normal to a surface that `m` has transformed. */
Vec3 mat4_normal(Mat4 m, Vec3 normal);

/* Inverts an affine matrix. False where there is no inverse, as under a scale of zero. */
bool mat4_invert_affine(Mat4 m, Mat4 *inverse);

/* Whether it squashes space into a plane, a line or a point, as a scale of zero does. */
bool mat4_is_flat(Mat4 m);

/* Whether it keeps shapes, scaling all lengths alike. */
bool mat4_is_similarity(Mat4 m);
