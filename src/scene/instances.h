/* instances.h: keeps every instance a copy of its prefab.
 *
 * A prefab's objects are ordinary entities whose Home is the prefab. An instance's root copies the
 * prefab's root, and it has one member for each other object. Nested instances are expanded inside
 * the prefab too, so an instance simply copies everything in its prefab, and a change flows
 * outwards one level of nesting at a time.
 *
 * None of this is an edit: members are derived, and only their overrides are ever recorded. */
#pragma once

#include "scene/prefab_graph.h"

typedef struct {
    size_t blocked_count; /* instances left unexpanded, for a cycle or for their size */
    Error reason;         /* for one of them */
} Instances;

/* Takes the world's changes, follows them, and appends them and their effects to `changes`. */
void instances_update(Instances *instances, World *world, Pool *pool, Changes *changes);

/* The id of the member at `path` in the instance `owner`. */
Id id_along_path(Id owner, IdList path);

/* The path that a prefab's object has in instances of that prefab. It is empty for the root. */
Pooled instances_path_of(const World *world, Pool *pool, Entity prefab_object);

/* The prefab's object that `entity` copies, or NO_ENTITY. */
Entity instances_source(const World *world, Entity entity);

/* The root of the instance that `entity` is the root or a member of, or NO_ENTITY. */
Entity instances_owner(const World *world, Entity entity);
