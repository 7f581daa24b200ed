/* rig.h: what deforms a mesh of the library.
 *
 * Other objects are named by how far their ids lie from the id of the mesh's own object. That is
 * the same in a model and in each instance of it, so one rig serves them all. */
#pragma once

#include "assets/animation/deform.h"
#include "base/id.h"

#define RIG_NO_JOINT UINT64_MAX

typedef struct {
    uint32_t joint_count, target_count;
    const Id *joints;            /* offsets, or RIG_NO_JOINT */
    const Mat4 *joint_from_mesh; /* the inverse bind matrices */
    const JointMatrix *palette;  /* of the default pose */

    /* Where the mesh was bound: under which object, and with what transform. The joints are seen
     * from there, so that a user who moves the mesh's own object moves the mesh. */
    Id anchor;
    Mat4 anchor_from_mesh;

    const char *const *target_names;
    const float *weights; /* of the default pose */
} Rig;

/* -1 if it has none of that name. `rig` may be NULL. */
static inline int32_t rig_find_target(const Rig *rig, const char *name)
{
    for (uint32_t i = 0; rig && i < rig->target_count; i++)
        if (strcmp(rig->target_names[i], name) == 0)
            return (int32_t)i;
    return -1;
}
