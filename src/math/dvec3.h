/* dvec3.h: points in doubles, for where floats lose too much. */
#pragma once

#include "base/far.h"
#include "math/linear.h"

typedef struct {
    double x, y, z;
} Dvec3;

static inline Dvec3 vec3_widen(Vec3 v)
{
    return (Dvec3){v.x, v.y, v.z};
}

static inline Vec3 dvec3_narrow(Dvec3 v)
{
    return VEC3((float)v.x, (float)v.y, (float)v.z);
}

static inline bool dvec3_is_far(Dvec3 v)
{
    return is_far(v.x) || is_far(v.y) || is_far(v.z);
}

static inline bool vec3_is_far(Vec3 v)
{
    return dvec3_is_far(vec3_widen(v));
}

/* mat4_point, with `origin` in place of the matrix's own. */
static inline Dvec3 dvec3_transform(Mat4 m, Dvec3 origin, Dvec3 p)
{
    return (Dvec3){origin.x + m.m00 * p.x + m.m10 * p.y + m.m20 * p.z,
                   origin.y + m.m01 * p.x + m.m11 * p.y + m.m21 * p.z,
                   origin.z + m.m02 * p.x + m.m12 * p.y + m.m22 * p.z};
}
