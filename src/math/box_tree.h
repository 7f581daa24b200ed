/* box_tree.h: finds the boxes that overlap a region, among many that are spread over the ground.
 *
 * The boxes are sorted along a Morton curve in X and Z, and are the leaves of a complete binary
 * tree in which each node has the box around its children. It suits questions about what is above
 * or below something. */
#pragma once

#include "math/box.h"

typedef struct {
    Box *nodes; /* the root is 1, and the children of i are 2i and 2i + 1 */
    uint32_t *item_by_leaf, *leaf_by_item;
    size_t leaf_count; /* a power of two, and the first leaf's node */
} BoxTree;

/* An item is an index into `boxes`. */
BoxTree box_tree_make(const Box *boxes, size_t count);
void box_tree_free(BoxTree *tree);

/* The tree stays quick as long as the item moves only up or down. An empty box is never found. */
void box_tree_set(BoxTree *tree, uint32_t item, Box box);

typedef struct {
    Box region;         /* `visit` may shrink it, to rule out what can no longer matter */
    bool is_from_above; /* whether high boxes tend to come first, or low ones */
    void (*visit)(void *context, uint32_t item, Box *region);
    void *context;
} BoxSearch;

void box_tree_search(const BoxTree *tree, BoxSearch search);
