#include "render/mesh/meshes.h"

/* A geometry that would fill more than a quarter of a page gets one of its own. */
enum { PAGE_VERTICES = 1 << 16, PAGE_INDICES = 1 << 18 };

/* A large geometry is uploaded in pieces of a few megabytes. */
enum { PIECE_VERTICES = 1 << 16, PIECE_INDICES = 1 << 19 };

static uint32_t add_page(Meshes *meshes, MeshPage page)
{
    uint32_t index = 0;
    while (index < meshes->pages.count && meshes->pages.items[index].vertex_array)
        index++;
    array_extend(&meshes->pages, (size_t)index + 1);
    meshes->pages.items[index] = page;
    return index;
}

static uint32_t find_page(Meshes *meshes, const Geometry *geometry)
{
    if (geometry->vertex_count > PAGE_VERTICES / 4 || geometry->index_count > PAGE_INDICES / 4)
        return add_page(meshes,
                        mesh_page_create(geometry, geometry->vertex_count, geometry->index_count));

    uint32_t *newest = &meshes->newest_page[attribute_set_of(geometry)];
    if (*newest >= meshes->pages.count ||
        !mesh_page_has_room(&meshes->pages.items[*newest], geometry))
        *newest = add_page(meshes, mesh_page_create(geometry, PAGE_VERTICES, PAGE_INDICES));
    return *newest;
}

/* Finds room for the geometry, and uploads none of it. */
static GpuMesh place(Meshes *meshes, const Geometry *geometry, uint32_t revision)
{
    uint32_t page = find_page(meshes, geometry);
    return (GpuMesh){.revision = revision,
                     .page = page,
                     .place = mesh_page_reserve(&meshes->pages.items[page], geometry),
                     .index_count = geometry->index_count};
}

static uint32_t piece_count(const Geometry *geometry)
{
    return 1 + MAX(geometry->vertex_count / PIECE_VERTICES, geometry->index_count / PIECE_INDICES);
}

static void upload_next_piece(const Meshes *meshes, GpuMesh *mesh, const Geometry *geometry)
{
    uint32_t count = piece_count(geometry);
    mesh_page_upload_piece(&meshes->pages.items[mesh->page], mesh->place, geometry,
                           mesh->uploaded_pieces++, count);
    mesh->is_whole = mesh->uploaded_pieces == count;
}

static GpuMesh *find_or_place(Meshes *meshes, const Library *library, GeometryHandle handle)
{
    array_extend(&meshes->by_geometry, library->geometries.count);
    GpuMesh *mesh = &meshes->by_geometry.items[handle.index];
    const GeometryAsset *asset = &library->geometries.items[handle.index];
    if (!mesh->revision)
        *mesh = place(meshes, &asset->data, asset->revision);
    return mesh;
}

GpuMesh *meshes_require(Meshes *meshes, const Library *library, GeometryHandle handle)
{
    GpuMesh *mesh = find_or_place(meshes, library, handle);
    while (!mesh->is_whole)
        upload_next_piece(meshes, mesh, library_geometry(library, handle));
    return mesh;
}

bool meshes_upload_ahead(Meshes *meshes, const Library *library)
{
    if (meshes->ahead_revision != library->revision)
        meshes->ahead_index = 1;
    meshes->ahead_revision = library->revision;

    /* The calls for a small geometry cost about as much as a hundred vertices more. */
    uint32_t cost = 0;
    while (meshes->ahead_index < library->geometries.count && cost < PIECE_VERTICES / 2) {
        GeometryHandle handle = {meshes->ahead_index};
        const Geometry *geometry = library_geometry(library, handle);
        GpuMesh *mesh = geometry->index_count ? find_or_place(meshes, library, handle) : NULL;
        if (mesh && !mesh->is_whole) {
            upload_next_piece(meshes, mesh, geometry);
            cost += 100 +
                    MAX(geometry->vertex_count, geometry->index_count / 8) / piece_count(geometry);
        }
        meshes->ahead_index += !mesh || mesh->is_whole;
    }
    return cost > 0;
}

static void *repeated(Arena *arena, const void *values, size_t size)
{
    uint8_t *copies = values ? arena_alloc_uninitialized(arena, BUNDLE_COPIES, size) : NULL;
    if (copies)
        for (size_t i = 0; i < BUNDLE_COPIES; i++)
            memcpy(copies + i * size, values, size);
    return copies;
}

