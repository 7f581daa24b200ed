#include "ecs/grouping.h"

static void leave(Grouping *grouping, GroupPlace place)
{
    EntityArray *group = &grouping->groups.items[place.group - 1];
    Entity last = array_pop(group);
    group->items[place.position] = last;
    grouping->places.items[entity_index(last)].position = place.position;
    if (!group->count)
        array_free(group);
}

static uint32_t group_for(Grouping *grouping, Id key)
{
    if (!id_map_get(&grouping->group_by_key, key)) {
        array_push(&grouping->groups, (EntityArray){0});
        id_map_put(&grouping->group_by_key, key, (uint32_t)grouping->groups.count);
    }
    return id_map_get(&grouping->group_by_key, key);
}

void grouping_set(Grouping *grouping, Entity entity, Id key)
{
    uint32_t index = entity_index(entity);
    GroupPlace old =
        index < grouping->places.count ? grouping->places.items[index] : (GroupPlace){0};
    GroupPlace place = {key ? group_for(grouping, key) : 0};
    if (place.group == old.group)
        return;
    if (old.group)
        leave(grouping, old);
    if (place.group) {
        EntityArray *group = &grouping->groups.items[place.group - 1];
        place.position = (uint32_t)group->count;
        array_push(group, entity);
    }
    array_extend(&grouping->places, (size_t)index + 1);
    grouping->places.items[index] = place;
}

EntityArray grouping_get(const Grouping *grouping, Id key)
{
    uint32_t group = id_map_get(&grouping->group_by_key, key);
    return group ? grouping->groups.items[group - 1] : (EntityArray){0};
}

void grouping_free(Grouping *grouping)
{
    for (size_t i = 0; i < grouping->groups.count; i++)
        array_free(&grouping->groups.items[i]);
    id_map_free(&grouping->group_by_key);
    array_free(&grouping->groups);
    array_free(&grouping->places);
}
