/* gltf_geometry.h: a glTF primitive, in any mode, to a Geometry. */
#pragma once

#include "formats/gltf/gltf_deform.h"

/* `json` is the primitive. Returns an index into `gltf->geometries`; or MODEL_NONE if there is
 * nothing to draw, and after a fault. Primitives that have the same accessors, and no
 * `rig`, get the same one. */
int32_t gltf_read_geometry(Gltf *gltf, const Json *json, const ModelRig *rig);
