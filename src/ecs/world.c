#include "ecs/world.h"

void world_init(World *world)
{
    *world = (World){0};
    array_extend(&world->slots, 1);
}

void world_free(World *world)
{
    for (Component component = 0; component < WORLD_MAX_COMPONENTS; component++)
        sparse_set_free(&world->sets[component]);
    array_free(&world->slots);
    id_map_free(&world->entity_by_id);
    array_free(&world->changed);
    array_free(&world->retired);
    array_free(&world->reusable);
}

void world_define(World *world, Component component, size_t size)
{
    ASSERT(component < WORLD_MAX_COMPONENTS);
    world->sets[component].value_size = size;
}

static inline EntitySlot *live_slot(World *world, Entity entity)
{
    ASSERT(world_is_alive(world, entity));
    return &world->slots.items[entity_index(entity)];
}

Entity world_create(World *world, Id id)
{
    ASSERT(id && !world_find(world, id));
    Entity entity;
    if (world->reusable.count) {
        entity = entity_successor(array_pop(&world->reusable));
    } else {
        ASSERT(world->slots.count < ENTITY_INDEX_LIMIT);
        entity = (Entity)world->slots.count;
        array_push(&world->slots, (EntitySlot){0});
    }
    world->slots.items[entity_index(entity)] = (EntitySlot){.id = id, .entity = entity};
    id_map_put(&world->entity_by_id, id, entity);
    return entity;
}

void world_destroy(World *world, Entity entity)
{
    EntitySlot *slot = live_slot(world, entity);
    for (ComponentMask rest = slot->components; rest;)
        world_remove(world, entity, components_take(&rest));
    id_map_remove(&world->entity_by_id, slot->id);
    slot->id = 0;
    array_push(&world->retired, entity);
}

static inline void mark_slot(World *world, EntitySlot *slot, ComponentMask components)
{
    if (components && !slot->changed)
        array_push(&world->changed, slot->entity);
    slot->changed |= components;
}

Entity world_clone(World *world, Id id, Entity original, ComponentMask components)
{
    Entity entity = world_create(world, id);
    EntitySlot *slot = live_slot(world, entity);
    slot->components = components & world_components(world, original);
    mark_slot(world, slot, slot->components);
    for (ComponentMask rest = slot->components; rest;) {
        SparseSet *set = &world->sets[components_take(&rest)];
        void *value = sparse_set_insert(set, entity);
        memory_copy_few(value, sparse_set_value(set, original), set->value_size);
    }
    return entity;
}

void world_reserve(World *world, size_t count, ComponentMask components)
{
    size_t index_limit = world->slots.count + count - MIN(count, world->reusable.count);
    array_reserve(&world->slots, index_limit);
    id_map_reserve(&world->entity_by_id, world_count(world) + count);
    while (components) {
        SparseSet *set = &world->sets[components_take(&components)];
        sparse_set_reserve(set, set->entities.count + count, index_limit);
    }
}

void world_mark(World *world, Entity entity, ComponentMask components)
{
    mark_slot(world, live_slot(world, entity), components);
}

void world_put(World *world, Entity entity, Component component, const void *value)
{
    EntitySlot *slot = live_slot(world, entity);
    SparseSet *set = &world->sets[component];
    void *stored = slot->components & COMPONENT_BIT(component) ? sparse_set_value(set, entity)
                                                               : sparse_set_insert(set, entity);
    memory_copy_few(stored, value, set->value_size);
    slot->components |= COMPONENT_BIT(component);
    mark_slot(world, slot, COMPONENT_BIT(component));
}

void world_remove(World *world, Entity entity, Component component)
{
    if (!world_has(world, entity, component))
        return;
    sparse_set_remove(&world->sets[component], entity);
    live_slot(world, entity)->components &= ~COMPONENT_BIT(component);
    world_mark(world, entity, COMPONENT_BIT(component));
}

void world_set_tag(World *world, Entity entity, Component tag, bool is_set)
{
    ASSERT(world->sets[tag].value_size == 0);
    if (!is_set)
        world_remove(world, entity, tag);
    else if (!world_has(world, entity, tag))
        world_put(world, entity, tag, "");
}

void world_take_changes(World *world, Changes *changes)
{
    array_reserve(changes, changes->count + world->changed.count);
    for (size_t i = 0; i < world->changed.count; i++) {
        EntitySlot *slot = &world->slots.items[entity_index(world->changed.items[i])];
        array_push(changes, (Change){slot->entity, slot->changed});
        slot->changed = 0;
    }
    world->changed.count = 0;
}

void world_recycle(World *world)
{
    ASSERT(world->changed.count == 0);
    for (size_t i = 0; i < world->retired.count; i++)
        array_push(&world->reusable, world->retired.items[i]);
    world->retired.count = 0;
}
