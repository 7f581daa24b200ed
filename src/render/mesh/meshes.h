/* meshes.h: the library's geometries on the GPU, each uploaded by the time it is first drawn.
 *
 * Small geometries with the same attributes share a page. Thousands of them can then be drawn
 * without binding anything in between, or in one call.
 *
 * A GPU starts each instance afresh, so a tiny geometry leaves most of it idle. One that is drawn
 * very often therefore also gets a bundle: many copies in a row, which are instanced as one. */
#pragma once

#include "render/mesh/deformable_texture.h"
#include "render/mesh/mesh_page.h"

enum { BUNDLE_COPIES = 64, MAX_BUNDLED_SIZE = 192 /* in vertices, and in indices */ };

typedef struct {
    uint32_t revision; /* of the geometry that it has room for; 0 if it has none */
    uint32_t page;
    PagePlace place;
    uint32_t index_count;
    uint32_t uploaded_pieces;
    bool is_whole, has_edges;
    bool is_examined, has_hull; /* the outline's verdict on its shape */
    ArrayTexture deformable;
} GpuMesh;

typedef ARRAY(GpuMesh) GpuMeshArray;

typedef struct {
    ARRAY(MeshPage) pages;
    GpuMeshArray by_geometry, bundle_by_geometry;
    uint32_t newest_page[ATTRIBUTE_SET_COUNT];
    uint32_t ahead_index;    /* how far uploading ahead has come */
    uint32_t ahead_revision; /* of the library that it came through */
} Meshes;

/* Forgets the geometries that have changed or left the library. */
void meshes_evict(Meshes *meshes, const Gpu *gpu, const Library *library);

/* Uploads the geometry, which must not be absent, unless it is there already. That unbinds the
 * vertex array. The result lasts until the next call. */
GpuMesh *meshes_require(Meshes *meshes, const Library *library, GeometryHandle handle);

/* Uploads a few megabytes of the library, before they are required. False if none were left. */
bool meshes_upload_ahead(Meshes *meshes, const Library *library);

/* As meshes_require, for the geometry's bundle. */
void meshes_require_bundle(Meshes *meshes, const Library *library, GeometryHandle handle);

/* As meshes_require, with its triangles' edges too. */
void meshes_require_edges(Meshes *meshes, const Library *library, GeometryHandle handle);

/* As meshes_require, with the texture from which it is deformed. */
void meshes_require_deformable(Meshes *meshes, const Gpu *gpu, const Library *library,
                               GeometryHandle handle);

void meshes_free(Meshes *meshes, const Gpu *gpu);
