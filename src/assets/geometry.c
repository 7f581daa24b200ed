#include "assets/geometry.h"

#include "base/memory.h"

GeometryArrays geometry_arrays(Geometry *g)
{
#define LISTED(pointer, count) {&(pointer), (size_t)(count) * sizeof *(pointer)}
    Deformable *d = &g->deformable;
    size_t count = g->vertex_count;
    return (GeometryArrays){{
        LISTED(g->indices, g->index_count),
        LISTED(g->positions, count),
        LISTED(g->normals, count),
        LISTED(g->tangents, count),
        LISTED(g->uvs[0], count),
        LISTED(g->uvs[1], count),
        LISTED(g->colors, count),
        LISTED(d->positions, count),
        LISTED(d->normals, count),
        LISTED(d->tangents, count),
        LISTED(d->first_influence, count + 1),
        LISTED(d->first_delta, count + 1),
        LISTED(d->influences, d->influence_count),
        LISTED(d->deltas, d->delta_count),
        LISTED(d->joint_bounds, d->joint_count),
        LISTED(d->target_bounds, d->target_count),
        LISTED(g->uvs[2], count),
        LISTED(g->uvs[3], count),
        LISTED(g->custom.attributes, g->custom.count),
        LISTED(g->custom.values, count * g->custom.width),
    }};
}

static size_t padded(size_t size)
{
    return (size + 15) / 16 * 16;
}

size_t geometry_size(Geometry geometry)
{
    GeometryArrays arrays = geometry_arrays(&geometry);
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++)
        size += *(void **)arrays.items[i].pointer ? padded(arrays.items[i].size) : 0;
    return size;
}

Geometry geometry_copy(Geometry geometry, void *block)
{
    GeometryArrays arrays = geometry_arrays(&geometry);
    uint8_t *next = block;
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++) {
        void **pointer = arrays.items[i].pointer;
        if (*pointer) {
            *pointer = memcpy(next, *pointer, arrays.items[i].size);
            next += padded(arrays.items[i].size);
        }
    }
    return geometry;
}

Triangle placed_triangle(const Geometry *geometry, Mat4 world_from_local, uint32_t index)
{
    Triangle triangle = geometry_triangle(geometry, index);
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = mat4_point(world_from_local, triangle.corners[i]);
    return triangle;
}

/* Only the vertices that are drawn count. Most are named about six times, so in a large geometry
 * it is quicker to mark them first, and then to visit each once, in order. */
Box geometry_find_bounds(const Geometry *geometry)
{
    Box bounds = BOX_EMPTY;
    if (geometry->vertex_count < 1000 ||
        geometry->index_count < 2 * (uint64_t)geometry->vertex_count) {
        for (uint32_t i = 0; i < geometry->index_count; i++)
            bounds = box_add_point(bounds, geometry->positions[geometry->indices[i]]);
        return bounds;
    }
    bool *is_drawn = NEW(bool, geometry->vertex_count);
    for (uint32_t i = 0; i < geometry->index_count; i++)
        is_drawn[geometry->indices[i]] = true;
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        if (is_drawn[i])
            bounds = box_add_point(bounds, geometry->positions[i]);
    memory_free(is_drawn);
    return bounds;
}

static bool keeps_axes(Mat4 m)
{
    return m.m01 == 0 && m.m02 == 0 && m.m10 == 0 && m.m12 == 0 && m.m20 == 0 && m.m21 == 0;
}

/* Whether each new coordinate depends on one old one, but for rounding. */
static bool swaps_axes(Mat4 m)
{
    bool swaps = true;
    for (int row = 0; row < 3; row++) {
        Vec3 weights = glms_vec3_abs(VEC3(m.raw[0][row], m.raw[1][row], m.raw[2][row]));
        swaps &= weights.x + weights.y + weights.z <= 1.0000005F * glms_vec3_max(weights);
    }
    return swaps;
}

Box geometry_bounds_under(const Geometry *geometry, Mat4 m)
{
    Box bounds = BOX_EMPTY;
    if (swaps_axes(m) && geometry->index_count) {
        /* The extreme vertices then stay the extreme ones. */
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

/* Twice a triangle's area is the length of the cross product of two of its edges. */
double geometry_area_under(const Geometry *geometry, Mat4 m)
{
    bool keeps_lengths = keeps_axes(m) && m.m00 == 1 && m.m11 == 1 && m.m22 == 1;
    double doubled_area = 0;
    for (uint32_t i = 0, count = geometry_triangle_count(geometry); i < count; i++) {
        Vec3 u = glms_vec3_sub(corner(geometry, i, 1), corner(geometry, i, 0));
        Vec3 v = glms_vec3_sub(corner(geometry, i, 2), corner(geometry, i, 0));
        if (!keeps_lengths) {
            u = mat4_direction(m, u);
            v = mat4_direction(m, v);
        }
        double x = u.y * v.z - u.z * v.y;
        double y = u.z * v.x - u.x * v.z;
        double z = u.x * v.y - u.y * v.x;
        doubled_area += sqrt(x * x + y * y + z * z);
    }
    return doubled_area / 2;
}
