/* ray_tree.h: finds what lies along a ray, among many things. The tracer's trees are quicker to
 * search; this one is for a few rays, and is made in two passes over the items.
 *
 * The items are counted into cells along a Morton curve. Each run of a few is a leaf of a complete
 * binary tree, in which a node has the box around its children. */
#pragma once

#include "math/ray.h"

/* A zeroed one is empty. */
typedef struct {
    uint32_t *items;
    Box *nodes; /* the root is 1, and the children of i are 2i and 2i + 1 */
    uint32_t item_count, leaf_count;
} RayTree;

typedef Box RayTreeBoxer(const void *context, uint32_t item);

/* `bounds` is around all the items. */
RayTree ray_tree_make(uint32_t count, Box bounds, RayTreeBoxer *box_of, const void *context);
void ray_tree_free(RayTree *tree);

/* A thick ray: a box that travels, or a cone. */
typedef struct {
    Ray ray;      /* its direction is unit */
    Vec3 margin;  /* half its size at the origin */
    float spread; /* what that gains with each metre */
    float limit;  /* how far it goes. A visit may lower it */
} Beam;

typedef void RayTreeVisitor(void *context, uint32_t item);

/* Visits the items that the beam may touch, roughly from the nearest. The tree stands at
 * `world_from_tree`. */
void ray_tree_search(const RayTree *tree, Mat4 world_from_tree, const Beam *beam,
                     RayTreeVisitor *visit, void *context);

/* How far the beam goes before it may touch the box; INFINITY if it does not. */
float beam_reach(const Beam *beam, Box box);
