/* accel.h: a frame's triangles, arranged for finding what a ray hits.
 *
 * There are two levels. A geometry that is placed several times has one tree, in its own space, so
 * an instance costs no copy. The top tree holds those placements, and beside them the triangles of
 * all geometries that are placed only once, which rays meet without a transform.
 *
 * Floats are most precise near zero, so the tracer works in "render space": the world, moved so
 * that its origin lies near the camera. */
#pragma once

#include "frame/frame.h"
#include "trace/geometry/bvh.h"

/* A placed geometry. */
typedef struct {
    Basis render_from_local, local_from_render; /* the second is set only if `is_shared` */
    Basis normal_matrix;                        /* takes normals to render space, at some length */
    Vector position;
    const Geometry *geometry;
    uint32_t geometry_revision; /* which no other geometry of the library has */
    MaterialHandle material;
    uint8_t flags; /* the renderable's */
    bool is_shared, is_mirrored;
    BvhLink root; /* if `is_shared` */
} Instance;

/* A leaf: up to four triangles, one in each lane. Spare lanes are NaN, which no ray hits. */
typedef struct {
    Float4 corners[3][3]; /* [corner][axis] */
    Float4 normal[3];     /* unit, out of the front */
    uint32_t triangle[4];
    uint32_t instance[4]; /* only in the top tree */
} TrianglePack;

/* Marks a leaf's number as an instance's index. Any other is that of a pack. */
#define INSTANCE_LEAF 0x40000000U

/* The trees of single geometries, which come first among the nodes and the packs. */
typedef struct {
    ARRAY(BvhLink) roots;
    IdMap number_by_revision; /* 1 + an index into `roots` */
    size_t node_count, pack_count;
} SharedTrees;

typedef struct {
    Vec3 origin; /* in the world */
    ARRAY(Instance) instances;
    ARRAY(TrianglePack) packs;
    BvhNodes nodes;
    SharedTrees shared;
    Arena deformed; /* the geometries that have a pose */
    BvhLink root;   /* if there are any instances */
    bool uses_avx2; /* which changes the speed, and no result */
    uint64_t followed_stamp;
} Accel;

/* Borrows the geometry of the frame's library. Points and lines have no area, and are left out. */
void accel_build(Accel *accel, const Frame *frame);

/* For a frame of a sequence. `accel` is zeroed or holds the frame before, whose trees it keeps for
 * every large geometry that is not deformed, moving or not. */
void accel_build_next(Accel *accel, const Frame *frame);

/* The same for a scene that is being edited. It keeps small geometries' trees too, and does nothing
 * if no object has moved. */
void accel_follow(Accel *accel, const Frame *frame);

void accel_free(Accel *accel);

static inline Vector accel_point(const Accel *accel, Vec3 world_point)
{
    return vector_of(world_point) - vector_of(accel->origin);
}

/* The corners of one of the instance's triangles, in render space. */
void instance_triangle(const Instance *instance, uint32_t triangle, Vector corners[3]);

/* A point of a placed triangle. */
typedef struct {
    Vector weights; /* of its three corners */
    uint32_t instance, triangle;
} TrianglePoint;

typedef struct {
    TrianglePoint spot;
    float t;
    bool is_front;
    const TrianglePack *pack;
    int lane;
} Hit;

/* The points origin + t * direction, for t between the limits and equal to neither. */
typedef struct {
    Vector origin, direction;
    float t_min, t_max;
} AccelRay;

/* Is asked about each triangle that a ray crosses, in no order, and may let the ray pass. */
typedef struct {
    bool (*stops)(void *context, const Hit *hit);
    void *context;
} HitFilter;

/* The nearest hit. No ray slips between two triangles that share an edge. `filter` may be NULL. */
bool accel_intersect(const Accel *accel, const AccelRay *ray, const HitFilter *filter, Hit *hit);

/* Whether there is any hit, which is quicker to tell. */
bool accel_is_blocked(const Accel *accel, const AccelRay *ray, const HitFilter *filter);

typedef struct {
    Vector position;
    Vector normal; /* unit, out of the triangle's front */

    /* A ray that starts this far along or against the normal is on that side of the triangle,
     * whatever rounding does. */
    float clearance;
} HitPoint;

HitPoint accel_hit_point(const Accel *accel, const Hit *hit);
