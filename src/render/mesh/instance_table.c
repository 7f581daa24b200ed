#include "render/mesh/instance_table.h"

_Static_assert(BATCH_DEFORMED < 1 << 8, "a batch's key has eight bits for flags");

/* It identifies a batch, and sorts batches so that GL's state changes seldom. */
static uint64_t batch_key(Batch batch)
{
    uint64_t is_last = (batch.flags & RENDERABLE_UNPICKABLE) != 0;
    return is_last << 63 | (uint64_t)batch.material.index << 40 | (uint64_t)batch.flags << 32 |
           batch.geometry.index;
}

static uint32_t find_batch(InstanceTable *instances, const Library *library,
                           const Renderable *renderable)
{
    if (!renderable->geometry.index)
        return 0;
    Batch batch = {renderable->geometry, renderable->material, renderable->flags,
                   library->geometries.items[renderable->geometry.index].revision};
    if (mat4_determinant3(renderable->world_from_local) < 0)
        batch.flags |= BATCH_MIRRORED;
    if (renderable->pose)
        batch.flags |= BATCH_DEFORMED;

    uint64_t key = batch_key(batch);
    uint32_t index = id_map_get(&instances->batch_by_key, key);
    if (!index) {
        index = (uint32_t)instances->batches.count;
        array_push(&instances->batches, batch);
        array_push(&instances->draw_order, (BatchRank){key, index});
        id_map_put(&instances->batch_by_key, key, index);
    }
    return index;
}

/* Never 0, which a new slot has. */
static uint32_t hash_caster(const Renderable *renderable, uint32_t geometry_revision,
                            uint32_t pose_revision)
{
    uint64_t words[8];
    memcpy(words, &renderable->world_from_local, sizeof words);
    uint64_t hash = (uint64_t)renderable->material.index << 32 | geometry_revision;
    hash += (uint64_t)(renderable->flags & RENDERABLE_SHADOWLESS) << 56;
    if (renderable->pose)
        hash = id_scramble(hash) + pose_revision;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = id_scramble(hash ^ words[i]);
    return (uint32_t)hash | 1;
}

/* When the list is full, its last box grows. */
static void disturb(InstanceTable *instances, Box box)
{
    Box *last = &instances->disturbed[MAX_DISTURBED_BOXES - 1];
    if (instances->disturbed_count == MAX_DISTURBED_BOXES)
        *last = box_union(*last, box);
    else if (!box_is_empty(box))
        instances->disturbed[instances->disturbed_count++] = box;
}

static Box box_in_world(const Frame *frame, const Renderable *renderable)
{
    if (!library_geometry(frame->library, renderable->geometry)->index_count)
        return BOX_EMPTY;
    Box box = renderable_bounds(frame, renderable);
    Vec3 size = box_size(box);
    return isfinite(size.x + size.y + size.z) ? box : BOX_EMPTY;
}

static void update_slot(InstanceTable *instances, const Frame *frame, size_t slot)
{
    const Renderable *renderable = &frame->renderables.items[slot];
    const GeometryAsset *geometry = &frame->library->geometries.items[renderable->geometry.index];
    instances->batch_of.items[slot] = find_batch(instances, frame->library, renderable);
    instances->groups.items[slot / GROUP_SIZE].has_changed = true;

    uint32_t hash = hash_caster(renderable, geometry->revision, frame->pose_revision);
    if (hash == instances->hash_of.items[slot])
        return;
    if (instances->hash_of.items[slot])
        disturb(instances, instances->box_of.items[slot]);
    instances->hash_of.items[slot] = hash;
    instances->box_of.items[slot] = box_in_world(frame, renderable);
    disturb(instances, instances->box_of.items[slot]);
}

static void update_bounds(InstanceTable *instances)
{
    instances->bounds = BOX_EMPTY;
    for (size_t i = 0; i < instances->groups.count; i++) {
        InstanceGroup *group = &instances->groups.items[i];
        if (group->has_changed) {
            group->box = BOX_EMPTY;
            size_t end = MIN((i + 1) * GROUP_SIZE, instances->box_of.count);
            for (size_t slot = i * GROUP_SIZE; slot < end; slot++)
                group->box = box_union(group->box, instances->box_of.items[slot]);
        }
        instances->bounds = box_union(instances->bounds, group->box);
    }
}

