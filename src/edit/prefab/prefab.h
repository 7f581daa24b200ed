/* prefab.h: making, placing and unpacking prefabs, inside an open transaction. No object changes
 * its id in any of them. Each leaves the scene up to date, except prefab_place. */
#pragma once

#include "edit/placement.h"

/* Makes a prefab of `root` and its descendants, and `root` its first instance. If `root` is an
 * instance already, the new prefab is a variant of that one. Returns the prefab, or 0. */
Id prefab_create(History *history, Entity root, const char *name, Error *error);

/* Gives the root of a prefab the scale and shear that `copy`, a copy of that root, has in the
 * world. The copy overrides both, so that it stays as it is. See objects_offsets_stretch. */
void prefab_take_shape(History *history, Entity prefab_root, Entity copy);

/* A new instance at its parent's origin. With a NULL `name` it is called after the prefab. Its
 * members appear at the next scene_update. */
Entity prefab_place(History *history, Id prefab, const char *name, Placement *placement);

/* Turns an instance's members into objects of their own. Nested instances stay instances. */
bool prefab_unpack(History *history, Entity root, Error *error);

/* Unpacks every instance at or below `root`, at every level. */
bool prefab_unpack_completely(History *history, Entity root, Error *error);

/* Unpacks just enough that `entity` is no longer a member. */
bool prefab_free_member(History *history, Entity entity, Error *error);

/* Moves copied records into `prefab`, their roots under its object `parent`. The originals become
 * members of the instance `owner`, in which the object `head` is the copy of the prefab's root. */
void prefab_absorb(History *history, const RecordList *records, Id prefab, Id owner, Id head,
                   Id parent);
