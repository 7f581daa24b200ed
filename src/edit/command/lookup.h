/* lookup.h: from what a user typed to the thing meant. Each takes an id or a name, and says in
 * `error` when nothing, or more than one thing, has that name. */
#pragma once

#include "scene/scene.h"

/* An object on the stage. It also takes the end of a path of names, such as "Seat/Leg". Where
 * several match, one whose whole path from the top level matches wins. */
Entity lookup_object(const Scene *scene, const char *text, Error *error);

/* A mesh, material, image or prefab; a model counts as a prefab. An id is taken on trust only for
 * meshes and images, whose files may not be loaded yet. Returns 0 on failure. */
Id lookup_asset(const Scene *scene, FieldReference kind, const char *text, Error *error);

/* Like name_index_distinct, among the materials or the prefabs. It lives in the scene's pool. */
Pooled lookup_distinct_asset_name(Scene *scene, FieldReference kind, const char *wanted);
