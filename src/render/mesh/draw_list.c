#include "render/mesh/draw_list.h"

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
static void cull(U32Array *visible, const InstanceTable *instances, const Frustum *frustum)
{
    FrustumPlanes planes = frustum_planes(frustum);
    const Box *boxes = instances->box_of.items;
    array_reserve(visible, instances->box_of.count);
    size_t count = 0;
    for (size_t group = 0; group < instances->groups.count; group++) {
        Overlap overlap = frustum_overlap(&planes, &instances->groups.items[group].box);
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
        Draw draw = {batch, first, cursors[batch]};
        if (!draw.count)
            continue;
        MaterialHandle material = instances->batches.items[batch].material;
        Layer layer =
            has_layers ? layer_of(&library_material(library, material)->values) : LAYER_OPAQUE;
        array_push(&list->layers[layer], draw);
        cursors[batch] = first;
        first += draw.count;
    }

    array_reserve(&list->slots, first);
    list->slots.count = first;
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
    DrawArray *draws = &list->layers[LAYER_BLENDED];
    ARRAY(DepthRank) ranks = {0};
    for (size_t i = 0; i < draws->count; i++) {
        for (uint32_t k = 0; k < draws->items[i].count; k++) {
            uint32_t slot = list->slots.items[draws->items[i].first + k];
            Vec3 center = glms_vec3_sub(box_center(instances->box_of.items[slot]), frustum->origin);
            array_push(&ranks, (DepthRank){glms_vec3_dot(center, frustum->forward), slot});
        }
    }
    array_sort(&ranks, compare_far_first);

    draws->count = 0;
    for (size_t i = 0; i < ranks.count; i++) {
        uint32_t batch = instances->batch_of.items[ranks.items[i].slot];
        if (!draws->count || array_last(draws).batch != batch)
            array_push(draws, (Draw){batch, (uint32_t)list->slots.count});
        array_last(draws).count++;
        array_push(&list->slots, ranks.items[i].slot);
    }
    array_free(&ranks);
}

void draw_list_build(DrawList *list, const InstanceTable *instances, const Library *library,
                     const Frustum *frustum, bool has_layers)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list->layers[layer].count = 0;
    cull(&list->visible, instances, frustum);
    sort_by_batch(list, instances, library, has_layers);
    sort_blended(list, instances, frustum);
}

void draw_list_free(DrawList *list)
{
    array_free(&list->slots);
    array_free(&list->visible);
    array_free(&list->cursors);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        array_free(&list->layers[layer]);
}
