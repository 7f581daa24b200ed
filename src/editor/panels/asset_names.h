/* asset_names.h: what the things that id fields refer to are called, and which can be chosen. */
#pragma once

#include "edit/command.h"

/* "mesh", "image" and so on, by FieldReference, and then NULL. */
extern const char *const asset_kinds[];

/* NULL if there is no such thing, or it is not loaded. */
const char *asset_name(const Scene *scene, FieldReference kind, Id id);

/* Writes the `id`, `name` and `group` of all that is loaded of one kind. For objects, that is the
 * cameras: no other kind of object is ever chosen. */
void asset_choices_write(const Scene *scene, FieldReference kind, JsonWriter *writer);
