/* overrides.h: the arithmetic of overrides. An object of an instance is its source plus these. */
#pragma once

#include "scene/components.h"

/* `component` is an inherited one, here and below. */
const void *overrides_const_value(const Overrides *overrides, Component component);

/* Overrides `fields` with their values in `value`. */
void overrides_set(Overrides *overrides, Component component, FieldMask fields, const void *value);

/* Forgets all that is said of the component. */
void overrides_clear(Overrides *overrides, Component component);

bool overrides_are_empty(const Overrides *overrides);

/* Lays `upper` over `overrides`, giving the effect of both in turn. */
void overrides_merge(Overrides *overrides, const Overrides *upper);

/* What an instance's root never takes from its prefab: its name, position and rotation. */
FieldMask overrides_own_fields(Component component);

/* Rewrites the inherited components of `target` as those of `source` plus its own overrides. Where
 * `source` is NO_ENTITY, the defaults stand in. */
void overrides_inherit(World *world, Entity target, Entity source);