static int compare_ranks(const void *a, const void *b)
{
    return id_compare(&((const BatchRank *)a)->key, &((const BatchRank *)b)->key);
}

/* An edit adds a batch or two, and inserting those beats sorting thousands again. */
static void sort_batches(InstanceTable *instances, size_t sorted_count)
{
    BatchRank *ranks = instances->draw_order.items;
    if (instances->draw_order.count - sorted_count > 16) {
        array_sort(&instances->draw_order, compare_ranks);
        return;
    }
    for (size_t next = sorted_count; next < instances->draw_order.count; next++) {
        BatchRank rank = ranks[next];
        size_t i = next;
        for (; i > 0 && ranks[i - 1].key > rank.key; i--)
            ranks[i] = ranks[i - 1];
        ranks[i] = rank;
    }
}

static bool has_geometry_changed(const InstanceTable *instances, const Library *library)
{
    if (instances->library_revision == library->revision)
        return false;
    for (size_t i = 1; i < instances->batches.count; i++) {
        const Batch *batch = &instances->batches.items[i];
        if (batch->geometry_revision != library->geometries.items[batch->geometry.index].revision)
            return true;
    }
    return false;
}

/* Batches are never removed one by one, so starting again also clears out the empty ones. */
static bool must_start_again(const InstanceTable *instances, const Frame *frame)
{
    return !instances->batches.count || instances->source != frame->renderables.items ||
           frame->revision - instances->frame_revision > frame->changed_slots.count ||
           frame->renderables.count < instances->batch_of.count ||
           instances->batches.count > 2 * frame->renderables.count + 64 ||
           has_geometry_changed(instances, frame->library);
}

static void forget_batches(InstanceTable *instances)
{
    id_map_free(&instances->batch_by_key);
    instances->batches.count = instances->draw_order.count = 0;
    array_push(&instances->batches, (Batch){0});
}

static void resize(InstanceTable *instances, size_t slot_count)
{
    for (size_t slot = slot_count; slot < instances->box_of.count; slot++)
        disturb(instances, instances->box_of.items[slot]);
    size_t group_count = (slot_count + GROUP_SIZE - 1) / GROUP_SIZE;
    array_extend(&instances->batch_of, slot_count);
    array_extend(&instances->hash_of, slot_count);
    array_extend(&instances->box_of, slot_count);
    array_extend(&instances->groups, group_count);
    instances->batch_of.count = instances->hash_of.count = instances->box_of.count = slot_count;
    instances->groups.count = group_count;
}

void instance_table_update(InstanceTable *instances, const Frame *frame)
{
    bool starts_again = must_start_again(instances, frame);
    size_t change_count =
        starts_again ? frame->renderables.count : frame->revision - instances->frame_revision;
    if (starts_again)
        forget_batches(instances);
    instances->disturbed_count = 0;
    resize(instances, frame->renderables.count);
    for (size_t i = 0; i < instances->groups.count; i++)
        instances->groups.items[i].has_changed = false;

    size_t sorted_count = instances->draw_order.count;
    const U32Array *changes = &frame->changed_slots;
    for (size_t i = 0; i < change_count; i++)
        update_slot(instances, frame,
                    starts_again ? i : changes->items[changes->count - change_count + i]);
    sort_batches(instances, sorted_count);
    if (starts_again || change_count)
        update_bounds(instances);

    instances->source = frame->renderables.items;
    instances->frame_revision = frame->revision;
    instances->library_revision = frame->library->revision;
}

void instance_table_free(InstanceTable *instances)
{
    array_free(&instances->batch_of);
    array_free(&instances->hash_of);
    array_free(&instances->box_of);
    array_free(&instances->groups);
    array_free(&instances->batches);
    array_free(&instances->draw_order);
    id_map_free(&instances->batch_by_key);
}
