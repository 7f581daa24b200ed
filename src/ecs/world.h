/* world.h: entities, their components, and a list of what changed. README.md explains the idea. */
#pragma once

#include "base/id_map.h"
#include "ecs/sparse_set.h"

enum { WORLD_MAX_COMPONENTS = 64 };

/* What each number means is for the world's user to say. */
typedef unsigned Component;
typedef uint64_t ComponentMask;

#define COMPONENT_BIT(component) ((ComponentMask)1 << (component))

/* Removes the lowest component from a mask that is not empty, and returns it. */
static inline Component components_take(ComponentMask *mask)
{
    Component component = (Component)__builtin_ctzll(*mask);
    *mask &= *mask - 1;
    return component;
}

typedef struct {
    Id id;         /* 0 while nothing lives here */
    Entity entity; /* the one that lives here, or lived here last */
    ComponentMask components;
    ComponentMask changed; /* since world_take_changes */
} EntitySlot;

/* These components of an entity were added, written or removed. It may be dead by now. */
typedef struct {
    Entity entity;
    ComponentMask components;
} Change;

typedef ARRAY(Change) Changes;

typedef struct {
    ARRAY(EntitySlot) slots; /* by entity index; slot 0 stays empty */
    SparseSet sets[WORLD_MAX_COMPONENTS];
    IdMap entity_by_id;
    EntityArray changed;
    EntityArray retired;  /* dead, but systems may not have heard yet */
    EntityArray reusable; /* dead, and their indices are free */
} World;

void world_init(World *world);
void world_free(World *world);

/* Declares a component before its first use. A size of 0 makes a tag. */
void world_define(World *world, Component component, size_t size);

/* `id` must not be in use. */
Entity world_create(World *world, Id id);
void world_destroy(World *world, Entity entity);

/* Creates an entity with copies of those of `components` that `original` has. */
Entity world_clone(World *world, Id id, Entity original, ComponentMask components);

/* Makes room for `count` more entities with these components, to grow once instead of often. */
void world_reserve(World *world, size_t count, ComponentMask components);

static inline size_t world_count(const World *world)
{
    return world->entity_by_id.count;
}

/* NO_ENTITY if nothing has this id. */
static inline Entity world_find(const World *world, Id id)
{
    return id_map_get(&world->entity_by_id, id);
}

/* The readers below accept any number: what is not a live entity has no id and no components. */
static inline const EntitySlot *world_slot(const World *world, Entity entity)
{
    uint32_t index = entity_index(entity);
    bool is_current = index < world->slots.count && world->slots.items[index].entity == entity;
    return &world->slots.items[is_current ? index : 0];
}

static inline Id world_id(const World *world, Entity entity)
{
    return world_slot(world, entity)->id;
}

static inline bool world_is_alive(const World *world, Entity entity)
{
    return world_id(world, entity) != 0;
}

static inline ComponentMask world_components(const World *world, Entity entity)
{
    return world_slot(world, entity)->components;
}

static inline bool world_has(const World *world, Entity entity, Component component)
{
    return world_components(world, entity) & COMPONENT_BIT(component);
}

/* NULL if absent. The pointer lasts until any entity gains or loses this component. */
static inline const void *world_get(const World *world, Entity entity, Component component)
{
    return world_has(world, entity, component) ? sparse_set_value(&world->sets[component], entity)
                                               : NULL;
}

/* Adds or overwrites a component. It is the only way to write one, so no change goes unlisted.
 * `value` must not point into the world. */
void world_put(World *world, Entity entity, Component component, const void *value);

/* Does nothing if the component is absent. */
void world_remove(World *world, Entity entity, Component component);
void world_set_tag(World *world, Entity entity, Component tag, bool is_set);

/* Lists components as changed, though they were not written. */
void world_mark(World *world, Entity entity, ComponentMask components);

/* Appends each entity that changed since the last call, once. */
void world_take_changes(World *world, Changes *changes);

/* Lets dead entities' indices be reused. Call it when every system has seen the changes: until
 * then, tables that systems keep by index still describe the dead. */
void world_recycle(World *world);

/*     for (Query q = world_query(world, COMPONENT_LIGHT); query_next(&q);)
 *         use(q.entity, q.value);
 *
 * The order is arbitrary. The loop may remove the component from the current entity, or destroy
 * it. Entities that gain the component meanwhile are not visited. */
typedef struct {
    Entity entity;
    const void *value;
    const SparseSet *set;
    size_t remaining;
} Query;

static inline Query world_query(const World *world, Component component)
{
    const SparseSet *set = &world->sets[component];
    return (Query){.set = set, .remaining = set->entities.count};
}

static inline bool query_next(Query *query)
{
    /* From the end: a removal then only moves an entry that was already visited. */
    if (query->remaining == 0)
        return false;
    query->remaining--;
    query->entity = query->set->entities.items[query->remaining];
    query->value = query->set->values + query->remaining * query->set->value_size;
    return true;
}
