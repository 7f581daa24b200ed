/* objects.h: making, posing and deleting objects, inside an open transaction. */
#pragma once

#include "edit/edit.h"
#include "edit/placement.h"

/* An empty object at its parent's origin. */
Entity objects_create(History *history, Pooled name, Placement *placement);

/* Both set the parts of the transform that differ from `pose`. The first sets the pose at rest, and
 * takes the object's keys along. The second sets what is shown, and so may make keys. */
void objects_set_pose(History *history, Entity entity, Pose pose);
void objects_move(History *history, Entity entity, Pose pose);

/* Its world matrix, but for what clips do to the object itself. */
Mat4 objects_rest_matrix(const Scene *scene, Entity entity);

/* pose_under, for a parent in the scene. */
bool objects_pose_under(const Scene *scene, Entity parent, Mat4 world_from_local, Pose previous,
                        Pose *pose);

/* An object's pose in the world, with its own choice of mirrored axes. */
Pose objects_world_pose(const Scene *scene, Entity entity);

/* Whether it has shear under an unevenly scaled parent. Its scale and shear are then no shape of
 * its own, but undo that parent's stretch, and would deform anything elsewhere. */
bool objects_offsets_stretch(const Scene *scene, Entity entity);

/* Moves and turns an object, so that a camera or light on it has the view `world_from_view`. Its
 * scale and shear stay. Under a flat parent nothing happens. */
void objects_aim(History *history, Entity entity, Mat4 world_from_view);

/* Refuses a parent that a scale of zero has flattened, and names the object with that scale. */
bool objects_check_not_flat(const Scene *scene, Entity parent, Error *error);

/* The functions below take lists from keep_topmost, and an up-to-date scene. */

/* With their descendants and keys. A member is switched off instead. */
bool objects_delete(History *history, const EntityArray *entities, Error *error);

/* Appends a copy of each, in the same place and next to it in the tree. */
bool objects_duplicate(History *history, const EntityArray *entities, EntityArray *copies,
                       Error *error);

/* Refuses the root of the prefab being edited, which cannot be deleted, moved or copied. */
bool objects_check_movable(const Scene *scene, const EntityArray *entities, Error *error);

/* Refuses if the scene with `more` further objects would be past its limit. */
bool objects_check_room(const Scene *scene, uint64_t more, Error *error);
