#include "workspace/detail_levels.h"

#include "assets/mesh_edits/vertices.h"

enum { FEWEST_TRIANGLES = 500, TRIANGLES_IN_A_REQUEST = 500000 };

static bool is_current(const DetailLevels *levels, uint32_t index)
{
    return levels->by_geometry.items[index].revision ==
           levels->library->geometries.items[index].revision;
}

/* Gives the level's handle. */
static GeometryHandle install(DetailLevels *levels, uint32_t index, int level, Bytes indices)
{
    Arena arena = {0};
    DetailChain *chain = &levels->by_geometry.items[index];
    Geometry geometry = vertices_compact(library_geometry(levels->library, (GeometryHandle){index}),
                                         (const uint32_t *)indices.data,
                                         (uint32_t)(indices.size / sizeof(uint32_t)), &arena);
    chain->blocks[level] = memory_resize(NULL, geometry_size(geometry), 1);
    geometry = geometry_copy(geometry, chain->blocks[level]);
    arena_free(&arena);
    Id id = id_derive(id_derive(bytes_hash(bytes_of("detail")), index), (uint64_t)level);
    return chain->handles[level] = library_set_geometry(levels->library, id, &geometry);
}

/* After a failure the geometries are simply drawn whole. */
static void take_levels(Asker asker, Answer *answer)
{
    DetailLevels *levels = asker.subject;
    Bytes rest = answer->bytes;
    for (size_t i = 0; rest.size && i < levels->asked.count; i++) {
        uint32_t index = levels->asked.items[i];
        GeometryHandle finer = {index};
        for (int level = 0; level < DETAIL_LEVEL_COUNT; level++) {
            Bytes indices = bytes_slice(rest, sizeof(uint32_t),
                                        *(const uint32_t *)rest.data * sizeof(uint32_t));
            rest = bytes_skip(rest, sizeof(uint32_t) + indices.size);
            if (!indices.size || !is_current(levels, index))
                continue;
            GeometryHandle coarser = install(levels, index, level, indices);
            library_link_geometry(levels->library, finer, coarser,
                                  1 / (float)detail_level_span(level));
            finer = coarser;
        }
    }
    levels->asked.count = levels->geometries.count = 0;
}

static void drop_stale(DetailLevels *levels)
{
    for (uint32_t index = 0; index < levels->by_geometry.count; index++) {
        DetailChain *chain = &levels->by_geometry.items[index];
        if (!chain->revision || is_current(levels, index))
            continue;
        for (int level = 0; level < DETAIL_LEVEL_COUNT; level++) {
            if (chain->blocks[level])
                library_clear_geometry(levels->library, chain->handles[level]);
            memory_free(chain->blocks[level]);
        }
        *chain = (DetailChain){0};
    }
}

/* Gives how many triangles that adds to the request. */
static uint32_t include(DetailLevels *levels, GeometryHandle handle)
{
    const GeometryAsset *asset = &levels->library->geometries.items[handle.index];
    if (geometry_triangle_count(&asset->data) < FEWEST_TRIANGLES)
        return 0;
    array_extend(&levels->by_geometry, (size_t)handle.index + 1);
    if (is_current(levels, handle.index))
        return 0;
    levels->by_geometry.items[handle.index].revision = asset->revision;
    if (!memory_is_available(geometry_size(asset->data) / 2 * 3))
        return 0;
    array_push(&levels->asked, handle.index);
    array_push(&levels->geometries, asset->data);
    return geometry_triangle_count(&asset->data);
}

void detail_levels_ask(DetailLevels *levels, Library *library, Tasks *tasks)
{
    if (!levels->are_wanted || levels->asked.count || levels->checked_revision == library->revision)
        return;
    levels->library = library;
    drop_stale(levels);
    uint64_t total = 0;
    for (size_t i = 1; i < library->meshes.count; i++) {
        const Mesh *mesh = &library->meshes.items[i];
        for (uint32_t k = 0; mesh->model && k < mesh->part_count && total < TRIANGLES_IN_A_REQUEST;
             k++)
            total += include(levels, mesh->parts[k].geometry);
    }
    if (!total) {
        levels->checked_revision = library->revision;
        return;
    }
    levels->model = (Model){.geometries = levels->geometries.items,
                            .geometry_count = (uint32_t)levels->geometries.count};
    tasks_ask(tasks, NULL, (Request){REQUEST_SIMPLIFY, "Levels of detail", .model = &levels->model},
              take_levels, levels);
}

void detail_levels_free(DetailLevels *levels)
{
    for (size_t i = 0; i < levels->by_geometry.count; i++)
        for (int level = 0; level < DETAIL_LEVEL_COUNT; level++)
            memory_free(levels->by_geometry.items[i].blocks[level]);
    array_free(&levels->by_geometry);
    array_free(&levels->asked);
    array_free(&levels->geometries);
}
