/* held_poses.h: keeps members in place while their prefab's tree is rearranged.
 *
 * An override of a transform is relative to the member's parent. When the prefab gives that object
 * another parent, the same numbers would put the member somewhere else. */
#pragma once

#include "edit/history.h"

typedef struct {
    uint32_t depth; /* of nesting, from the object that moves */
    Entity member;
    Mat4 world_from_local;
} HeldPose;

typedef ARRAY(HeldPose) HeldPoses;

/* Notes where the members stand that copy one of `moving` and override its transform. */
HeldPoses held_poses_note(const Scene *scene, const EntityArray *moving);

/* Puts them back there, inside the open transaction, and frees the list. */
void held_poses_restore(History *history, HeldPoses *held);
