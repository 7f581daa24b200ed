#include "formats/obj/obj_prewelded.h"

/* Vertices from `first` to `last`, as the file numbers them. */
typedef struct {
    uint32_t first, last;
} Span;

static ObjCorner expand_corner(ObjCompactCorners compact, uint32_t vertex)
{
    return (ObjCorner){vertex, compact.has_uvs ? vertex : 0, compact.has_normals ? vertex : 0};
}

void obj_chunk_compact(ObjChunk *chunk)
{
    const ObjCorner *corners = chunk->corners.items;
    size_t count = chunk->corners.count;
    if (count == 0)
        return;
    ObjCompactCorners compact = {memory_resize(NULL, count, sizeof(uint32_t)), count,
                                 corners[0].uv != 0, corners[0].normal != 0};
    for (size_t i = 0; i < count; i++) {
        ObjCorner expected = expand_corner(compact, corners[i].position);
        if (corners[i].uv != expected.uv || corners[i].normal != expected.normal) {
            memory_free(compact.vertices);
            return;
        }
        compact.vertices[i] = expected.position;
    }
    chunk->compact = compact;
    array_free(&chunk->corners);
}

void obj_chunk_expand(ObjChunk *chunk)
{
    array_reserve(&chunk->corners, chunk->compact.count);
    for (size_t i = 0; i < chunk->compact.count; i++)
        array_push(&chunk->corners, expand_corner(chunk->compact, chunk->compact.vertices[i]));
    memory_free(chunk->compact.vertices);
    chunk->compact = (ObjCompactCorners){0};
}

static const uint32_t *vertices_of(const ObjRun *run)
{
    return run->chunk->compact.vertices + run->first_corner;
}

static size_t corner_count(const ObjRun *run)
{
    return (size_t)run->element_count * run->corners_each;
}

/* Whether all runs have the same lists, with no polygon to cut up and no normal to generate. */
static bool has_ready_elements(const ObjBatch *batch)
{
    const ObjCompactCorners *first = &batch->runs.items[0].chunk->compact;
    for (size_t r = 0; r < batch->runs.count; r++) {
        const ObjRun *run = &batch->runs.items[r];
        const ObjCompactCorners *compact = &run->chunk->compact;
        if (!compact->count || compact->has_uvs != first->has_uvs ||
            compact->has_normals != first->has_normals || run->corners_each != batch->topology ||
            (run->smoothing_group && !compact->has_normals))
            return false;
    }
    return true;
}

/* Whether the batch uses every vertex within its span. `user` holds, for each vertex, the number of
 * the last batch that used it. */
static bool find_full_span(const ObjBatch *batch, uint32_t number, uint32_t *user, Span *found)
{
    Span span = {UINT32_MAX, 0};
    uint32_t used = 0;
    for (size_t r = 0; r < batch->runs.count; r++) {
        const uint32_t *vertices = vertices_of(&batch->runs.items[r]);
        for (size_t i = 0, count = corner_count(&batch->runs.items[r]); i < count; i++) {
            uint32_t vertex = vertices[i];
            span = (Span){MIN(span.first, vertex), MAX(span.last, vertex)};
            used += user[vertex] != number;
            user[vertex] = number;
        }
    }
    *found = span;
    return used == span.last - span.first + 1;
}

static bool find_spans(const ObjData *data, const ObjBatch *batches, size_t count, Span *spans)
{
    bool ok = !data->has_useless_normals;
    for (size_t i = 0; ok && i < count; i++)
        ok = has_ready_elements(&batches[i]);
    uint32_t *user = ok ? NEW(uint32_t, data->positions.count) : NULL;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = find_full_span(&batches[i], i + 1, user, &spans[i]);
    memory_free(user);
    return ok;
}

static Geometry make_geometry(const ObjData *data, const ObjBatch *batch, Span span, Arena *arena)
{
    uint32_t *indices = arena_alloc_uninitialized(arena, batch->index_count, sizeof *indices);
    const ObjCompactCorners *compact = &batch->runs.items[0].chunk->compact;
    bool has_normals = compact->has_normals && batch->topology == TOPOLOGY_TRIANGLES;
    Geometry geometry = {
        .topology = batch->topology,
        .vertex_count = span.last - span.first + 1,
        .index_count = (uint32_t)batch->index_count,
        .indices = indices,
        .positions = data->positions.items + span.first,
        .normals = has_normals ? data->normals.items + span.first : NULL,
        .uvs = {compact->has_uvs ? data->uvs.items + span.first : NULL},
        .colors = data->colors ? data->colors + span.first : NULL,
    };
    for (size_t r = 0; r < batch->runs.count; r++) {
        const uint32_t *vertices = vertices_of(&batch->runs.items[r]);
        for (size_t i = 0, count = corner_count(&batch->runs.items[r]); i < count; i++)
            *indices++ = vertices[i] - span.first;
    }
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < geometry.vertex_count; i++)
        bounds = box_add_point(bounds, geometry.positions[i]);
    geometry.bounds = bounds;
    return geometry;
}

bool obj_take_prewelded(ObjData *data, const ObjBatch *batches, size_t count, ImportedModel *out)
{
    Span *spans = NEW(Span, count);
    bool ok = find_spans(data, batches, count, spans);
    for (size_t i = 0; ok && i < count; i++)
        out->model.geometries[i] = make_geometry(data, &batches[i], spans[i], &out->arena);
    memory_free(spans);
    if (!ok)
        return false;

    imported_model_adopt(out, data->positions.items);
    imported_model_adopt(out, data->uvs.items);
    imported_model_adopt(out, data->normals.items);
    imported_model_adopt(out, data->colors);
    *data = (ObjData){.chunks = data->chunks};
    return true;
}
