/* Builds from the top down by the surface area heuristic (SAH): a random ray crosses a box with a
 * chance in proportion to its area, so a split costs about
 *
 *     area(left) * leaves(left) + area(right) * leaves(right)
 *
 * Only planes between a few bins along each axis are tried (Wald, 2007). */
#include "trace/geometry/bvh.h"

enum {
    MAX_BINS = 16,
    /* Deeper than this, items are halved, which ends any 32-bit count within BVH_MAX_DEPTH. */
    MAX_SAH_DEPTH = BVH_MAX_DEPTH - 32,
};

/* Some items and the box around them. */
typedef struct {
    Bounds bounds;
    BvhItem *items;
    uint32_t count;
} Group;

/* Equal slices of the box around a group's centres, along all three axes. */
typedef struct {
    Vector start, bins_per_metre;
    int count;
} Binning;

typedef struct {
    Bounds bounds;
    uint32_t count;
} Bin;

typedef struct {
    float cost;
    int axis, first_right_bin;
    Bounds left, right;
} Split;

static float half_area(Bounds bounds)
{
    Vector size = bounds.max - bounds.min;
    return dot(size, (Vector){size[Y], size[Z], size[X]});
}

static Group group_of(BvhItem *items, uint32_t count)
{
    Group group = {BOUNDS_EMPTY, items, count};
    for (uint32_t i = 0; i < count; i++)
        group.bounds = bounds_union(group.bounds, items[i].bounds);
    return group;
}

static Binning binning_for(const Group *group)
{
    Bounds centers = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < group->count; i++)
        centers = bounds_add(centers, bounds_center(group->items[i].bounds));
    int count = (int)MIN(MAX_BINS, 4 + group->count / 8);
    return (Binning){centers.min, (float)count / (centers.max - centers.min), count};
}

/* Along an axis where all centres agree, the position is NaN, and max4 makes that bin 0. */
ALWAYS_INLINE Int4 bins_of(const Binning *binning, const BvhItem *item)
{
    Vector position = (bounds_center(item->bounds) - binning->start) * binning->bins_per_metre;
    position = min4(max4(position, splat(0)), splat((float)binning->count - 1));
    return __builtin_convertvector(position, Int4);
}

ALWAYS_INLINE Bin bin_union(Bin a, Bin b)
{
    return (Bin){bounds_union(a.bounds, b.bounds), a.count + b.count};
}

ALWAYS_INLINE float bin_cost(Bin bin, uint32_t leaf_size)
{
    uint32_t leaves = (bin.count + leaf_size - 1) / leaf_size;
    return half_area(bin.bounds) * (float)leaves;
}

/* Improves on `best` with a plane between two of these bins, if one is cheaper. */
static void try_axis(const Bin *bins, int count, int axis, uint32_t leaf_size, Split *best)
{
    Bin from[MAX_BINS + 1]; /* the union of a bin and all to its right */
    from[count] = (Bin){BOUNDS_EMPTY};
    for (int i = count - 1; i > 0; i--)
        from[i] = bin_union(from[i + 1], bins[i]);

    Bin left = {BOUNDS_EMPTY};
    for (int i = 1; i < count && from[i].count; i++) {
        if (!bins[i - 1].count)
            continue;
        left = bin_union(left, bins[i - 1]);
        float cost = bin_cost(left, leaf_size) + bin_cost(from[i], leaf_size);
        if (cost < best->cost)
            *best = (Split){cost, axis, i, left.bounds, from[i].bounds};
    }
}

/* The cost is infinite if no plane parts the items. */
static Split cheapest_split(const Group *group, const Binning *binning, uint32_t leaf_size)
{
    Bin bins[3][MAX_BINS];
    for (int i = 0; i < binning->count; i++)
        bins[X][i] = bins[Y][i] = bins[Z][i] = (Bin){BOUNDS_EMPTY};
    for (uint32_t i = 0; i < group->count; i++) {
        Int4 at = bins_of(binning, &group->items[i]);
        Bin item = {group->items[i].bounds, group->items[i].stands_alone ? leaf_size : 1};
        bins[X][at[X]] = bin_union(bins[X][at[X]], item);
        bins[Y][at[Y]] = bin_union(bins[Y][at[Y]], item);
        bins[Z][at[Z]] = bin_union(bins[Z][at[Z]], item);
    }

    Split best = {.cost = INFINITY};
    for (int axis = X; axis <= Z; axis++)
        try_axis(bins[axis], binning->count, axis, leaf_size, &best);
    return best;
}

