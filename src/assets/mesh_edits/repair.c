#include "assets/mesh_edits/repair.h"

#include "assets/mesh_edits/vertices.h"
#include "base/id_map.h"

static void reverse_winding(Geometry *geometry, Arena *arena)
{
    uint32_t *indices =
        arena_copy(arena, geometry->indices, geometry->index_count * sizeof *indices);
    for (size_t i = 0; i < geometry_triangle_count(geometry); i++) {
        indices[3 * i + 1] = geometry->indices[3 * i + 2];
        indices[3 * i + 2] = geometry->indices[3 * i + 1];
    }
    geometry->indices = indices;
}

static const Vec4 *transformed_tangents(const Vec4 *given, uint32_t count, Mat4 m, float sign,
                                        Arena *arena)
{
    Vec4 *tangents = given ? ARENA_NEW(arena, Vec4, count) : NULL;
    for (uint32_t i = 0; tangents && i < count; i++) {
        Vec4 old = given[i];
        tangents[i] = glms_vec4(vec3_normalize_or(mat4_direction(m, glms_vec3(old)), vec3_axis(0)),
                                sign * old.w);
    }
    return tangents;
}

Geometry geometry_transform(const Geometry *geometry, Mat4 m, Arena *arena)
{
    Geometry made = *geometry;
    bool mirrors = mat4_determinant3(m) < 0;
    Vec3 *positions = ARENA_NEW(arena, Vec3, made.vertex_count);
    Vec3 *normals = made.normals ? ARENA_NEW(arena, Vec3, made.vertex_count) : NULL;
    for (uint32_t i = 0; i < made.vertex_count; i++) {
        positions[i] = glms_vec3_clamp(mat4_point(m, made.positions[i]), -1e30F, 1e30F);
        if (normals)
            normals[i] = vec3_normalize_or(mat4_normal(m, made.normals[i]), made.normals[i]);
    }
    made.positions = positions;
    made.normals = normals;
    made.tangents =
        transformed_tangents(made.tangents, made.vertex_count, m, mirrors ? -1 : 1, arena);
    made.bounds = geometry_find_bounds(&made);
    if (mirrors)
        reverse_winding(&made, arena);
    return made;
}

static const Vec3 *negated(const Vec3 *vectors, uint32_t count, Arena *arena)
{
    Vec3 *made = vectors ? ARENA_NEW(arena, Vec3, count) : NULL;
    for (uint32_t i = 0; made && i < count; i++)
        made[i] = glms_vec3_negate(vectors[i]);
    return made;
}

static void flip_deformable(Deformable *deformable, uint32_t count, Arena *arena)
{
    deformable->normals = negated(deformable->normals, count, arena);
    deformable->tangents =
        transformed_tangents(deformable->tangents, count, MAT4_IDENTITY, -1, arena);
    MorphDelta *deltas =
        arena_copy(arena, deformable->deltas, deformable->delta_count * sizeof *deltas);
    for (uint32_t i = 0; i < deformable->delta_count; i++)
        deltas[i].normal = glms_vec3_negate(deltas[i].normal);
    deformable->deltas = deltas;
}

Geometry geometry_flip(const Geometry *geometry, Arena *arena)
{
    Geometry made = *geometry;
    made.normals = negated(made.normals, made.vertex_count, arena);
    made.tangents =
        transformed_tangents(made.tangents, made.vertex_count, MAT4_IDENTITY, -1, arena);
    if (made.deformable.positions)
        flip_deformable(&made.deformable, made.vertex_count, arena);
    reverse_winding(&made, arena);
    return made;
}

/* For each corner of a triangle, the next corner that is in the same place, in a ring. */
static uint32_t *link_corners(const Geometry *geometry, Arena *arena)
{
    uint32_t *next = ARENA_NEW(arena, uint32_t, geometry->index_count);
    IdMap first_by_place = {0};
    for (uint32_t corner = 0; corner < geometry->index_count; corner++) {
        Id place = position_hash(geometry->positions[geometry->indices[corner]]);
        uint32_t first = id_map_get(&first_by_place, place);
        if (first) {
            next[corner] = next[first - 1];
            next[first - 1] = corner;
        } else {
            next[corner] = corner;
            id_map_put(&first_by_place, place, corner + 1);
        }
    }
    id_map_free(&first_by_place);
    return next;
}

/* Each corner's face normal, as long as the corner's angle, so that it does not matter how a face
 * is divided (Thurmer and Wuthrich). */
static Vec3 *weigh_corners(const Geometry *geometry, Arena *arena)
{
    Vec3 *weighted = ARENA_NEW(arena, Vec3, geometry->index_count);
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        Triangle triangle = geometry_triangle(geometry, i);
        Vec3 normal = triangle_normal(&triangle);
        for (size_t k = 0; k < 3; k++) {
            Vec3 a = glms_vec3_sub(triangle.corners[(k + 1) % 3], triangle.corners[k]);
            Vec3 b = glms_vec3_sub(triangle.corners[(k + 2) % 3], triangle.corners[k]);
            float angle = atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
            weighted[3 * (size_t)i + k] = glms_vec3_scale(normal, angle > 0 ? angle : 0);
        }
    }
    return weighted;
}

static Vec3 corner_normal(const Vec3 *weighted, const uint32_t *next, uint32_t corner,
                          float least_cosine)
{
    enum { MOST_NEIGHBOURS = 256 };
    Vec3 own = vec3_normalize_or(weighted[corner], vec3_axis(1)), sum = weighted[corner];
    for (uint32_t other = next[corner], n = 0; other != corner && n < MOST_NEIGHBOURS;
         other = next[other], n++)
        if (glms_vec3_dot(own, weighted[other]) > least_cosine * glms_vec3_norm(weighted[other]))
            sum = glms_vec3_add(sum, weighted[other]);
    return vec3_normalize_or(sum, own);
}

Geometry geometry_compute_normals(const Geometry *geometry, float crease_degrees, Arena *arena)
{
    if (!geometry_triangle_count(geometry))
        return *geometry;
    const uint32_t *next = link_corners(geometry, arena);
    const Vec3 *weighted = weigh_corners(geometry, arena);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, geometry->index_count), count = 0;
    VertexBlend *blends = ARENA_NEW(arena, VertexBlend, geometry->index_count);
    Vec3 *normals = ARENA_NEW(arena, Vec3, geometry->index_count);

    /* A vertex is split only where its corners get different normals. */
    IdMap number_by_key = {0};
    for (uint32_t corner = 0; corner < geometry->index_count; corner++) {
        uint32_t vertex = geometry->indices[corner];
        Vec3 normal = corner_normal(weighted, next, corner, cosf(glm_rad(crease_degrees)));
        Id key = id_derive(vertex, position_hash(VEC3(rintf(512 * normal.x), rintf(512 * normal.y),
                                                      rintf(512 * normal.z))));
        if (!id_map_get(&number_by_key, key)) {
            blends[count] = (VertexBlend){vertex, vertex};
            normals[count] = normal;
            id_map_put(&number_by_key, key, ++count);
        }
        indices[corner] = id_map_get(&number_by_key, key) - 1;
    }
    id_map_free(&number_by_key);
    Geometry made = vertices_blend(geometry, blends, count, indices, geometry->index_count, arena);
    made.normals = normals;
    made.tangents = NULL;
    return made;
}
