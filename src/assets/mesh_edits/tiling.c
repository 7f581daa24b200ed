/* Triangles that share vertices form an island. A flat island is projected, which is exact. A
 * curved one keeps the layout that it has, enlarged to the right size on average. Without a layout,
 * each triangle is projected along the axis that it faces most. */
#include "assets/mesh_edits/tiling.h"

#include "assets/mesh_edits/vertices.h"
#include "assets/shapes/mesh_builder.h"
#include "base/union_find.h"

typedef struct {
    Vec3 normal; /* of its first triangle */
    bool is_curved;
    double u_length, v_length, uv_area; /* sums; a length over the area is metres for each unit */
} Island;

static uint32_t *join_vertices(const Geometry *geometry, Arena *arena)
{
    uint32_t *parents = ARENA_NEW(arena, uint32_t, geometry->vertex_count);
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        parents[i] = i;
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        uint32_t root = union_find_root(parents, geometry->indices[i - i % 3]);
        parents[union_find_root(parents, geometry->indices[i])] = root;
    }
    return parents;
}

/* With edges e and f, whose UVs change by a and b: dp/du = (e b.y - f a.y) / det, and
 * dp/dv = (f a.x - e b.x) / det. Weighing each by |det|, its area in UVs, cancels the division. */
static void add_to_island(Island *island, const Triangle *triangle, const uint32_t *corners,
                          const Vec2 *uvs)
{
    Vec3 normal = triangle_normal(triangle);
    if (glms_vec3_eq(island->normal, 0))
        island->normal = normal;
    island->is_curved |= !glms_vec3_eq(normal, 0) && glms_vec3_dot(normal, island->normal) < 0.999F;
    if (!uvs)
        return;
    Vec3 e = glms_vec3_sub(triangle->corners[1], triangle->corners[0]);
    Vec3 f = glms_vec3_sub(triangle->corners[2], triangle->corners[0]);
    Vec2 a = glms_vec2_sub(uvs[corners[1]], uvs[corners[0]]),
         b = glms_vec2_sub(uvs[corners[2]], uvs[corners[0]]);
    island->u_length += glms_vec3_norm(vec3_along(glms_vec3_scale(e, b.y), f, -a.y));
    island->v_length += glms_vec3_norm(vec3_along(glms_vec3_scale(f, a.x), e, -b.x));
    island->uv_area += fabsf(a.x * b.y - a.y * b.x);
}

static Vec3 nearest_axis(Vec3 normal)
{
    Vec3 size = glms_vec3_abs(normal);
    int axis = size.y >= MAX(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
    return glms_vec3_scale(vec3_axis(axis), normal.raw[axis] < 0 ? -1 : 1);
}

Geometry geometry_tile(const Geometry *geometry, Vec3 scale, Arena *arena)
{
    const Vec2 *old = geometry->uvs[0];
    if (!geometry_triangle_count(geometry) || (!old && geometry->deformable.positions))
        return *geometry;
    Geometry made = old ? *geometry : vertices_unweld(geometry, arena);
    uint32_t *parents = join_vertices(&made, arena);
    Island *islands = ARENA_NEW(arena, Island, made.vertex_count);
    Mat4 stretch = {{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}}};
    for (uint32_t i = 0; i < geometry_triangle_count(&made); i++) {
        const uint32_t *corners = made.indices + 3 * (size_t)i;
        Triangle triangle = placed_triangle(&made, stretch, i);
        add_to_island(&islands[union_find_root(parents, corners[0])], &triangle, corners, old);
    }

    Vec2 *uvs = ARENA_NEW(arena, Vec2, made.vertex_count);
    for (uint32_t i = 0; i < made.vertex_count; i++) {
        const Island *island = &islands[union_find_root(parents, i)];
        if (old && island->is_curved && island->uv_area > 0)
            uvs[i] = VEC2((float)(old[i].x * island->u_length / island->uv_area),
                          (float)(old[i].y * island->v_length / island->uv_area));
        else
            uvs[i] = planar_uv(glms_vec3_mul(made.positions[i], scale),
                               old ? island->normal : nearest_axis(island->normal));
        if (!floats_are_finite(uvs[i].raw, 2))
            uvs[i] = VEC2(0, 0);
    }
    made.uvs[0] = uvs;
    made.tangents = made.deformable.tangents = NULL;
    return made;
}
