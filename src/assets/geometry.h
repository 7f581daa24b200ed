/* geometry.h: indexed vertices, as one draw call takes them. It owns none of its arrays. */
#pragma once

#include "base/id.h"
#include "math/ray.h"
#include "math/triangle.h"

/* The value is the number of indices in one element. */
typedef enum { TOPOLOGY_POINTS = 1, TOPOLOGY_LINES = 2, TOPOLOGY_TRIANGLES = 3 } Topology;

enum { UV_SET_COUNT = 4 };

typedef struct {
    uint32_t joint;
    float weight; /* above zero. A vertex's add up to 1 */
} Influence;

/* How far one morph target, at a weight of 1, moves one vertex. */
typedef struct {
    uint32_t target;
    Vec3 position, normal, tangent;
} MorphDelta;

/* What skinning and morphing start from. A vertex has any number of influences and deltas: those of
 * vertex v run from index first[v] to just before first[v + 1]. */
typedef struct {
    const Vec3 *positions, *normals; /* as the mesh was bound. NULL if it cannot be deformed */
    const Vec4 *tangents;
    const uint32_t *first_influence, *first_delta;
    const Influence *influences;
    const MorphDelta *deltas;
    const Box *joint_bounds;  /* around the vertices that each joint holds */
    const Box *target_bounds; /* around each target's deltas, and zero */
    Box unskinned_bounds;     /* around the vertices that no joint holds, and that stay put */
    uint32_t influence_count, delta_count, joint_count, target_count;
} Deformable;

typedef struct {
    char name[64];        /* glTF's, such as "_TEMPERATURE" or "COLOR_1" */
    uint32_t width;       /* 1 to 4 */
    uint32_t scalar_type; /* how the file stored it, as a glTF component type */
    bool is_normalized;
} CustomAttribute;

/* What Firefly does not draw with, but carries to an export. Each vertex has `width` numbers: those
 * of each attribute in turn. They need not be finite. */
typedef struct {
    const CustomAttribute *attributes;
    const float *values;
    uint32_t count, width;
} CustomAttributes;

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
    Deformable deformable;         /* with one, the arrays above are its default pose */
    CustomAttributes custom;
} Geometry;

/* One of a geometry's pointers, and the size of what it points to. */
typedef struct {
    void *pointer;
    size_t size;
} GeometryArray;

typedef struct {
    GeometryArray items[20];
} GeometryArrays;

/* All of them, for code that copies or hashes a geometry whole. */
GeometryArrays geometry_arrays(Geometry *geometry);

static inline uint32_t geometry_triangle_count(const Geometry *geometry)
{
    return geometry->topology == TOPOLOGY_TRIANGLES ? geometry->index_count / 3 : 0;
}

/* How many bytes geometry_copy needs. `block` is aligned as the heap is. */
size_t geometry_size(Geometry geometry);
Geometry geometry_copy(Geometry geometry, void *block);

static inline Triangle geometry_triangle(const Geometry *geometry, uint32_t index)
{
    const uint32_t *corners = geometry->indices + 3 * (size_t)index;
    const Vec3 *at = geometry->positions;
    return (Triangle){{at[corners[0]], at[corners[1]], at[corners[2]]}};
}

/* The same in the world. */
Triangle placed_triangle(const Geometry *geometry, Mat4 world_from_local, uint32_t index);

/* For finding the vertices that are in one place. */
static inline Id position_hash(Vec3 position)
{
    position = glms_vec3_adds(position, 0); /* which makes -0 into 0 */
    return id_derive_bytes(0, &position, sizeof position);
}

/* What belongs in `bounds`. */
Box geometry_find_bounds(const Geometry *geometry);

/* The exact bounds of the transformed vertices. */
Box geometry_bounds_under(const Geometry *geometry, Mat4 m);

/* The total area of the transformed triangles. */
double geometry_area_under(const Geometry *geometry, Mat4 m);