static Geometry bundle_of(const Geometry *one, Arena *arena)
{
    size_t count = one->vertex_count;
    uint32_t *indices = repeated(arena, one->indices, one->index_count * sizeof *indices);
    for (uint32_t i = 0; i < BUNDLE_COPIES * one->index_count; i++)
        indices[i] += i / one->index_count * one->vertex_count;
    return (Geometry){
        .positions = repeated(arena, one->positions, count * sizeof(Vec3)),
        .normals = repeated(arena, one->normals, count * sizeof(Vec3)),
        .tangents = repeated(arena, one->tangents, count * sizeof(Vec4)),
        .uvs = {repeated(arena, one->uvs[0], count * sizeof(Vec2)),
                repeated(arena, one->uvs[1], count * sizeof(Vec2)),
                repeated(arena, one->uvs[2], count * sizeof(Vec2)),
                repeated(arena, one->uvs[3], count * sizeof(Vec2))},
        .colors = repeated(arena, one->colors, count * sizeof(Vec4)),
        .indices = indices,
        .vertex_count = BUNDLE_COPIES * one->vertex_count,
        .index_count = BUNDLE_COPIES * one->index_count,
    };
}

void meshes_require_bundle(Meshes *meshes, const Library *library, GeometryHandle handle)
{
    array_extend(&meshes->bundle_by_geometry, (size_t)handle.index + 1);
    GpuMesh *bundle = &meshes->bundle_by_geometry.items[handle.index];
    if (bundle->revision)
        return;
    Arena arena = {0};
    const GeometryAsset *asset = &library->geometries.items[handle.index];
    Geometry copies = bundle_of(&asset->data, &arena);
    *bundle = place(meshes, &copies, asset->revision);
    while (!bundle->is_whole)
        upload_next_piece(meshes, bundle, &copies);
    arena_free(&arena);
}

void meshes_require_edges(Meshes *meshes, const Library *library, GeometryHandle handle)
{
    GpuMesh *mesh = meshes_require(meshes, library, handle);
    const Geometry *geometry = library_geometry(library, handle);
    if (mesh->has_edges || geometry->topology != TOPOLOGY_TRIANGLES)
        return;

    mesh_page_upload_edges(&meshes->pages.items[mesh->page], mesh->place, geometry);
    mesh->has_edges = true;
}

void meshes_require_deformable(Meshes *meshes, const Gpu *gpu, const Library *library,
                               GeometryHandle handle)
{
    GpuMesh *mesh = meshes_require(meshes, library, handle);
    if (!mesh->deformable.name)
        mesh->deformable = deformable_texture_create(gpu, library_geometry(library, handle));
}

static void forget(GpuMesh *mesh, const Gpu *gpu)
{
    gpu_delete_texture(gpu, &mesh->deformable.name);
    *mesh = (GpuMesh){0};
}

/* Pages only fill up, so one that is mostly stale is dropped whole. What was still wanted in it is
 * uploaded again when it is next drawn. */
static bool is_wasteful(const MeshPage *page)
{
    return page->live_index_count <= page->index_count / 4;
}

/* Returns whether there were any. */
static bool forget_changed(GpuMeshArray *list, Meshes *meshes, const Gpu *gpu,
                           const Library *library)
{
    bool has_forgotten = false;
    for (size_t i = 0; i < list->count; i++) {
        GpuMesh *mesh = &list->items[i];
        uint32_t revision =
            i < library->geometries.count ? library->geometries.items[i].revision : 0;
        if (mesh->revision && mesh->revision != revision) {
            meshes->pages.items[mesh->page].live_index_count -= mesh->index_count;
            forget(mesh, gpu);
            has_forgotten = true;
        }
    }
    return has_forgotten;
}

static void forget_those_in_wasteful_pages(GpuMeshArray *list, const Meshes *meshes, const Gpu *gpu)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].revision && is_wasteful(&meshes->pages.items[list->items[i].page]))
            forget(&list->items[i], gpu);
}

void meshes_evict(Meshes *meshes, const Gpu *gpu, const Library *library)
{
    bool has_evicted = forget_changed(&meshes->by_geometry, meshes, gpu, library);
    has_evicted |= forget_changed(&meshes->bundle_by_geometry, meshes, gpu, library);
    if (!has_evicted)
        return;

    forget_those_in_wasteful_pages(&meshes->by_geometry, meshes, gpu);
    forget_those_in_wasteful_pages(&meshes->bundle_by_geometry, meshes, gpu);
    for (size_t i = 0; i < meshes->pages.count; i++)
        if (is_wasteful(&meshes->pages.items[i]))
            mesh_page_delete(&meshes->pages.items[i], gpu);
}

void meshes_free(Meshes *meshes, const Gpu *gpu)
{
    for (size_t i = 0; i < meshes->pages.count; i++)
        mesh_page_delete(&meshes->pages.items[i], gpu);
    for (size_t i = 0; i < meshes->by_geometry.count; i++)
        forget(&meshes->by_geometry.items[i], gpu);
    array_free(&meshes->pages);
    array_free(&meshes->by_geometry);
    array_free(&meshes->bundle_by_geometry);
}
