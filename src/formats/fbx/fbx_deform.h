/* fbx_deform.h: skins and blend shapes. A file lists the points of each joint and of each shape,
 * and a Deformable lists the joints and shapes of each vertex. */
#pragma once

#include "formats/fbx/fbx.h"
#include "formats/mesh/polygons.h"

/* Makes the parts deformable, puts them in their default pose, and appends to `fbx->channels`.
 * NULL if nothing deforms them. */
ModelRig *fbx_read_rig(Fbx *fbx, int32_t node, const FbxObject *geometry, Mat4 geometric,
                       size_t point_count, PolygonParts *parts);

/* Writes the weights of a channel's targets, among all of the mesh's. */
void fbx_channel_weights(const FbxChannel *channel, float percent, float *weights);
