#include "render/meshes.h"

/* A geometry that would fill more than a quarter of a page gets one of its own. */
enum { PAGE_VERTICES = 1 << 16, PAGE_INDICES = 1 << 18, ATTRIBUTE_COUNT = 6 };

/* A large geometry is uploaded in pieces of a few megabytes. */
enum { PIECE_VERTICES = 1 << 16, PIECE_INDICES = 1 << 19 };

typedef struct {
    const void *values;
    int width;
    Features feature;
} Attribute;

/* By location in mesh.vert.glsl. */
static Attribute attribute_of(const Geometry *geometry, int location)
{
    const Attribute attributes[ATTRIBUTE_COUNT] = {
        {geometry->positions, 3, 0},
        {geometry->normals, 3, FEATURE_NORMALS},
        {geometry->tangents, 4, FEATURE_TANGENTS},
        {geometry->uvs[0], 2, FEATURE_UV_0},
        {geometry->uvs[1], 2, FEATURE_UV_1},
        {geometry->colors, 4, FEATURE_COLORS},
    };
    return attributes[location];
}

static Features attributes_of(const Geometry *geometry)
{
    Features attributes = 0;
    for (int location = 0; location < ATTRIBUTE_COUNT; location++) {
        Attribute attribute = attribute_of(geometry, location);
        attributes |= attribute.values ? attribute.feature : 0;
    }
    return attributes;
}

static GLuint create_buffer(GLenum target, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    return buffer;
}

static MeshPage create_page(const Geometry *like, uint32_t vertex_capacity, uint32_t index_capacity)
{
    MeshPage page = {.attributes = attributes_of(like),
                     .vertex_capacity = vertex_capacity,
                     .index_capacity = index_capacity};
    glGenVertexArrays(1, &page.vertex_array);
    glBindVertexArray(page.vertex_array);
    glGenBuffers(1, &page.vertices);
    glBindBuffer(GL_ARRAY_BUFFER, page.vertices);

    size_t size = 0;
    for (int location = 0; location < ATTRIBUTE_COUNT; location++) {
        Attribute attribute = attribute_of(like, location);
        if (attribute.values) {
            glEnableVertexAttribArray(location);
            glVertexAttribPointer(location, attribute.width, GL_FLOAT, GL_FALSE, 0,
                                  gpu_offset(size));
            size += attribute.width * sizeof(float) * vertex_capacity;
        }
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    page.indices = create_buffer(GL_ELEMENT_ARRAY_BUFFER, index_capacity * sizeof(uint32_t));
    return page;
}

static void delete_page(MeshPage *page, const Gpu *gpu)
{
    gpu_delete_vertex_array(gpu, &page->vertex_array);
    gpu_delete_buffer(gpu, &page->vertices);
    gpu_delete_buffer(gpu, &page->indices);
    gpu_delete_buffer(gpu, &page->edges);
    *page = (MeshPage){0};
}

static uint32_t add_page(Meshes *meshes, MeshPage page)
{
    uint32_t index = 0;
    while (index < meshes->pages.count && meshes->pages.items[index].vertex_array)
        index++;
    array_extend(&meshes->pages, (size_t)index + 1);
    meshes->pages.items[index] = page;
    return index;
}

static bool has_room(const MeshPage *page, const Geometry *geometry)
{
    return page->attributes == attributes_of(geometry) &&
           geometry->vertex_count <= page->vertex_capacity - page->vertex_count &&
           geometry->index_count <= page->index_capacity - page->index_count;
}

static uint32_t find_page(Meshes *meshes, const Geometry *geometry)
{
    if (geometry->vertex_count > PAGE_VERTICES / 4 || geometry->index_count > PAGE_INDICES / 4)
        return add_page(meshes,
                        create_page(geometry, geometry->vertex_count, geometry->index_count));

    uint32_t *newest = &meshes->newest_page[attributes_of(geometry) / FEATURE_NORMALS];
    if (*newest >= meshes->pages.count || !has_room(&meshes->pages.items[*newest], geometry))
        *newest = add_page(meshes, create_page(geometry, PAGE_VERTICES, PAGE_INDICES));
    return *newest;
}

static void upload_vertices(const MeshPage *page, const Geometry *geometry, uint32_t first_vertex,
                            size_t from, size_t to)
{
    glBindBuffer(GL_ARRAY_BUFFER, page->vertices);
    size_t start = 0;
    for (int location = 0; location < ATTRIBUTE_COUNT; location++) {
        Attribute attribute = attribute_of(geometry, location);
        size_t stride = attribute.width * sizeof(float);
        if (attribute.values) {
            glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(start + stride * (first_vertex + from)),
                            (GLsizeiptr)(stride * (to - from)),
                            (const uint8_t *)attribute.values + stride * from);
            start += stride * page->vertex_capacity;
        }
    }
}

