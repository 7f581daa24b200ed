#include "edit/edit.h"

#include "scene/prefab/overrides.h"

Entity edit_write(History *history, const Record *record)
{
    history_touch(history, record->id);
    return record_write(&history->scene->world, record);
}

void edit_destroy(History *history, Id id)
{
    Record absent;
    absent.id = id;
    absent.components = 0;
    edit_write(history, &absent);
}

static World *touch(History *history, Entity entity)
{
    World *world = &history->scene->world;
    history_touch(history, world_id(world, entity));
    /* An edited material is the user's: it gets a file of its own. */
    if (world_has(world, entity, COMPONENT_MATERIAL))
        world_remove(world, entity, COMPONENT_IMPORTED);
    return world;
}

Overrides edit_overrides_of(const World *world, Entity entity)
{
    const Overrides *overrides = overrides_get(world, entity);
    return overrides ? *overrides : (Overrides){0};
}

void edit_set_overrides(History *history, Entity entity, const Overrides *overrides)
{
    World *world = touch(history, entity);
    if (overrides_are_empty(overrides))
        world_remove(world, entity, COMPONENT_OVERRIDES);
    else
        world_put(world, entity, COMPONENT_OVERRIDES, overrides);
    if (is_object(world, entity))
        overrides_inherit(world, entity, instances_source(world, entity));
}

void edit_set(History *history, Entity entity, Component component, FieldMask fields,
              const void *value)
{
    if (!fields)
        return;
    World *world = touch(history, entity);
    if (component < INHERITED_COMPONENT_COUNT && is_inheriting(world, entity)) {
        Overrides overrides = edit_overrides_of(world, entity);
        overrides_set(&overrides, component, fields, value);
        edit_set_overrides(history, entity, &overrides);
        return;
    }
    Record scratch;
    scratch.components = 0;
    void *updated = record_add(&scratch, component, world_get(world, entity, component));
    fields_copy(component_types[component].fields, fields, updated, value);
    world_put(world, entity, component, updated);
}

void edit_update(History *history, Entity entity, Component component, void *value)
{
    const FieldTable *table = component_types[component].fields;
    fields_clamp(table, value);
    edit_set(history, entity, component,
             fields_differing(table, value, world_get(&history->scene->world, entity, component)),
             value);
}

void edit_add_component(History *history, Entity entity, Component component, const void *value)
{
    ASSERT(OPTIONAL_COMPONENTS & COMPONENT_BIT(component));
    World *world = touch(history, entity);
    const FieldTable *table = component_types[component].fields;
    Record scratch;
    scratch.components = 0;
    value = record_add(&scratch, component, value);
    if (!is_inheriting(world, entity)) {
        world_put(world, entity, component, value);
        return;
    }
    Overrides overrides = edit_overrides_of(world, entity);
    overrides_clear(&overrides, component);
    overrides.added |= COMPONENT_BIT(component);
    overrides_set(&overrides, component, fields_differing(table, value, table->defaults), value);
    edit_set_overrides(history, entity, &overrides);
}

void edit_remove_component(History *history, Entity entity, Component component)
{
    ASSERT(OPTIONAL_COMPONENTS & COMPONENT_BIT(component));
    World *world = touch(history, entity);
    if (!is_inheriting(world, entity)) {
        world_remove(world, entity, component);
        return;
    }
    Overrides overrides = edit_overrides_of(world, entity);
    overrides_clear(&overrides, component);
    if (world_has(world, instances_source(world, entity), component))
        overrides.removed |= COMPONENT_BIT(component);
    edit_set_overrides(history, entity, &overrides);
}
