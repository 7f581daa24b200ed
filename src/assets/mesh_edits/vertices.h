/* vertices.h: new vertices for a geometry, made from the ones that it has. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"

/* `share` of the way from one vertex to another. */
typedef struct {
    uint32_t from, to;
    float share;
} VertexBlend;

/* A geometry with one vertex for each blend, in `arena`, and with these indices, which it borrows.
 * It cannot be deformed. */
Geometry vertices_blend(const Geometry *geometry, const VertexBlend *blends, uint32_t vertex_count,
                        const uint32_t *indices, uint32_t index_count, Arena *arena);

/* The geometry with these indices in place of its own, and with only the vertices that they name,
 * in the order in which they first do. It is in `arena`, and can still be deformed. */
Geometry vertices_compact(const Geometry *geometry, const uint32_t *indices, uint32_t index_count,
                          Arena *arena);

/* The same triangles, with no vertex shared between two. */
Geometry vertices_unweld(const Geometry *geometry, Arena *arena);
