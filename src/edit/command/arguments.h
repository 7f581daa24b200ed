/* arguments.h: reading a command's arguments. Each function leaves `*value` alone when the key is
 * absent, so the caller presets its default, and fails with a message that names the key. */
#pragma once

#include "edit/command/command.h"

bool argument_bool(Call *call, const char *key, bool *value);
bool argument_number(Call *call, const char *key, float min, float max, float *value);
bool argument_integer(Call *call, const char *key, int32_t min, int32_t max, int32_t *value);
bool argument_vec3(Call *call, const char *key, Vec3 *value);

/* No longer than a name may be. It lasts for the call. */
bool argument_text(Call *call, const char *key, const char **value);

/* An index into `options`, a list that ends with NULL. */
bool argument_option(Call *call, const char *key, const char *const *options, int32_t *value);

/* By id or name, as in lookup.h. Null gives NO_ENTITY or 0. */
bool argument_object(Call *call, const char *key, Entity *value);
bool argument_asset(Call *call, const char *key, FieldReference kind, Id *value);

/* The id that the argument spells out, whatever has it; 0 if it is absent or anything else. */
Id argument_as_id(const Call *call, const char *key);

/* The objects that "target" names, each once; without that key, the selection, which must then
 * hold something. The array lives in the call's arena: it may shrink, but not grow or be freed.
 * An edit's targets leave out what it must spare (see protection.h), and name its undo step. */
bool argument_targets(Call *call, EntityArray *targets);

/* The same after keep_topmost. */
bool argument_topmost_targets(Call *call, EntityArray *targets);

/* The same, for objects that are to stand side by side in the tree. Named ones keep the order they
 * are given in, and the selection takes the tree's, however it was clicked together. */
bool argument_ordered_targets(Call *call, EntityArray *targets);

/* The topmost targets of an edit that deletes them. What holds a spared object stays too, and
 * gives its other descendants instead. */
bool argument_deletable_targets(Call *call, EntityArray *targets);

/* The topmost targets with no spared object below them. */
bool argument_whole_targets(Call *call, EntityArray *targets);

/* Exactly one. */
bool argument_target(Call *call, Entity *target);

/* A list like those of argument_targets, of this one entity. */
EntityArray single_target(Call *call, Entity entity);

/* Writes ids as the result: one id if "target" named one object or was absent with one selected,
 * and otherwise a list. */
void result_ids(Call *call, const EntityArray *entities);

/* Sets a new object's transform from "position", "angles" and "scale", where they are given. */
bool argument_pose(Call *call, Entity entity);