static void halve(Group whole, Group *left, Group *right)
{
    *left = group_of(whole.items, whole.count / 2);
    *right = group_of(whole.items + left->count, whole.count - left->count);
}

static void split_by_area(Group whole, uint32_t leaf_size, Group *left, Group *right)
{
    Binning binning = binning_for(&whole);
    Split split = cheapest_split(&whole, &binning, leaf_size);
    if (split.cost == INFINITY) {
        halve(whole, left, right);
        return;
    }

    uint32_t left_count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        BvhItem item = whole.items[i];
        if (bins_of(&binning, &item)[split.axis] < split.first_right_bin) {
            whole.items[i] = whole.items[left_count];
            whole.items[left_count++] = item;
        }
    }
    *left = (Group){split.left, whole.items, left_count};
    *right = (Group){split.right, whole.items + left_count, whole.count - left_count};
}

static bool fits_in_leaf(const Group *group, uint32_t leaf_size)
{
    if (group->count > leaf_size)
        return false;
    if (group->count > 1)
        for (uint32_t i = 0; i < group->count; i++)
            if (group->items[i].stands_alone)
                return false;
    return true;
}

/* The group with the largest box among those too many for a leaf, or NULL. */
static Group *next_to_split(Group *groups, int count, uint32_t leaf_size)
{
    Group *largest = NULL;
    for (Group *group = groups; group < groups + count; group++)
        if (!fits_in_leaf(group, leaf_size) &&
            (!largest || half_area(group->bounds) > half_area(largest->bounds)))
            largest = group;
    return largest;
}

/* Splits in two, again and again, until there is a group for each child or all are leaves. */
static void share_out(Group whole, uint32_t leaf_size, int depth, Group groups[BVH_WIDTH])
{
    for (int i = 0; i < BVH_WIDTH; i++)
        groups[i] = i ? (Group){BOUNDS_EMPTY} : whole;
    for (int count = 1; count < BVH_WIDTH; count++) {
        Group *group = next_to_split(groups, count, leaf_size);
        if (!group)
            break;
        if (depth < MAX_SAH_DEPTH)
            split_by_area(*group, leaf_size, group, &groups[count]);
        else
            halve(*group, group, &groups[count]);
    }
}

static BvhLink build(const BvhBuilder *builder, Group whole, int depth)
{
    if (fits_in_leaf(&whole, BVH_LEAF_SIZE))
        return BVH_LEAF + builder->make_leaf(builder->context, whole.items, whole.count);

    /* Every ray tests the root, so its spare children are worth smaller leaves: a box or a room
     * then has a flat leaf for each face. */
    Group groups[BVH_WIDTH];
    share_out(whole, depth ? BVH_LEAF_SIZE : 2, depth, groups);

    /* The node takes its place before its children do, so that a walk moves forwards in memory. */
    BvhLink link = (BvhLink)builder->nodes->count;
    BvhNode node = {0};
    array_push(builder->nodes, node);
    for (int child = 0; child < BVH_WIDTH; child++) {
        for (int axis = X; axis <= Z; axis++) {
            node.planes[axis][0][child] = groups[child].bounds.min[axis];
            node.planes[axis][1][child] = groups[child].bounds.max[axis];
        }
        if (groups[child].count)
            node.children[child] = build(builder, groups[child], depth + 1);
    }
    builder->nodes->items[link] = node;
    return link;
}

BvhLink bvh_build(const BvhBuilder *builder, BvhItem *items, uint32_t count)
{
    ASSERT(count > 0);
    return build(builder, group_of(items, count), 0);
}
