#include "scene/prefab/orphans.h"

#include "scene/prefab/instances.h"
#include "scene/prefab/overrides.h"

/* The members that added objects hang from. */
static IdMap find_anchors(const World *world)
{
    IdMap anchors = {0};
    for (Query q = world_query(world, COMPONENT_PARENT); query_next(&q);) {
        Id parent = ((const Parent *)q.value)->id;
        if (parent && !is_member(world, q.entity))
            id_map_put(&anchors, parent, 1);
    }
    return anchors;
}

static void make_orphan(World *world, Entity entity)
{
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        world_remove(world, entity, component);
    world_remove(world, entity, COMPONENT_PARENT);
    world_remove(world, entity, COMPONENT_INSTANCE);
    world_set_tag(world, entity, COMPONENT_ORPHAN, true);
}

static void judge(World *world, Entity entity, EntityArray *sourceless)
{
    if (!is_member(world, entity))
        return;
    if (!instances_owner(world, entity))
        world_destroy(world, entity);
    else if (!instances_source(world, entity))
        array_push(sourceless, entity);
}

static void settle(World *world, EntityArray *sourceless)
{
    IdMap anchors = sourceless->count ? find_anchors(world) : (IdMap){0};
    for (size_t i = 0; i < sourceless->count; i++) {
        Entity entity = sourceless->items[i];
        if (overrides_get(world, entity) || world_has(world, entity, COMPONENT_UNKNOWN_KEYS) ||
            id_map_get(&anchors, world_id(world, entity)))
            make_orphan(world, entity);
        else if (world_is_alive(world, entity))
            world_destroy(world, entity);
    }
    id_map_free(&anchors);
    array_free(sourceless);
}

void orphans_sweep_suspects(World *world, const EntityArray *suspects)
{
    EntityArray sourceless = {0};
    for (size_t i = 0; i < suspects->count; i++)
        judge(world, suspects->items[i], &sourceless);
    for (Query q = world_query(world, COMPONENT_ORPHAN); query_next(&q);)
        if (is_member(world, q.entity) && !instances_owner(world, q.entity))
            world_destroy(world, q.entity);
    settle(world, &sourceless);
}

void orphans_sweep_all(World *world)
{
    EntityArray sourceless = {0};
    for (Query q = world_query(world, COMPONENT_MEMBER); query_next(&q);)
        judge(world, q.entity, &sourceless);
    settle(world, &sourceless);
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
        if (!is_member(world, q.entity) && !instances_source(world, q.entity))
            overrides_inherit(world, q.entity, NO_ENTITY);
}
