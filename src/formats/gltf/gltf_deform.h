/* gltf_deform.h: a primitive's joints, weights and morph targets. */
#pragma once

#include "formats/gltf/gltf_attributes.h"

/* Makes `geometry` deformable, and puts it in the default pose of `rig`. Its vertex i is the
 * primitive's vertex `sources[i]`, or with NULL, i too. */
void gltf_read_deformable(Gltf *gltf, Primitive *primitive, const ModelRig *rig,
                          const uint32_t *sources, Geometry *geometry);
