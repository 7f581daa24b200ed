/* fbx_transform.h: where an FBX node stands. Its matrix is
 *
 *     T * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1
 *
 * of which animation changes T, R and S. The rest are offsets, pivots and fixed rotations. Since
 * only translations stand between the factors that matter, it comes down to one pose. */
#pragma once

#include "formats/fbx/fbx_objects.h"
#include "math/pose.h"

/* How the file's space becomes Firefly's. */
typedef struct {
    float unit; /* multiplies every length */
    Quat turn;  /* these two are applied to the topmost nodes */
    float scale;
} FbxSpace;

FbxSpace fbx_read_space(const FbxTree *tree, const FbxObjects *objects);

enum { FBX_TRANSLATION, FBX_ROTATION, FBX_SCALING, FBX_MOVING_COUNT };
extern const char *const fbx_moving_names[FBX_MOVING_COUNT];

/* What becomes of the parent's scale. */
typedef enum {
    INHERIT_BY_AXES, /* it multiplies the node's own, axis by axis, and so never shears it */
    INHERIT_MATRIX,  /* the usual product of matrices */
    INHERIT_NONE,    /* it moves the node but does not scale it, as for Maya's joints */
} FbxInheritance;

typedef struct {
    Vec3 moving[FBX_MOVING_COUNT];
    Vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    Quat before, after;
    int rotation_order;
    FbxInheritance inheritance;
    Quat aim; /* for a camera or light, which here looks along -Z */

    /* What fbx_pose leaves for the children: the scale that it took from above, and all of its own.
     */
    Vec3 inherited_scale, whole_scale;
} FbxTransform;

FbxTransform fbx_read_transform(const FbxObject *object);

/* `parent` is NULL at the top, and otherwise has been through this. `like` picks among equal poses.
 */
Pose fbx_pose(FbxTransform *transform, const FbxTransform *parent, FbxSpace space, Pose like);

/* Moves a node's mesh, but not its children. It includes the unit. */
Mat4 fbx_geometric_matrix(const FbxObject *object, FbxSpace space);
