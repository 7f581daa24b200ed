#include "assets/mesh_edits/vertices.h"

static void *blend_array(const void *values, size_t width, const VertexBlend *blends,
                         uint32_t count, Arena *arena)
{
    float *blended = values ? arena_alloc_uninitialized(arena, count, width * sizeof(float)) : NULL;
    for (size_t i = 0; blended && i < count; i++) {
        const float *a = (const float *)values + blends[i].from * width;
        const float *b = (const float *)values + blends[i].to * width;
        for (size_t k = 0; k < width; k++)
            blended[i * width + k] = a[k] + (b[k] - a[k]) * blends[i].share;
    }
    return blended;
}

Geometry vertices_blend(const Geometry *geometry, const VertexBlend *blends, uint32_t vertex_count,
                        const uint32_t *indices, uint32_t index_count, Arena *arena)
{
    Geometry made = {geometry->topology, vertex_count, index_count, indices,
                     .custom = geometry->custom};
    made.positions = blend_array(geometry->positions, 3, blends, vertex_count, arena);
    made.tangents = blend_array(geometry->tangents, 4, blends, vertex_count, arena);
    made.colors = blend_array(geometry->colors, 4, blends, vertex_count, arena);
    made.custom.values =
        blend_array(made.custom.values, made.custom.width, blends, vertex_count, arena);
    for (int set = 0; set < UV_SET_COUNT; set++)
        made.uvs[set] = blend_array(geometry->uvs[set], 2, blends, vertex_count, arena);
    Vec3 *normals = blend_array(geometry->normals, 3, blends, vertex_count, arena);
    for (uint32_t i = 0; normals && i < vertex_count; i++)
        if (blends[i].share != 0)
            normals[i] = vec3_normalize_or(normals[i], vec3_axis(1));
    made.normals = normals;
    made.bounds = geometry_find_bounds(&made);
    return made;
}

Geometry vertices_unweld(const Geometry *geometry, Arena *arena)
{
    uint32_t count = geometry->index_count;
    VertexBlend *blends = ARENA_NEW(arena, VertexBlend, count);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        blends[i].from = blends[i].to = geometry->indices[i];
        indices[i] = i;
    }
    return vertices_blend(geometry, blends, count, indices, count, arena);
}
