/* mesh_page.h: one vertex buffer and one index buffer, which geometries fill from the start. */
#pragma once

#include "assets/geometry.h"
#include "render/gpu/programs.h"

typedef struct {
    GLuint vertex_array; /* 0 marks a page that is free */
    GLuint vertices;     /* one attribute after another, each `vertex_capacity` long */
    GLuint indices;
    GLuint edges;        /* for wireframes, or 0: two indices for each one in `indices` */
    Features attributes; /* those beside the position */
    uint32_t vertex_count, vertex_capacity, index_count, index_capacity;
    uint32_t live_index_count; /* of the geometries that are still in the library */
} MeshPage;

/* The seven optional attributes have consecutive feature bits, so each set of them has a number. */
enum { ATTRIBUTE_SET_COUNT = 1 << 7 };
uint32_t attribute_set_of(const Geometry *geometry);

/* An empty page for geometries with the attributes of `like`. It is left bound. */
MeshPage mesh_page_create(const Geometry *like, uint32_t vertex_capacity, uint32_t index_capacity);
void mesh_page_delete(MeshPage *page, const Gpu *gpu);
bool mesh_page_has_room(const MeshPage *page, const Geometry *geometry);

/* Where a geometry lies in its page. */
typedef struct {
    uint32_t first_vertex, first_index;
} PagePlace;

/* Sets room aside, and uploads nothing. */
PagePlace mesh_page_reserve(MeshPage *page, const Geometry *geometry);

/* Both unbind the vertex array. The first uploads one of `piece_count` equal parts. */
void mesh_page_upload_piece(const MeshPage *page, PagePlace place, const Geometry *geometry,
                            uint32_t piece, uint32_t piece_count);
void mesh_page_upload_edges(MeshPage *page, PagePlace place, const Geometry *geometry);
