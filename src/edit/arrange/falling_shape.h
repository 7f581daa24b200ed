/* falling_shape.h: the shape of an object that is about to fall, and how it meets one surface. */
#pragma once

#include "math/box_tree.h"
#include "math/triangle.h"
#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    Entity root;
    Box bounds;
    Vec3 foot;   /* its lowest point */
    float slack; /* an overlap of less than this is only a touch */

    /* In the world. They are gathered when first needed, which on a level floor is never. */
    ARRAY(Triangle) triangles;
    BoxTree tree;
} FallingShape;

/* The object `root` with its descendants. Without triangles, it is the underside of its box. */
FallingShape falling_shape_make(const Scene *scene, Entity root);
void falling_shape_free(FallingShape *shape);

/* The least triangle_clearance of its triangles over `surface`, or `limit` if that is less. */
float falling_shape_clearance(FallingShape *shape, const Triangle *surface, float limit);

/* Whether `surface` cuts into it, rather than just touching it from above or below. */
bool falling_shape_is_cut_by(FallingShape *shape, const Triangle *surface);
