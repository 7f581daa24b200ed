#include "scene/meshes/simplifications.h"

#include "scene/meshes/mesh_cache.h"

/* Past this, the earlier answers go. Their meshes are still in the cache. */
enum { MOST_KEPT_SIZE = 256 << 20 };

Id simplification_key(const Library *library, const Mesh *mesh, float share)
{
    if (!mesh || share <= 0 || share >= 1)
        return 0;
    Id key = id_derive_bytes(mesh->id, &share, sizeof share);
    for (uint32_t i = 0; i < mesh->part_count; i++)
        key = id_derive(key, library->geometries.items[mesh->parts[i].geometry.index].revision);
    return key | 1;
}

const uint32_t *simplifications_find(Simplifications *all, Id key, Entity entity)
{
    if (!id_map_get(&all->number_by_key, key)) {
        array_push(&all->answers, (U32Array){0});
        id_map_put(&all->number_by_key, key, (uint32_t)all->answers.count);
        array_push(&all->wanted, (WantedSimplification){key, entity});
        all->awaited_count++;
    }
    return all->answers.items[id_map_get(&all->number_by_key, key) - 1].items;
}

static void drop_answers(Simplifications *all)
{
    IdMap awaited = {0};
    for (size_t i = 0; i < all->number_by_key.capacity; i++) {
        IdMapSlot slot = all->number_by_key.slots[i];
        if (slot.value && all->answers.items[slot.value - 1].items)
            array_free(&all->answers.items[slot.value - 1]);
        else if (slot.value)
            id_map_put(&awaited, slot.key, slot.value);
    }
    id_map_free(&all->number_by_key);
    all->number_by_key = awaited;
    all->size = 0;
}

void simplifications_supply(Simplifications *all, Id key, Bytes indices)
{
    if (all->awaited_count == 1 && all->size > MOST_KEPT_SIZE)
        drop_answers(all);
    U32Array *answer = &all->answers.items[id_map_get(&all->number_by_key, key) - 1];
    array_extend(answer, indices.size / sizeof(uint32_t));
    if (answer->count)
        memcpy(answer->items, indices.data, answer->count * sizeof(uint32_t));
    all->size += indices.size;
    all->awaited_count--;
}

void simplifications_forget(Simplifications *all, Id key)
{
    id_map_remove(&all->number_by_key, key);
    all->awaited_count--;
}

void simplifications_free(Simplifications *all)
{
    for (size_t i = 0; i < all->answers.count; i++)
        array_free(&all->answers.items[i]);
    array_free(&all->answers);
    id_map_free(&all->number_by_key);
    array_free(&all->wanted);
}
