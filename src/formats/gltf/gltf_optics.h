/* gltf_optics.h: glTF's cameras, and the lights of KHR_lights_punctual. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* Fills the model's lenses and lights, which keep their indices. */
void gltf_read_optics(Gltf *gltf);

/* What stands for no far plane, which means an infinite one. It is never a usual choice, so an
 * export knows it again. */
static inline float gltf_endless_far_clip(float near_clip)
{
    return MAX(near_clip * 1e6F, 100001);
}
