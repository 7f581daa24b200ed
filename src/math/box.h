/* box.h: axis-aligned bounding boxes. */
#pragma once

#include "math/linear.h"

typedef struct {
    Vec3 min, max;
} Box;

/* A box that is turned as an object is. Its sizes are metres. */
typedef struct {
    Mat4 world_from_box; /* rigid */
    Box box;
} OrientedBox;

/* Inside out, so that the first point added becomes the whole box. */
#define BOX_EMPTY ((Box){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline bool box_is_empty(Box box)
{
    return !(box.min.x <= box.max.x);
}

static inline bool box_holds(Box outer, Box inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

static inline Box box_union(Box a, Box b)
{
    /* Written out: a loop over `raw` keeps the box in memory, which is ten times slower. */
    return (Box){VEC3(MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)),
                 VEC3(MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z))};
}

static inline Box box_add_point(Box box, Vec3 point)
{
    return box_union(box, (Box){point, point});
}

/* Touching counts. */
static inline bool boxes_overlap(Box a, Box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline Vec3 box_size(Box box)
{
    return glms_vec3_sub(box.max, box.min);
}

static inline float box_longest_side(Box box)
{
    return box_is_empty(box) ? 0 : glms_vec3_max(box_size(box));
}

static inline Vec3 box_center(Box box)
{
    return vec3_along(box.min, box_size(box), 0.5F);
}

/* Bit i of `number` chooses the high end of axis i. */
static inline Vec3 box_corner(Box box, int number)
{
    return VEC3(number & 1 ? box.max.x : box.min.x, number & 2 ? box.max.y : box.min.y,
                number & 4 ? box.max.z : box.min.z);
}

/* Each number of `share` goes from 0 at the low end to 1 at the high. */
static inline Vec3 box_point(Box box, Vec3 share)
{
    return glms_vec3_add(box.min, glms_vec3_mul(box_size(box), share));
}

/* The smallest box around the transformed `box`. Each half-edge reaches as far along a new axis as
 * the absolute value of its image does (Arvo). */
static inline Box box_transform(Box box, Mat4 m)
{
    if (box_is_empty(box))
        return box;
    Vec3 half = glms_vec3_scale(box_size(box), 0.5F);
    Vec3 reach = VEC3(fabsf(m.m00) * half.x + fabsf(m.m10) * half.y + fabsf(m.m20) * half.z,
                      fabsf(m.m01) * half.x + fabsf(m.m11) * half.y + fabsf(m.m21) * half.z,
                      fabsf(m.m02) * half.x + fabsf(m.m12) * half.y + fabsf(m.m22) * half.z);
    Vec3 center = mat4_point(m, box_center(box));
    return (Box){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

/* Where the box's centre is when it rests on a plane, right over `point`. `normal` is a unit
 * vector. */
static inline Vec3 box_resting_center(Box box, Vec3 point, Vec3 normal)
{
    return vec3_along(point, normal, glms_vec3_dot(glms_vec3_abs(normal), box_size(box)) / 2);
}
