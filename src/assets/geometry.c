#include "assets/geometry.h"

Box geometry_find_bounds(const Geometry *geometry)
{
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < geometry->index_count; i++)
        bounds = box_add_point(bounds, geometry->positions[geometry->indices[i]]);
    return bounds;
}

static bool keeps_axes(Mat4 m)
{
    return m.m01 == 0 && m.m02 == 0 && m.m10 == 0 && m.m12 == 0 && m.m20 == 0 && m.m21 == 0;
}

Box geometry_bounds_under(const Geometry *geometry, Mat4 m)
{
    Box bounds = BOX_EMPTY;
    if (keeps_axes(m) && geometry->index_count) {
        /* Without rotation the extreme vertices stay the extreme ones. */
        bounds = box_add_point(bounds, mat4_point(m, geometry->bounds.min));
        return box_add_point(bounds, mat4_point(m, geometry->bounds.max));
    }
    for (uint32_t i = 0; i < geometry->index_count; i++)
        bounds = box_add_point(bounds, mat4_point(m, geometry->positions[geometry->indices[i]]));
    return bounds;
}

static Vec3 corner(const Geometry *geometry, size_t triangle, size_t which)
{
    return geometry->positions[geometry->indices[3 * triangle + which]];
}

double geometry_area_under(const Geometry *geometry, Mat4 m)
{
    double doubled_area = 0;
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        Vec3 a = corner(geometry, i, 0);
        Vec3 n = glms_vec3_cross(mat4_direction(m, glms_vec3_sub(corner(geometry, i, 1), a)),
                                 mat4_direction(m, glms_vec3_sub(corner(geometry, i, 2), a)));
        doubled_area += sqrt((double)n.x * n.x + (double)n.y * n.y + (double)n.z * n.z);
    }
    return doubled_area / 2;
}

bool geometry_hit(const Geometry *geometry, Ray ray, float *t)
{
    float distance;
    if (!ray_hit_box(ray, geometry->bounds, &distance))
        return false;
    *t = INFINITY;
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++)
        if (ray_hit_triangle(ray, corner(geometry, i, 0), corner(geometry, i, 1),
                             corner(geometry, i, 2), &distance))
            *t = MIN(*t, distance);
    return *t < INFINITY;
}
