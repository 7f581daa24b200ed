#include "render/mesh/mesh_page.h"

enum { ATTRIBUTE_COUNT = 8 };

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
        {geometry->normals, 3, FEATURE(NORMALS)},
        {geometry->tangents, 4, FEATURE(TANGENTS)},
        {geometry->uvs[0], 2, FEATURE(UV_0)},
        {geometry->uvs[1], 2, FEATURE(UV_1)},
        {geometry->uvs[2], 2, FEATURE(UV_2)},
        {geometry->uvs[3], 2, FEATURE(UV_3)},
        {geometry->colors, 4, FEATURE(COLORS)},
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

uint32_t attribute_set_of(const Geometry *geometry)
{
    _Static_assert(2 * FEATURE(COLORS) / FEATURE(NORMALS) == ATTRIBUTE_SET_COUNT,
                   "seven bits in a row");
    return (uint32_t)(attributes_of(geometry) >> FEATURE_NORMALS);
}

static GLuint create_buffer(GLenum target, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    return buffer;
}

MeshPage mesh_page_create(const Geometry *like, uint32_t vertex_capacity, uint32_t index_capacity)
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

void mesh_page_delete(MeshPage *page, const Gpu *gpu)
{
    gpu_delete_vertex_array(gpu, &page->vertex_array);
    gpu_delete_buffer(gpu, &page->vertices);
    gpu_delete_buffer(gpu, &page->indices);
    gpu_delete_buffer(gpu, &page->edges);
    *page = (MeshPage){0};
}

bool mesh_page_has_room(const MeshPage *page, const Geometry *geometry)
{
    return page->attributes == attributes_of(geometry) &&
           geometry->vertex_count <= page->vertex_capacity - page->vertex_count &&
           geometry->index_count <= page->index_capacity - page->index_count;
}

PagePlace mesh_page_reserve(MeshPage *page, const Geometry *geometry)
{
    PagePlace place = {page->vertex_count, page->index_count};
    page->vertex_count += geometry->vertex_count;
    page->index_count += geometry->index_count;
    page->live_index_count += geometry->index_count;
    return place;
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
            gpu_write_buffer(GL_ARRAY_BUFFER, start + stride * (first_vertex + from),
                             (const uint8_t *)attribute.values + stride * from,
                             stride * (to - from));
            start += stride * page->vertex_capacity;
        }
    }
}

/* WebGL2 cannot add a base vertex while drawing, so it is added here. */
static void upload_indices(GLuint buffer, size_t first, const uint32_t *indices, size_t count,
                           uint32_t first_vertex)
{
    uint32_t *moved = first_vertex ? NEW(uint32_t, count) : NULL;
    if (moved)
        for (size_t i = 0; i < count; i++)
            moved[i] = indices[i] + first_vertex;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    gpu_write_buffer(GL_ELEMENT_ARRAY_BUFFER, first * sizeof *indices, moved ? moved : indices,
                     count * sizeof *indices);
    memory_free(moved);
}

static size_t start_of_piece(uint32_t count, uint32_t piece, uint32_t piece_count)
{
    return (size_t)((uint64_t)count * piece / piece_count);
}

void mesh_page_upload_piece(const MeshPage *page, PagePlace place, const Geometry *geometry,
                            uint32_t piece, uint32_t piece_count)
{
    glBindVertexArray(0);
    upload_vertices(page, geometry, place.first_vertex,
                    start_of_piece(geometry->vertex_count, piece, piece_count),
                    start_of_piece(geometry->vertex_count, piece + 1, piece_count));
    size_t from = start_of_piece(geometry->index_count, piece, piece_count);
    size_t to = start_of_piece(geometry->index_count, piece + 1, piece_count);
    upload_indices(page->indices, place.first_index + from, geometry->indices + from, to - from,
                   place.first_vertex);
}

void mesh_page_upload_edges(MeshPage *page, PagePlace place, const Geometry *geometry)
{
    glBindVertexArray(0);
    if (!page->edges)
        page->edges =
            create_buffer(GL_ELEMENT_ARRAY_BUFFER, 2 * sizeof(uint32_t) * page->index_capacity);

    size_t count = geometry->index_count;
    uint32_t *edges = NEW(uint32_t, 2 * count);
    for (size_t corner = 0; corner < count; corner++) {
        edges[2 * corner] = geometry->indices[corner];
        edges[2 * corner + 1] = geometry->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
    }
    upload_indices(page->edges, 2 * (size_t)place.first_index, edges, 2 * count,
                   place.first_vertex);
    memory_free(edges);
}
