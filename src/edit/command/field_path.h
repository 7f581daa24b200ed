/* field_path.h: the dotted names by which commands address a value, such as "name",
 * "transform.position.y" or "material.base_color_map.image". */
#pragma once

#include "edit/history.h"

typedef struct {
    Component component;
    FieldMask rows; /* of the component's table that the path lies in; what an override covers */
    Field leaf;     /* the value named, with its offset counted from the start of the component */
    bool is_angles; /* it lies in transform.angles */
} FieldPath;

/* A component's key alone names all of it, as a group. */
bool field_path_parse(const char *text, FieldPath *path, Error *error);

/* What keeps `set` from changing the component freely, in a few words. NULL if nothing does. */
const char *component_restriction(Component component);

/* A copy of a component, in `scratch`, as users see it: a transform has its angles filled in. */
void *component_as_shown(const Scene *scene, Entity entity, Component component, Record *scratch);

/* Writes the value in an entity that has the component. */
void field_path_get(const Scene *scene, Entity entity, const FieldPath *path, JsonWriter *writer);

/* Sets it, inside an open transaction. An asset or object may be given by name. A NULL `value`
 * gives the default. Other fields follow where they must: far stays beyond near, and a new map's
 * factor does not stay zero. */
bool field_path_set(History *history, Entity entity, const FieldPath *path, const Json *value,
                    Error *error);
