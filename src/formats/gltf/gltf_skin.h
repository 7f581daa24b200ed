/* gltf_skin.h: the pose in which a skin's joints stand. */
#pragma once

#include "formats/gltf/gltf_nodes.h"

/* One for each of the file's nodes, in the reader's scratch arena. */
const Mat4 *gltf_world_matrices(Gltf *gltf, const GltfNodes *nodes);

/* For each joint of `skin`, the matrix that poses a vertex within the space of `node`, which uses
 * that skin. The caller frees them. NULL after a fault. */
Mat4 *gltf_joint_matrices(Gltf *gltf, const Mat4 *world_from_local, int32_t node, const Json *skin,
                          uint32_t *count);
