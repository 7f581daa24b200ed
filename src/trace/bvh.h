/* bvh.h: a bounding volume hierarchy: boxes within boxes, so that a ray meets few of the things
 * inside them. Each node has four children, whose boxes one ray is tested against at once.
 * What a leaf holds is its owner's business. */
#pragma once

#include "base/array.h"
#include "trace/simd.h"

/* A node's index, or BVH_LEAF plus a number of the owner's choice. */
typedef uint32_t BvhLink;
#define BVH_LEAF 0x80000000U

typedef struct {
    Float4 planes[3][2]; /* [axis][min or max][child]; an unused child's box is inside out */
    BvhLink children[4];
} BvhNode;

/* Any number of trees can share one array. */
typedef ARRAY(BvhNode) BvhNodes;

typedef struct {
    Bounds bounds; /* finite */
    uint32_t owner, index;
} BvhItem;

typedef struct {
    BvhNodes *nodes;
    uint32_t leaf_size; /* the most items in a leaf, which cost the same to test as one */
    uint32_t (*make_leaf)(void *context, const BvhItem *items, uint32_t count);
    void *context;
} BvhBuilder;

/* Builds a tree over one or more items, which it reorders, and returns the root. */
BvhLink bvh_build(const BvhBuilder *builder, BvhItem *items, uint32_t count);

enum { BVH_MAX_DEPTH = 72, BVH_STACK_SIZE = 3 * BVH_MAX_DEPTH + 1 };

/* A child that the ray enters at distance `t`, and that is yet to be visited. */
typedef struct {
    BvhLink link;
    float t;
} BvhPending;

/* One ray's way through a tree. It yields leaves roughly from near to far:
 *
 *     BvhPending stack[BVH_STACK_SIZE];
 *     BvhWalk walk = bvh_walk(nodes, root, origin, inverse_direction, t_min, stack);
 *     for (uint32_t leaf; bvh_next_leaf(&walk, t_max, &leaf);)
 *         ... */
typedef struct {
    const BvhNode *nodes;
    Float4 origin[3], inverse_direction[3], t_min; /* each the same in all lanes */
    size_t near[3],
        far[3]; /* how many bytes into a node lie the planes that it meets first, and last */
    BvhPending *stack, *top;
} BvhWalk;

/* 1 / direction, finite even for a ray along an axis. */
ALWAYS_INLINE Vector bvh_invert_direction(Vector direction)
{
    return 1 / select4(abs4(direction) > 1e-24F, direction, splat(1e-24F));
}

ALWAYS_INLINE BvhWalk bvh_walk(const BvhNode *nodes, BvhLink root, Vector origin, Vector inverse,
                               float t_min, BvhPending stack[BVH_STACK_SIZE])
{
    stack[0] = (BvhPending){root, t_min};
    const uint32_t step = sizeof(Float4);
    Uint4 near = (Uint4){0, 2, 4} * step + ((Uint4)(inverse < 0) & step);
    Uint4 far = near ^ step;
    return (BvhWalk){
        .nodes = nodes,
        .origin = {splat(origin[X]), splat(origin[Y]), splat(origin[Z])},
        .inverse_direction = {splat(inverse[X]), splat(inverse[Y]), splat(inverse[Z])},
        .t_min = splat(t_min),
        .near = {near[X], near[Y], near[Z]},
        .far = {far[X], far[Y], far[Z]},
        .stack = stack,
        .top = stack + 1,
    };
}

ALWAYS_INLINE Float4 bvh_plane_distances(const BvhWalk *walk, const BvhNode *node, int axis,
                                         bool far)
{
    Float4 planes = *(const Float4 *)((const char *)node + (far ? walk->far : walk->near)[axis]);
    return (planes - walk->origin[axis]) * walk->inverse_direction[axis];
}

/* The children whose boxes the ray crosses. It is inside a box from when it has passed all three
 * near planes until it passes a far one. */
ALWAYS_INLINE unsigned bvh_test_children(const BvhWalk *walk, const BvhNode *node, float t_max,
                                         Float4 *t_enter)
{
    *t_enter = max4(
        max4(bvh_plane_distances(walk, node, X, false), bvh_plane_distances(walk, node, Y, false)),
        max4(bvh_plane_distances(walk, node, Z, false), walk->t_min));
    Float4 t_exit = min4(
        min4(bvh_plane_distances(walk, node, X, true), bvh_plane_distances(walk, node, Y, true)),
        min4(bvh_plane_distances(walk, node, Z, true), splat(t_max)));
    /* The margin covers rounding, so that a grazed box is never missed (Ize, 2013). */
    return lanes_set(*t_enter <= t_exit * 1.0000005F);
}

/* Returns the nearest of the children in `lanes`, and stacks the rest, nearer above farther. */
ALWAYS_INLINE BvhLink bvh_order_children(BvhWalk *walk, const BvhNode *node, unsigned lanes,
                                         Float4 t_enter)
{
    int lane = take_lane(&lanes);
    if (!lanes)
        return node->children[lane];

    BvhPending *first = walk->top;
    *walk->top++ = (BvhPending){node->children[lane], t_enter[lane]};
    do {
        lane = take_lane(&lanes);
        BvhPending *slot = walk->top++;
        for (; slot > first && slot[-1].t < t_enter[lane]; slot--)
            *slot = slot[-1];
        *slot = (BvhPending){node->children[lane], t_enter[lane]};
    } while (lanes);
    return (--walk->top)->link;
}

/* `t_max` may shrink between calls, as nearer hits are found. */
ALWAYS_INLINE bool bvh_next_leaf(BvhWalk *walk, float t_max, uint32_t *leaf)
{
    while (walk->top > walk->stack) {
        BvhPending next = *--walk->top;
        if (next.t > t_max)
            continue;
        for (BvhLink link = next.link;;) {
            if (link & BVH_LEAF) {
                *leaf = link - BVH_LEAF;
                return true;
            }
            const BvhNode *node = &walk->nodes[link];
            Float4 t_enter;
            unsigned lanes = bvh_test_children(walk, node, t_max, &t_enter);
            if (!lanes)
                break;
            link = bvh_order_children(walk, node, lanes, t_enter);
        }
    }
    return false;
}
