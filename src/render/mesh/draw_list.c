#include "render/mesh/draw_list.h"

#include "render/edition.h"

typedef struct {
    float depth;
    uint32_t slot;
} DepthRank;

static Layer layer_of(const Material *material)
{
    if (material->transmission > 0 && !material->unlit)
        return material->alpha_mode == ALPHA_BLEND ? LAYER_BLENDED : LAYER_TRANSMISSIVE;
    return material->alpha_mode == ALPHA_BLEND ? LAYER_BLENDED : LAYER_OPAQUE;
}

/* Only the groups that straddle the frustum's surface have their members tested. */
static void cull(DrawList *list, const InstanceTable *instances, const Frustum *frustum)
{
    U32Array *visible = &list->visible;
    FrustumPlanes planes = frustum_planes(frustum);
    const Box *boxes = instances->box_of.items;
    array_reserve(visible, instances->box_of.count);
    size_t count = 0;
    for (size_t group = 0; group < instances->groups.count; group++) {
        Overlap overlap = frustum_overlap(&planes, &instances->groups.items[group].box);
        if (list->sorted.is_whole.count)
            list->sorted.is_whole.items[group] = overlap == OVERLAP_WHOLE;
        if (overlap == OVERLAP_NONE)
            continue;
        size_t end = MIN((group + 1) * GROUP_SIZE, instances->box_of.count);
        for (size_t slot = group * GROUP_SIZE; slot < end; slot++)
            if (overlap == OVERLAP_WHOLE ? !box_is_empty(boxes[slot])
                                         : frustum_overlap(&planes, &boxes[slot]) != OVERLAP_NONE)
                visible->items[count++] = (uint32_t)slot;
    }
    visible->count = count;
}

/* A counting sort: count each batch's instances, give each batch its stretch, then fill those. */
static void sort_by_batch(DrawList *list, const InstanceTable *instances, const Library *library,
                          bool has_layers)
{
    const uint32_t *batch_of = instances->batch_of.items;
    list->cursors.count = 0;
    array_extend(&list->cursors, instances->batches.count);
    uint32_t *cursors = list->cursors.items;
    for (size_t i = 0; i < list->visible.count; i++)
        cursors[batch_of[list->visible.items[i]]]++;

    uint32_t first = 0;
    for (size_t i = 0; i < instances->draw_order.count; i++) {
        uint32_t batch = instances->draw_order.items[i].batch;
        Draw draw = {batch, first, cursors[batch], instances->batches.items[batch].geometry};
        if (!draw.count)
            continue;
        MaterialHandle material = instances->batches.items[batch].material;
        Layer layer =
            has_layers ? layer_of(&library_material(library, material)->values) : LAYER_OPAQUE;
        array_push(&list->sorted.layers[layer], draw);
        cursors[batch] = first;
        first += draw.count;
    }

    array_reserve(&list->slots, first);
    list->sorted.slot_count = first;
    for (size_t i = 0; i < list->visible.count; i++) {
        uint32_t slot = list->visible.items[i];
        list->slots.items[cursors[batch_of[slot]]++] = slot;
    }
}

/* Ties go by slot, so that equally distant surfaces do not swap from frame to frame. */
static int compare_far_first(const void *a, const void *b)
{
    const DepthRank *x = a;
    const DepthRank *y = b;
    if (x->depth != y->depth)
        return x->depth > y->depth ? -1 : 1;
    return (x->slot > y->slot) - (x->slot < y->slot);
}

/* Lists the blended instances again, by the depth of their boxes' centres. Neighbours that are of
 * one batch still share a draw. */
static void sort_blended(DrawList *list, const InstanceTable *instances, const Frustum *frustum)
{
    const DrawArray *unsorted = &list->sorted.layers[LAYER_BLENDED];
    ARRAY(DepthRank) ranks = {0};
    for (size_t i = 0; i < unsorted->count; i++) {
        for (uint32_t k = 0; k < unsorted->items[i].count; k++) {
            uint32_t slot = list->slots.items[unsorted->items[i].first + k];
            Vec3 center = glms_vec3_sub(box_center(instances->box_of.items[slot]), frustum->origin);
            array_push(&ranks, (DepthRank){glms_vec3_dot(center, frustum->forward), slot});
        }
    }
    array_sort(&ranks, compare_far_first);

    DrawArray *draws = &list->layers[LAYER_BLENDED];
    for (size_t i = 0; i < ranks.count; i++) {
        uint32_t batch = instances->batch_of.items[ranks.items[i].slot];
        if (!draws->count || array_last(draws).batch != batch)
            array_push(draws, (Draw){batch, (uint32_t)list->slots.count, 0,
                                     instances->batches.items[batch].geometry});
        array_last(draws).count++;
        array_push(&list->slots, ranks.items[i].slot);
    }
    array_free(&ranks);
}

