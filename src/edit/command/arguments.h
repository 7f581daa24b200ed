/* arguments.h: reading a command's arguments, which signature.h has checked. */
#pragma once

#include "edit/command/command.h"

/* Each gives `fallback` if the key is absent. An option is its index, and text lasts for the call.
 */
bool argument_bool(const Call *call, const char *key, bool fallback);
float argument_number(const Call *call, const char *key, float fallback);
int32_t argument_integer(const Call *call, const char *key, int32_t fallback);
Vec3 argument_vec3(const Call *call, const char *key, Vec3 fallback);
int32_t argument_option(const Call *call, const char *key, int32_t fallback);
const char *argument_text(const Call *call, const char *key, const char *fallback);

/* For an ARG_JSON or ARG_VALUE whose type depends on the call. An absent key leaves `value` alone.
 */
bool argument_read(Call *call, Argument argument, void *value);

/* These look up an id or a name, as in lookup.h, and so can fail. Null gives NO_ENTITY or 0, and an
 * absent key leaves `*value` alone. */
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

#define POSE_ARGUMENTS                                                                             \
    {"position", ARG_VEC3}, {"angles", ARG_VEC3}, {"scale", ARG_VEC3},                             \
    {                                                                                              \
        "shear", ARG_VEC3                                                                          \
    }

/* Sets a new object's transform from those that are given. */
bool argument_pose(Call *call, Entity entity);
