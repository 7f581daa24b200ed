/* edit.h: the primitives that every change to a document goes through. Each needs an open
 * transaction. World matrices, the tree and other instances follow at the next scene_update. */
#pragma once

#include "edit/history.h"

/* Creates or replaces a whole entity. */
Entity edit_write(History *history, const Record *record);

/* One entity, not its children; edit/objects.h deletes objects properly. */
void edit_destroy(History *history, Id id);

/* Sets `fields` of a component that the entity has, to their values in `value`. On an instance's
 * root or member they become overrides, even where the value is the prefab's. */
void edit_set(History *history, Entity entity, Component component, FieldMask fields,
              const void *value);

/* edit_set for the fields that differ, after clamping `value`. */
void edit_update(History *history, Entity entity, Component component, void *value);

/* For the optional components. A NULL `value` gives the defaults. */
void edit_add_component(History *history, Entity entity, Component component, const void *value);
void edit_remove_component(History *history, Entity entity, Component component);

/* Replaces the overrides of an instance's root or member. */
void edit_set_overrides(History *history, Entity entity, const Overrides *overrides);

/* A copy of an entity's overrides; empty if it has none. */
Overrides edit_overrides_of(const World *world, Entity entity);
