/* recentre.h: keeps the shape of a mesh whose coordinates are a map's.
 *
 * At 5,000 km floats are half a metre apart. So the first point becomes the origin, the others are
 * measured from it in doubles, and the mesh's node is placed there. */
#pragma once

#include "math/dvec3.h"

/* A zeroed one has seen no point. */
typedef struct {
    Vec3 origin; /* zero unless the first point is far */
    bool has_origin;
} Recentring;

void recentre_choose(Recentring *recentring, Dvec3 first);

/* A coordinate that no float can hold becomes NaN. */
static inline Vec3 recentre_point(Recentring *recentring, Dvec3 point)
{
    if (!recentring->has_origin)
        recentre_choose(recentring, point);
    Dvec3 p = {point.x - recentring->origin.x, point.y - recentring->origin.y,
               point.z - recentring->origin.z};
    bool fits = fabs(p.x) <= FLT_MAX && fabs(p.y) <= FLT_MAX && fabs(p.z) <= FLT_MAX;
    return fits ? dvec3_narrow(p) : VEC3(NAN, NAN, NAN);
}

/* Returns the origin. A mesh that is merely large, as a house is in millimetres, gains nothing from
 * one, and gets its own coordinates back. */
Vec3 recentre_finish(Recentring recentring, Vec3 *points, size_t count);
