#include "assets/mesh_edits/vertices.h"

#include "assets/animation/deform.h"
#include "base/array.h"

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

static const void *pick(const void *items, size_t size, const U32Array *chosen, Arena *arena)
{
    uint8_t *picked = items ? arena_alloc_uninitialized(arena, chosen->count, size) : NULL;
    for (size_t i = 0; picked && i < chosen->count; i++)
        memory_copy_few(picked + i * size, (const uint8_t *)items + chosen->items[i] * size, size);
    return picked;
}

/* The same where each vertex has a run of items. It replaces `*first`. */
static const void *pick_runs(const void *items, size_t size, const uint32_t **first,
                             const U32Array *chosen, Arena *arena)
{
    const uint32_t *old = *first;
    uint32_t *starts = ARENA_NEW(arena, uint32_t, chosen->count + 1);
    for (size_t i = 0; i < chosen->count; i++)
        starts[i + 1] = starts[i] + old[chosen->items[i] + 1] - old[chosen->items[i]];
    uint8_t *picked = arena_alloc_uninitialized(arena, starts[chosen->count], size);
    for (size_t i = 0; items && i < chosen->count; i++)
        memcpy(picked + starts[i] * size, (const uint8_t *)items + old[chosen->items[i]] * size,
               (starts[i + 1] - starts[i]) * size);
    *first = starts;
    return picked;
}

static void pick_deformable(Deformable *d, const U32Array *chosen, Arena *arena)
{
    d->positions = pick(d->positions, sizeof(Vec3), chosen, arena);
    d->normals = pick(d->normals, sizeof(Vec3), chosen, arena);
    d->tangents = pick(d->tangents, sizeof(Vec4), chosen, arena);
    d->influences = pick_runs(d->influences, sizeof(Influence), &d->first_influence, chosen, arena);
    d->deltas = pick_runs(d->deltas, sizeof(MorphDelta), &d->first_delta, chosen, arena);
    deformable_finish(d, (uint32_t)chosen->count, arena);
}

Geometry vertices_compact(const Geometry *geometry, const uint32_t *indices, uint32_t index_count,
                          Arena *arena)
{
    U32Array chosen = {0};
    uint32_t *number_of = NEW(uint32_t, geometry->vertex_count);
    uint32_t *renumbered = ARENA_NEW(arena, uint32_t, index_count);
    for (uint32_t i = 0; i < index_count; i++) {
        if (!number_of[indices[i]]) {
            array_push(&chosen, indices[i]);
            number_of[indices[i]] = (uint32_t)chosen.count;
        }
        renumbered[i] = number_of[indices[i]] - 1;
    }
    Geometry made = *geometry;
    made.indices = renumbered;
    made.index_count = index_count;
    made.vertex_count = (uint32_t)chosen.count;
    made.positions = pick(made.positions, sizeof(Vec3), &chosen, arena);
    made.normals = pick(made.normals, sizeof(Vec3), &chosen, arena);
    made.tangents = pick(made.tangents, sizeof(Vec4), &chosen, arena);
    made.colors = pick(made.colors, sizeof(Vec4), &chosen, arena);
    for (int set = 0; set < UV_SET_COUNT; set++)
        made.uvs[set] = pick(made.uvs[set], sizeof(Vec2), &chosen, arena);
    made.custom.values =
        pick(made.custom.values, made.custom.width * sizeof(float), &chosen, arena);
    if (made.deformable.positions)
        pick_deformable(&made.deformable, &chosen, arena);
    made.bounds = geometry_find_bounds(&made);
    memory_free(number_of);
    array_free(&chosen);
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
