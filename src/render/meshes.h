/* meshes.h: the library's geometries on the GPU, each uploaded when it is first drawn.
 *
 * Small geometries with the same attributes share a page: one vertex buffer and one index buffer.
 * Thousands of them can then be drawn without binding anything in between, or in one call. */
#pragma once

#include "assets/library.h"
#include "render/programs.h"

typedef struct {
    GLuint vertex_array; /* 0 marks a page that is free */
    GLuint vertices;     /* one attribute after another, each `vertex_capacity` long */
    GLuint indices;
    GLuint edges;        /* for wireframes, or 0: two indices for each one in `indices` */
    Features attributes; /* those beside the position */
    uint32_t vertex_count, vertex_capacity, index_count, index_capacity;
    uint32_t live_index_count; /* of the geometries that are still in the library */
} MeshPage;

typedef struct {
    uint32_t revision; /* of the geometry as uploaded; 0 if it is not */
    uint32_t page, first_vertex, first_index, index_count;
    bool has_edges;
    bool is_examined, has_hull; /* the outline's verdict on its shape */
} GpuMesh;

typedef struct {
    ARRAY(MeshPage) pages;
    ARRAY(GpuMesh) by_geometry;
    uint32_t newest_page[32]; /* by set of attributes */
} Meshes;

/* Forgets the geometries that have changed or left the library. */
void meshes_evict(Meshes *meshes, const Gpu *gpu, const Library *library);

/* Uploads the geometry, which must not be absent, unless it is there already. That unbinds the
 * vertex array. The result lasts until the next call. */
GpuMesh *meshes_require(Meshes *meshes, const Library *library, GeometryHandle handle);

/* The same, with its triangles' edges too. */
void meshes_require_edges(Meshes *meshes, const Library *library, GeometryHandle handle);

void meshes_free(Meshes *meshes, const Gpu *gpu);
