/* octahedral.h: all directions on one square.
 *
 * The sphere is pressed into an octahedron, whose upper half (+Z) is the diamond in the middle of
 * the square from -1 to 1. The lower half is folded out into the corners. */
#pragma once

#include "math/linear.h"

/* Unit. Beyond an edge, the square goes on as its own mirror image, turned round. */
static inline Vec3 octahedral_direction(Vec2 p)
{
    if (fabsf(p.x) > 1)
        p = VEC2(copysignf(2, p.x) - p.x, -p.y);
    if (fabsf(p.y) > 1)
        p = VEC2(-p.x, copysignf(2, p.y) - p.y);
    float z = 1 - fabsf(p.x) - fabsf(p.y);
    if (z < 0)
        p = VEC2(copysignf(1 - fabsf(p.y), p.x), copysignf(1 - fabsf(p.x), p.y));
    return glms_vec3_normalize(VEC3(p.x, p.y, z));
}

/* The reverse, for any vector but zero. */
static inline Vec2 octahedral_place(Vec3 v)
{
    Vec2 p = glms_vec2_divs(VEC2(v.x, v.y), fmaxf(fabsf(v.x) + fabsf(v.y) + fabsf(v.z), FLT_MIN));
    return v.z >= 0 ? p : VEC2(copysignf(1 - fabsf(p.y), p.x), copysignf(1 - fabsf(p.x), p.y));
}
