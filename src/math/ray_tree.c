#include "math/ray_tree.h"

#include "base/memory.h"

enum { LEAF_SIZE = 8, MOST_BITS = 7 };

/* `scale` takes the tree's longest side to the number of cells along it. */
static uint32_t morton_cell(Vec3 offset, float scale, int bits)
{
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        float place = offset.raw[axis] * scale;
        uint32_t x = place > 0 ? (uint32_t)MIN(place, (float)(1 << bits) - 1) : 0;
        x = (x | x << 8) & 0x0300F00F;
        x = (x | x << 4) & 0x030C30C3;
        cell |= ((x | x << 2) & 0x09249249) << axis;
    }
    return cell;
}

static uint32_t *sorted_items(uint32_t count, Box bounds, RayTreeBoxer *box_of, const void *context)
{
    int bits = 1;
    while (bits < MOST_BITS && 1U << 3 * bits < 4 * (uint64_t)count)
        bits++;
    float scale = (float)(1 << bits) / box_longest_side(bounds);
    uint32_t *cells = NEW(uint32_t, count), *starts = NEW(uint32_t, (1 << 3 * bits) + 1);
    for (uint32_t i = 0; i < count; i++) {
        cells[i] =
            morton_cell(glms_vec3_sub(box_center(box_of(context, i)), bounds.min), scale, bits);
        starts[cells[i] + 1]++;
    }
    for (int cell = 0; cell < 1 << 3 * bits; cell++)
        starts[cell + 1] += starts[cell];
    uint32_t *items = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        items[starts[cells[i]]++] = i;
    memory_free(cells);
    memory_free(starts);
    return items;
}

RayTree ray_tree_make(uint32_t count, Box bounds, RayTreeBoxer *box_of, const void *context)
{
    RayTree tree = {sorted_items(count, bounds, box_of, context), NULL, count, 1};
    while ((uint64_t)tree.leaf_count * LEAF_SIZE < count)
        tree.leaf_count *= 2;
    tree.nodes = NEW(Box, 2 * (size_t)tree.leaf_count);
    for (uint32_t leaf = 0, at = 0; leaf < tree.leaf_count; leaf++) {
        Box box = BOX_EMPTY;
        for (uint32_t end = MIN(at + LEAF_SIZE, count); at < end; at++)
            box = box_union(box, box_of(context, tree.items[at]));
        tree.nodes[tree.leaf_count + leaf] = box;
    }
    for (size_t node = tree.leaf_count - 1; node; node--)
        tree.nodes[node] = box_union(tree.nodes[2 * node], tree.nodes[2 * node + 1]);
    return tree;
}

void ray_tree_free(RayTree *tree)
{
    memory_free(tree->items);
    memory_free(tree->nodes);
    *tree = (RayTree){0};
}

float beam_reach(const Beam *beam, Box box)
{
    if (box_is_empty(box))
        return INFINITY;
    float farthest = glms_vec3_distance(box_center(box), beam->ray.origin) + box_longest_side(box);
    Vec3 margin = glms_vec3_adds(beam->margin, (beam->spread + 1e-6F) * farthest);
    Box grown = {glms_vec3_sub(box.min, margin), glms_vec3_add(box.max, margin)};
    float t;
    return ray_hit_box(beam->ray, grown, &t) && t <= beam->limit ? t : INFINITY;
}

void ray_tree_search(const RayTree *tree, Mat4 world_from_tree, const Beam *beam,
                     RayTreeVisitor *visit, void *context)
{
    struct Waiting {
        uint32_t node;
        float reach;
    } stack[34] = {{1, 0}}; /* one for each level, at most */
    for (size_t count = tree->item_count > 0; count;) {
        struct Waiting next = stack[--count];
        if (next.reach == INFINITY || next.reach > beam->limit)
            continue;
        if (next.node >= tree->leaf_count) {
            uint32_t first = (next.node - tree->leaf_count) * LEAF_SIZE;
            for (uint32_t at = first; at < MIN(first + LEAF_SIZE, tree->item_count); at++)
                visit(context, tree->items[at]);
            continue;
        }
        struct Waiting pair[2];
        for (uint32_t i = 0, child = 2 * next.node; i < 2; i++, child++)
            pair[i] = (struct Waiting){
                child, beam_reach(beam, box_transform(tree->nodes[child], world_from_tree))};
        stack[count++] = pair[pair[0].reach <= pair[1].reach];
        stack[count++] = pair[pair[0].reach > pair[1].reach];
    }
}
