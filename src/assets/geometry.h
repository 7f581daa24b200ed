/* geometry.h: indexed vertices, as one draw call takes them. It owns none of its arrays. */
#pragma once

#include "math/ray.h"

/* The value is the number of indices in one element. */
typedef enum { TOPOLOGY_POINTS = 1, TOPOLOGY_LINES = 2, TOPOLOGY_TRIANGLES = 3 } Topology;

enum { UV_SET_COUNT = 2 };

/* Every number is finite and every index is below `vertex_count`. Triangles wind
 * counter-clockwise. An array other than `positions` and `indices` may be NULL. */
typedef struct {
    Topology topology;
    uint32_t vertex_count, index_count;
    const uint32_t *indices;
    const Vec3 *positions;
    const Vec3 *normals;           /* unit; without them triangles are flat, the rest unlit */
    const Vec4 *tangents;          /* w is the sign of the bitangent, as in glTF */
    const Vec2 *uvs[UV_SET_COUNT]; /* (0, 0) is an image's top left corner, as in glTF */
    const Vec4 *colors;            /* linear RGB and opacity */
    Box bounds;                    /* of the vertices that are indexed */
} Geometry;

static inline uint32_t geometry_triangle_count(const Geometry *geometry)
{
    return geometry->topology == TOPOLOGY_TRIANGLES ? geometry->index_count / 3 : 0;
}

/* What belongs in `bounds`. */
Box geometry_find_bounds(const Geometry *geometry);

/* The exact bounds of the transformed vertices. */
Box geometry_bounds_under(const Geometry *geometry, Mat4 m);

/* The total area of the transformed triangles. */
double geometry_area_under(const Geometry *geometry, Mat4 m);
