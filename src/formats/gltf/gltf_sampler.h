/* gltf_sampler.h: an animation's sampler to a Curve. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* The time of its last key, whatever it animates. */
float gltf_sampler_end(Gltf *gltf, const Json *sampler);

/* `curve` comes with its `width` and `is_rotation`. Its values are multiplied by `scale`. Keys that
 * are out of order are sorted, and of two at one time the earlier is moved a hair back, which
 * keeps the jump that it stands for. False if it has no keys, and after a fault. */
bool gltf_read_sampler(Gltf *gltf, const Json *sampler, float scale, Curve *curve);
