#include "formats/mesh/recentre.h"

#include "math/ray.h"

void recentre_choose(Recentring *recentring, Dvec3 first)
{
    const double coordinates[] = {first.x, first.y, first.z};
    for (int axis = 0; axis < 3; axis++) {
        bool moves = is_far(coordinates[axis]) && fabs(coordinates[axis]) < 1e12;
        recentring->origin.raw[axis] = moves ? (float)rint(coordinates[axis]) : 0;
    }
    recentring->has_origin = true;
}

Vec3 recentre_finish(Recentring recentring, Vec3 *points, size_t count)
{
    const float least_distance_in_sizes = 64;
    Vec3 origin = recentring.origin;
    if (glms_vec3_eq(origin, 0))
        return origin;
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        bounds = box_add_point(bounds, points[i]);
    if (glms_vec3_norm(origin) > least_distance_in_sizes * box_longest_side(bounds))
        return origin;
    for (size_t i = 0; i < count; i++)
        points[i] = glms_vec3_add(points[i], origin);
    return VEC3(0, 0, 0);
}
