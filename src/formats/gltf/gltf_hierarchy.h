/* gltf_hierarchy.h: how glTF's nodes hang together, and where each one stands. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Each array has an item for every node in the file, and lives in the reader's scratch arena. */
typedef struct {
    int32_t *parents;
    int32_t *order;         /* parents before their children */
    Mat4 *world_from_local; /* NULL until a skin needs them */
} Hierarchy;

/* Refuses a node with two parents, and a cycle. */
bool hierarchy_read(Gltf *gltf, Hierarchy *hierarchy);

Pose gltf_read_pose(Gltf *gltf, const Json *node);

/* Of unit length. Files hold them rounded, quantised, or even as all zeros. */
Quat quat_from_file(Quat written);

/* For each joint of `skin`, the matrix that poses a vertex within the space of `node`, which uses
 * that skin. The caller frees them. NULL after a fault. */
Mat4 *hierarchy_joint_matrices(Gltf *gltf, Hierarchy *hierarchy, int32_t node, const Json *skin,
                               uint32_t *count);
