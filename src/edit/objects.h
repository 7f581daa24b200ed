/* objects.h: making, moving and deleting objects, inside an open transaction. */
#pragma once

#include "edit/edit.h"
#include "edit/placement.h"

/* An empty object at its parent's origin. */
Entity objects_create(History *history, Pooled name, Placement *placement);

/* Sets the parts of the transform that differ from `pose`. */
void objects_set_pose(History *history, Entity entity, Pose pose);

/* pose_under, for a parent in the scene. */
bool objects_pose_under(const Scene *scene, Entity parent, Mat4 world_from_local, Pose previous,
                        Pose *pose);

/* Moves and turns an object, so that a camera or light on it has the view `world_from_view`. Its
 * scale and shear stay. Under a flat parent nothing happens. */
void objects_aim(History *history, Entity entity, Mat4 world_from_view);

/* Refuses a parent that a scale of zero has flattened, and names the object with that scale. */
bool objects_check_not_flat(const Scene *scene, Entity parent, Error *error);

/* The functions below take lists from keep_topmost, and an up-to-date scene. */

/* With their descendants. A member is switched off instead. */
bool objects_delete(History *history, const EntityArray *entities, Error *error);

/* Appends a copy of each, in the same place and next to it in the tree. */
bool objects_duplicate(History *history, const EntityArray *entities, EntityArray *copies,
                       Error *error);

/* Moves them under `parent`, before its child `before` or else last, keeping their world poses.
 * Moving a member unpacks its instance. */
bool objects_reparent(History *history, const EntityArray *entities, Entity parent, Entity before,
                      Error *error);

/* Puts them under a new empty object at their centre, which it returns; NO_ENTITY on failure. */
Entity objects_group(History *history, const EntityArray *entities, const char *name, Error *error);

/* Refuses the root of the prefab being edited, which cannot be deleted, moved or copied. */
bool objects_check_movable(const Scene *scene, const EntityArray *entities, Error *error);

/* Refuses if the scene with `more` further objects would be past its limit. */
bool objects_check_room(const Scene *scene, uint64_t more, Error *error);
