/* asset_names.h: what the things that id fields refer to are called, and which can be chosen. */
#pragma once

#include "edit/command/command.h"

/* "mesh", "image" and so on, by FieldReference, and then NULL. */
extern const char *const asset_kinds[];

/* NULL if there is no such thing, or it is not loaded. */
const char *asset_name(const Scene *scene, FieldReference kind, Id id);

/* The name, or for a missing asset the like of "oak.png (missing)". NULL if no name is known. */
const char *asset_text(const Scene *scene, FieldReference kind, Id id, Arena *arena);

/* Writes the `id`, `name` and `group` of all that is loaded of one kind. For objects, that is the
 * cameras: no other kind of object is ever chosen. */
void asset_choices_write(const Scene *scene, FieldReference kind, JsonWriter *writer);
