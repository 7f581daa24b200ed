/* gltf_skin.h: what deforms a mesh as a whole: its skin, and its morph targets' names and weights.
 */
#pragma once

#include "formats/gltf/gltf_nodes.h"

/* One for each of the file's nodes, in the reader's scratch arena. */
const Mat4 *gltf_world_matrices(Gltf *gltf, const GltfNodes *nodes);

/* Fills the joints of `rig`, for the node that uses `skin`. They are the file's own indices. */
void gltf_read_skin(Gltf *gltf, const Mat4 *world_from_local, int32_t node, const Json *skin,
                    ModelRig *rig);

/* Fills the targets of `rig`. A node's own `weights`, which may be NULL, replace the mesh's. */
void gltf_read_targets(Gltf *gltf, const Json *mesh, const Json *weights, ModelRig *rig);
