/* gltf_optics.h: glTF's cameras, and the lights of KHR_lights_punctual. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Fills the model's lenses and lights, which keep their indices. */
void gltf_read_optics(Gltf *gltf);
