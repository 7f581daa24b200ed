#include "math/box_tree.h"

#include "base/array.h"

/* The 16 bits of a fraction, with a zero after each. */
static uint32_t spread_bits(float fraction)
{
    uint32_t bits = fraction > 0 ? (uint32_t)(MIN(fraction, 1) * 65535) : 0;
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Each key is a Morton code, above the index of its box. */
static uint64_t *sorted_keys(const Box *boxes, size_t count)
{
    Box centers = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        centers = box_add_point(centers, box_center(boxes[i]));
    float size = MAX(MAX(box_size(centers).x, box_size(centers).z), FLT_MIN);

    uint64_t *keys = NEW(uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        Vec3 offset = glms_vec3_sub(box_center(boxes[i]), centers.min);
        uint64_t code = spread_bits(offset.x / size) | spread_bits(offset.z / size) << 1;
        keys[i] = code << 32 | i;
    }
    array_sort_items(keys, count, sizeof *keys, compare_keys);
    return keys;
}

static void refit(BoxTree *tree, size_t node)
{
    tree->nodes[node] = box_union(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
}

BoxTree box_tree_make(const Box *boxes, size_t count)
{
    size_t leaf_count = 1;
    while (leaf_count < count)
        leaf_count *= 2;
    BoxTree tree = {NEW(Box, 2 * leaf_count), NEW(uint32_t, count), NEW(uint32_t, count),
                    leaf_count};

    uint64_t *keys = sorted_keys(boxes, count);
    for (size_t leaf = 0; leaf < count; leaf++) {
        uint32_t item = (uint32_t)keys[leaf];
        tree.item_by_leaf[leaf] = item;
        tree.leaf_by_item[item] = (uint32_t)leaf;
        tree.nodes[leaf_count + leaf] = boxes[item];
    }
    for (size_t leaf = count; leaf < leaf_count; leaf++)
        tree.nodes[leaf_count + leaf] = BOX_EMPTY;
    for (size_t node = leaf_count - 1; node; node--)
        refit(&tree, node);
    memory_free(keys);
    return tree;
}

void box_tree_free(BoxTree *tree)
{
    memory_free(tree->nodes);
    memory_free(tree->item_by_leaf);
    memory_free(tree->leaf_by_item);
    *tree = (BoxTree){0};
}

void box_tree_set(BoxTree *tree, uint32_t item, Box box)
{
    size_t node = tree->leaf_count + tree->leaf_by_item[item];
    tree->nodes[node] = box;
    while (node /= 2)
        refit(tree, node);
}

void box_tree_search(const BoxTree *tree, BoxSearch search)
{
    size_t stack[64] = {1}; /* one node for each level, at most */
    for (size_t count = 1; count;) {
        size_t node = stack[--count];
        if (box_is_empty(tree->nodes[node]) || !boxes_overlap(tree->nodes[node], search.region))
            continue;
        if (node >= tree->leaf_count) {
            search.visit(search.context, tree->item_by_leaf[node - tree->leaf_count],
                         &search.region);
            continue;
        }
        const Box *pair = &tree->nodes[2 * node];
        bool is_second_first =
            search.is_from_above ? pair[1].max.y > pair[0].max.y : pair[1].min.y < pair[0].min.y;
        stack[count++] = 2 * node + !is_second_first;
        stack[count++] = 2 * node + is_second_first;
    }
}