/* How many pixels the box spans at most. */
static float span_in_pixels(Box box, const Frustum *frustum, float height)
{
    Vec3 nearest = glms_vec3_maxv(box.min, glms_vec3_minv(frustum->origin, box.max));
    float distance = frustum->is_orthographic ? 1 : glms_vec3_distance(nearest, frustum->origin);
    return box_longest_side(box) * height / (distance * (frustum->high.y - frustum->low.y));
}

/* Lists a draw's instances again, a level at a time. Each takes the coarsest whose error is under a
 * pixel. Those that are too near for the next level are drawn, and the rest go round again. */
static void split_by_detail(DrawList *list, const InstanceTable *instances, const Library *library,
                            const Frustum *frustum, float height, Draw draw)
{
    uint32_t start = (uint32_t)list->slots.count, end = start + draw.count;
    array_reserve(&list->slots, end);
    uint32_t *slots = list->slots.items;
    memcpy(slots + start, slots + draw.first, draw.count * sizeof *slots);
    list->slots.count = end;

    const GeometryAsset *assets = library->geometries.items;
    for (GeometryHandle level = draw.geometry; start < end; level = assets[level.index].coarser) {
        uint32_t next = assets[level.index].coarser.index, near_end = next ? start : end;
        for (uint32_t at = near_end; at < end; at++) {
            uint32_t slot = slots[at];
            if (span_in_pixels(instances->box_of.items[slot], frustum, height) *
                    assets[next].error <=
                1)
                continue;
            slots[at] = slots[near_end];
            slots[near_end++] = slot;
        }
        if (near_end > start) {
            array_push(&list->layers[LAYER_OPAQUE],
                       (Draw){draw.batch, start, near_end - start, level});
            list->is_coarse |= level.index != draw.geometry.index;
        }
        start = near_end;
    }
}

/* It does if every group in sight was taken whole, and most of those are still in sight. */
static bool still_serves(const SortedDraws *sorted, const InstanceTable *instances,
                         const Library *library, const Frustum *frustum, DrawListDesc desc)
{
    if (!sorted->is_whole.count || sorted->frame_revision != instances->frame_revision ||
        sorted->library_revision != library->revision || sorted->has_layers != desc.has_layers)
        return false;
    FrustumPlanes planes = frustum_planes(frustum);
    size_t seen_count = 0;
    for (size_t group = 0; group < instances->groups.count; group++) {
        if (frustum_overlap(&planes, &instances->groups.items[group].box) == OVERLAP_NONE)
            continue;
        if (!sorted->is_whole.items[group])
            return false;
        seen_count += GROUP_SIZE;
    }
    return 2 * seen_count >= sorted->slot_count;
}

static Frustum with_margin(Frustum frustum)
{
    Vec2 margin = glms_vec2_scale(glms_vec2_sub(frustum.high, frustum.low), 0.12F);
    frustum.low = glms_vec2_sub(frustum.low, margin);
    frustum.high = glms_vec2_add(frustum.high, margin);
    frustum.near_clip -= frustum.far_clip;
    frustum.far_clip *= 1.25F;
    return frustum;
}

static void cull_and_sort(DrawList *list, const InstanceTable *instances, const Library *library,
                          Frustum frustum, DrawListDesc desc)
{
    SortedDraws *sorted = &list->sorted;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        sorted->layers[layer].count = 0;
    sorted->is_whole.count = 0;
    if (desc.is_lasting && instances->box_of.count >= FEWEST_SLOTS_TO_KEEP) {
        array_extend(&sorted->is_whole, instances->groups.count);
        frustum = with_margin(frustum);
    }
    sorted->frame_revision = instances->frame_revision;
    sorted->library_revision = library->revision;
    sorted->has_layers = desc.has_layers;
    cull(list, instances, &frustum);
    sort_by_batch(list, instances, library, desc.has_layers);
}

void draw_list_build(DrawList *list, const InstanceTable *instances, const Library *library,
                     const Frustum *frustum, DrawListDesc desc)
{
    bool is_kept = still_serves(&list->sorted, instances, library, frustum, desc);
    if (!is_kept)
        cull_and_sort(list, instances, library, *frustum, desc);
    list->slots.count = list->sorted.slot_count;
    list->kept_count = is_kept ? list->slots.count : 0;
    list->is_coarse = false;

    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const DrawArray *draws = &list->sorted.layers[layer];
        list->layers[layer].count = 0;
        for (size_t i = 0; layer != LAYER_BLENDED && i < draws->count; i++) {
            Draw draw = draws->items[i];
            if (IS_FULL_EDITION && layer == LAYER_OPAQUE && desc.detail_height > 0 &&
                library->geometries.items[draw.geometry.index].coarser.index)
                split_by_detail(list, instances, library, frustum, desc.detail_height, draw);
            else
                array_push(&list->layers[layer], draw);
        }
    }
    sort_blended(list, instances, frustum);
}

void draw_list_free(DrawList *list)
{
    array_free(&list->slots);
    array_free(&list->visible);
    array_free(&list->cursors);
    array_free(&list->sorted.is_whole);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        array_free(&list->layers[layer]);
        array_free(&list->sorted.layers[layer]);
    }
}
