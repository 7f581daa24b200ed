/* field_access.h: reading and setting the value that a field path names. */
#pragma once

#include "edit/history.h"
#include "scene/field_path.h"

/* What keeps `set` from changing the component freely, in a few words. NULL if nothing does. */
const char *component_restriction(Component component);

/* A copy of a component, in `scratch`, as users see it: posed, and with a transform's angles
 * filled in. */
void *component_as_shown(const Scene *scene, Entity entity, Component component, Record *scratch);

/* Refuses an entity that lacks the component or the morph target. The functions below need one that
 * has them. */
bool field_path_check(const Scene *scene, Entity entity, const FieldPath *path, Error *error);

/* Refuses a name for `animation.clip` that the object cannot play, and lists those that it can. */
bool field_path_check_clip(const Scene *scene, Entity entity, Pooled name, Error *error);

float field_path_weight(const Scene *scene, Entity entity, const char *target);
void field_path_get(const Scene *scene, Entity entity, const FieldPath *path, JsonWriter *writer);

/* Sets it, inside an open transaction. An asset or object may be given by name. A NULL `value`
 * gives the default. Other fields follow where they must: far stays beyond near, and a new map's
 * factor does not stay zero. It may become a key; see keying.h. */
bool field_path_set(History *history, Entity entity, const FieldPath *path, const Json *value,
                    Error *error);
