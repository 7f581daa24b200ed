/* baked_light.h: a frame's Bake, as the two textures that probes.glsl reads. */
#pragma once

#include "render/lighting/sky.h"
#include "render/view.h"

/* A zeroed one is empty. */
typedef struct {
    GLuint probes, reflection;
    uint64_t stamp;
    float scale; /* the radiance that 1 stands for, so that any light fits half floats */
} BakedLight;

/* The frame's, if it is to be lit by one; else NULL. */
const Bake *baked_light_wanted(const Frame *frame);

/* Uploads that, if it is new. The sky must then be bound again. */
void baked_light_update(BakedLight *baked, Programs *programs, const Gpu *gpu, const Frame *frame);

/* Also sets the members of `view` that say where the probes are, and gives the shaders' features.
 */
Features baked_light_bind(const BakedLight *baked, const Frame *frame, ViewBlock *view);

void baked_light_free(BakedLight *baked, const Gpu *gpu);
