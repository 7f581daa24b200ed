/* surroundings.h: the surfaces of a frame, arranged for asking what is where. It is
 * gathered once for a drag, and each question then costs what lies near. */
#pragma once

#include "frame/frame.h"
#include "frame/navigation/triangle_trees.h"

typedef struct {
    Vec3 position;
    Vec3 normal;     /* unit, on the side that it was met from */
    uint32_t object; /* its renderable's id; 0 for the ground */
    uint32_t part;   /* of its mesh. A cast leaves it 0; the editor's picking knows it */
} SurfacePoint;

typedef bool ObjectTest(const void *context, uint32_t object);

/* A zeroed one is yet to be gathered. */
typedef struct {
    const Frame *frame;
    TriangleTrees *trees;
    U32Array slots;
    RayTree tree;

    ObjectTest *is_wall; /* whoever asks for SURFACES_OF_WALLS sets these */
    const void *context;
} Surroundings;

/* It borrows the first two. */
Surroundings surroundings_of_frame(const Frame *frame, TriangleTrees *trees,
                                   ObjectTest *is_excluded, const void *context);
void surroundings_free(Surroundings *surroundings);

typedef enum { SURFACES_SEEN, SURFACES_ALL, SURFACES_OF_WALLS } SurfaceKinds;

typedef void TriangleVisitor(void *context, const Triangle *triangle, uint32_t object);

/* Visits the triangles that the beam may touch, in the world. Animated meshes count in their
 * default pose. */
void surroundings_search(const Surroundings *surroundings, SurfaceKinds kinds, const Beam *beam,
                         TriangleVisitor *visit, void *context);

/* The first surface along a ray, whose direction is unit. Its `object` says whether there is one.
 */
SurfacePoint surroundings_cast(const Surroundings *surroundings, SurfaceKinds kinds, Ray ray);

typedef struct {
    float distance; /* INFINITY for no contact */
    Vec3 normal;
    uint32_t object;
    uint32_t overlapped; /* one that the box was in from the start, and that therefore does not stop
                          it */
} Contact;

/* How far a box can travel along the unit `direction`, up to `limit`. What only touches its sides,
 * as the floor that it stands on does, is not in its way, and nor is a rug. */
Contact surroundings_sweep(const Surroundings *surroundings, SurfaceKinds kinds,
                           const OrientedBox *whole, Vec3 direction, float limit);

/* As much of `shift` as the box can make, sliding along what it meets. */
Vec3 surroundings_slide(const Surroundings *surroundings, SurfaceKinds kinds, OrientedBox box,
                        Vec3 shift);
