/* bvh.h: a bounding volume hierarchy: boxes within boxes, so that a ray meets few of the things
 * inside them. Each node has eight children, whose boxes one ray is tested against at once.
 * What a leaf holds is its owner's business. bvh_walk.h takes rays through it. */
#pragma once

#include "base/array.h"
#include "trace/simd.h"

/* A node's index, or BVH_LEAF plus a number of the owner's choice. */
typedef uint32_t BvhLink;
#define BVH_LEAF 0x80000000U

/* A full leaf costs the same to test as one with a single item. */
enum { BVH_WIDTH = 8, BVH_LEAF_SIZE = 4 };

typedef struct {
    float planes[3][2][BVH_WIDTH]; /* [axis][min or max][child]; an unused one is inside out */
    BvhLink children[BVH_WIDTH];
} BvhNode;

/* Any number of trees can share one array. */
typedef ARRAY(BvhNode) BvhNodes;

typedef struct {
    Bounds bounds; /* finite */
    uint32_t owner, index;
    bool stands_alone; /* it shares its leaf with no other */
} BvhItem;

typedef struct {
    BvhNodes *nodes;
    uint32_t (*make_leaf)(void *context, const BvhItem *items, uint32_t count);
    void *context;
} BvhBuilder;

/* Builds a tree over one or more items, which it reorders, and returns the root. */
BvhLink bvh_build(const BvhBuilder *builder, BvhItem *items, uint32_t count);

enum { BVH_MAX_DEPTH = 56 };
