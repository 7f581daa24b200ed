/* surroundings.h: the surfaces that the editor shows, arranged for asking what is where. It is
 * gathered once for a drag, and each question then costs what lies near. */
#pragma once

#include "scene/measure.h"

typedef struct {
    Vec3 position;
    Vec3 normal;   /* unit, on the side that it was met from */
    Entity entity; /* NO_ENTITY for the ground */
    uint32_t part;
} SurfacePoint;

/* A zeroed one is yet to be gathered. */
typedef struct {
    Scene *scene;
    U32Array slots; /* of the scene's frame */
    RayTree tree;
} Surroundings;

/* Without the objects in `excluded` and their descendants. It may be NULL. */
Surroundings surroundings_gather(Scene *scene, const EntityArray *excluded);
void surroundings_free(Surroundings *surroundings);

typedef enum { SURFACES_SEEN, SURFACES_ALL, SURFACES_OF_WALLS } SurfaceKinds;

typedef void TriangleVisitor(void *context, const Triangle *triangle, Entity entity);

/* Visits the triangles that the beam may touch, in the world. Animated meshes count in their
 * default pose. */
void surroundings_search(const Surroundings *surroundings, SurfaceKinds kinds, const Beam *beam,
                         TriangleVisitor *visit, void *context);

/* The first surface along a ray, whose direction is unit. Its `entity` says whether there is one.
 */
SurfacePoint surroundings_cast(const Surroundings *surroundings, SurfaceKinds kinds, Ray ray);

typedef struct {
    float distance; /* INFINITY for no contact */
    Vec3 normal;
    Entity entity;
    Entity overlapped; /* one that the box was in from the start, and that therefore does not stop
                          it */
} Contact;

/* How far a box can travel along the unit `direction`, up to `limit`. What only touches its sides,
 * as the floor that it stands on does, is not in its way, and nor is a rug. */
Contact surroundings_sweep(const Surroundings *surroundings, SurfaceKinds kinds,
                           const OrientedBox *whole, Vec3 direction, float limit);

/* As much of `shift` as the box can make, sliding along what it meets. */
Vec3 surroundings_slide(const Surroundings *surroundings, SurfaceKinds kinds, OrientedBox box,
                        Vec3 shift);
