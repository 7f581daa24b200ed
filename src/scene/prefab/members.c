#include "scene/prefab/members.h"

#include "scene/prefab/instances.h"
#include "scene/prefab/overrides.h"

static void put_if_different(World *world, Entity entity, Component component, const void *value)
{
    const void *current = world_get(world, entity, component);
    if (!current || fields_differing(component_types[component].fields, current, value))
        world_put(world, entity, component, value);
}

Entity members_claimant(const World *world, Entity entity)
{
    if (!is_member(world, entity))
        return entity;
    return instances_source(world, entity) ? instances_owner(world, entity) : NO_ENTITY;
}

static bool is_shadowed(const World *world, IdMap *shadows, Entity owner, Entity holder)
{
    Entity claimant = members_claimant(world, holder);
    if (!claimant || claimant == owner)
        return false;
    id_map_put(shadows, world_id(world, holder), claimant);
    return true;
}

static Id id_of_copy(const World *world, Entity owner, Entity source)
{
    return id_in_copy(world_id(world, source), home_of(world, source), world_id(world, owner));
}

static void refresh_member(World *world, Entity entity, Entity source)
{
    const PrefabInstance *nested = instance_get(world, source);
    if (nested)
        put_if_different(world, entity, COMPONENT_INSTANCE, &(PrefabInstance){nested->prefab});
    else
        world_remove(world, entity, COMPONENT_INSTANCE);
    world_set_tag(world, entity, COMPONENT_ORPHAN, false);
    overrides_inherit(world, entity, source);
}

void members_copy(World *world, IdMap *shadows, Entity owner, Entity source)
{
    Id prefab = home_of(world, source);
    Id owner_id = world_id(world, owner);
    Id id = id_of_copy(world, owner, source);
    Entity entity = world_find(world, id);
    if (entity == owner)
        overrides_inherit(world, owner, source);
    if (entity == owner || id == 0 || is_shadowed(world, shadows, owner, entity))
        return;

    /* A new member has no overrides, so it is its source, byte for byte. */
    if (entity)
        refresh_member(world, entity, source);
    else
        entity = world_clone(world, id, source,
                             INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_INSTANCE));

    put_if_different(world, entity, COMPONENT_MEMBER, &(Member){owner_id});
    if (home_of(world, entity) != home_of(world, owner))
        world_put(world, entity, COMPONENT_HOME, &(Home){home_of(world, owner)});
    Parent parent = *parent_get(world, source);
    parent.id = id_in_copy(parent.id ? parent.id : prefab, prefab, owner_id);
    put_if_different(world, entity, COMPONENT_PARENT, &parent);
}

void members_copy_all(World *world, IdMap *shadows, Entity owner, EntityArray sources)
{
    for (size_t first = 0; first < sources.count; first += ID_MAP_PREFETCH_COUNT) {
        Id ids[ID_MAP_PREFETCH_COUNT];
        size_t count = MIN(sources.count - first, COUNT_OF(ids));
        for (size_t i = 0; i < count; i++)
            ids[i] = id_of_copy(world, owner, sources.items[first + i]);
        id_map_prefetch(&world->entity_by_id, ids, count);
        for (size_t i = first; i < first + count; i++)
            if (is_object(world, sources.items[i]))
                members_copy(world, shadows, owner, sources.items[i]);
    }
}

Entity instances_owner(const World *world, Entity entity)
{
    const Member *member = member_get(world, entity);
    Entity owner = member ? world_find(world, member->owner) : entity;
    return is_instance_root(world, owner) ? owner : NO_ENTITY;
}

Entity instances_source(const World *world, Entity entity)
{
    Entity owner = instances_owner(world, entity);
    if (!owner)
        return NO_ENTITY;
    Id prefab = instance_get(world, owner)->prefab;
    Entity source =
        world_find(world, id_in_copy(world_id(world, entity), world_id(world, owner), prefab));
    return prefab && is_object(world, source) && home_of(world, source) == prefab ? source
                                                                                  : NO_ENTITY;
}
