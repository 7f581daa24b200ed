#include "scene/tags.h"

void tags_free(Tags *tags)
{
    for (Tag tag = 0; tag < TAG_COUNT; tag++)
        id_map_free(&tags->ids[tag]);
}

static void copy_to_entity(const Tags *tags, World *world, Entity entity)
{
    if (!is_object(world, entity))
        return;
    Id id = world_id(world, entity);
    world_set_tag(world, entity, COMPONENT_HIDDEN,
                  id_map_get(&tags->ids[TAG_HIDDEN], id) ||
                      id_map_get(&tags->ids[TAG_ISOLATED], id));
    world_set_tag(world, entity, COMPONENT_LOCKED, id_map_get(&tags->ids[TAG_LOCKED], id));
}

void tags_set(Tags *tags, World *world, Id id, Tag tag, bool is_set)
{
    if ((id_map_get(&tags->ids[tag], id) != 0) == is_set)
        return;
    if (is_set)
        id_map_put(&tags->ids[tag], id, 1);
    else
        id_map_remove(&tags->ids[tag], id);
    tags->revision++;
    copy_to_entity(tags, world, world_find(world, id));
}

void tags_clear(Tags *tags, World *world, Tag tag)
{
    IdArray ids = {0};
    tags_list(tags, tag, &ids);
    id_map_free(&tags->ids[tag]);
    tags->revision += ids.count > 0;
    for (size_t i = 0; i < ids.count; i++)
        copy_to_entity(tags, world, world_find(world, ids.items[i]));
    array_free(&ids);
}

bool tags_any(const Tags *tags)
{
    return tags->ids[TAG_HIDDEN].count || tags->ids[TAG_LOCKED].count ||
           tags->ids[TAG_ISOLATED].count;
}

void tags_list(const Tags *tags, Tag tag, IdArray *ids)
{
    const IdMap *set = &tags->ids[tag];
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i].value)
            array_push(ids, set->slots[i].key);
}

void tags_update(const Tags *tags, World *world, Changes *changes)
{
    if (!tags_any(tags))
        return;
    /* An object that has just appeared has a new transform. */
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].components & COMPONENT_BIT(COMPONENT_TRANSFORM))
            copy_to_entity(tags, world, changes->items[i].entity);
    world_take_changes(world, changes);
}