/* WebGL2 cannot add a base vertex while drawing, so it is added here. */
static void upload_indices(GLuint buffer, size_t first, const uint32_t *indices, size_t count,
                           uint32_t first_vertex)
{
    uint32_t *moved = first_vertex ? NEW(uint32_t, count) : NULL;
    for (size_t i = 0; moved && i < count; i++)
        moved[i] = indices[i] + first_vertex;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(first * sizeof *indices),
                    (GLsizeiptr)(count * sizeof *indices), moved ? moved : indices);
    memory_free(moved);
}

/* Finds room for the geometry, and uploads none of it. */
static GpuMesh place(Meshes *meshes, const Geometry *geometry, uint32_t revision)
{
    uint32_t page_index = find_page(meshes, geometry);
    MeshPage *page = &meshes->pages.items[page_index];
    GpuMesh mesh = {revision, page_index, page->vertex_count, page->index_count,
                    geometry->index_count};
    page->vertex_count += geometry->vertex_count;
    page->index_count += geometry->index_count;
    page->live_index_count += geometry->index_count;
    return mesh;
}

static uint32_t piece_count(const Geometry *geometry)
{
    return 1 + MAX(geometry->vertex_count / PIECE_VERTICES, geometry->index_count / PIECE_INDICES);
}

static void upload_next_piece(const Meshes *meshes, GpuMesh *mesh, const Geometry *geometry)
{
    const MeshPage *page = &meshes->pages.items[mesh->page];
    uint64_t piece = mesh->uploaded_pieces++;
    uint32_t count = piece_count(geometry);
    glBindVertexArray(0);
    upload_vertices(page, geometry, mesh->first_vertex, geometry->vertex_count * piece / count,
                    geometry->vertex_count * (piece + 1) / count);
    size_t from = geometry->index_count * piece / count;
    size_t to = geometry->index_count * (piece + 1) / count;
    upload_indices(page->indices, mesh->first_index + from, geometry->indices + from, to - from,
                   mesh->first_vertex);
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
    for (size_t i = 0; copies && i < BUNDLE_COPIES; i++)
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
                repeated(arena, one->uvs[1], count * sizeof(Vec2))},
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

    glBindVertexArray(0);
    MeshPage *page = &meshes->pages.items[mesh->page];
    if (!page->edges)
        page->edges =
            create_buffer(GL_ELEMENT_ARRAY_BUFFER, 2 * sizeof(uint32_t) * page->index_capacity);

    size_t count = geometry->index_count;
    uint32_t *edges = NEW(uint32_t, 2 * count);
    for (size_t corner = 0; corner < count; corner++) {
        edges[2 * corner] = geometry->indices[corner];
        edges[2 * corner + 1] = geometry->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
    }
    upload_indices(page->edges, 2 * (size_t)mesh->first_index, edges, 2 * count,
                   mesh->first_vertex);
    memory_free(edges);
    mesh->has_edges = true;
}

/* Pages only fill up, so one that is mostly stale is dropped whole. What was still wanted in it is
 * uploaded again when it is next drawn. */
static bool is_wasteful(const MeshPage *page)
{
    return page->live_index_count <= page->index_count / 4;
}

/* Returns whether there were any. */
static bool forget_changed(GpuMeshArray *list, Meshes *meshes, const Library *library)
{
    bool has_forgotten = false;
    for (size_t i = 0; i < list->count; i++) {
        GpuMesh *mesh = &list->items[i];
        if (mesh->revision && mesh->revision != library->geometries.items[i].revision) {
            meshes->pages.items[mesh->page].live_index_count -= mesh->index_count;
            *mesh = (GpuMesh){0};
            has_forgotten = true;
        }
    }
    return has_forgotten;
}

static void forget_those_in_wasteful_pages(GpuMeshArray *list, const Meshes *meshes)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].revision && is_wasteful(&meshes->pages.items[list->items[i].page]))
            list->items[i] = (GpuMesh){0};
}

void meshes_evict(Meshes *meshes, const Gpu *gpu, const Library *library)
{
    bool has_evicted = forget_changed(&meshes->by_geometry, meshes, library);
    has_evicted |= forget_changed(&meshes->bundle_by_geometry, meshes, library);
    if (!has_evicted)
        return;

    forget_those_in_wasteful_pages(&meshes->by_geometry, meshes);
    forget_those_in_wasteful_pages(&meshes->bundle_by_geometry, meshes);
    for (size_t i = 0; i < meshes->pages.count; i++)
        if (is_wasteful(&meshes->pages.items[i]))
            delete_page(&meshes->pages.items[i], gpu);
}

void meshes_free(Meshes *meshes, const Gpu *gpu)
{
    for (size_t i = 0; i < meshes->pages.count; i++)
        delete_page(&meshes->pages.items[i], gpu);
    array_free(&meshes->pages);
    array_free(&meshes->by_geometry);
    array_free(&meshes->bundle_by_geometry);
}
