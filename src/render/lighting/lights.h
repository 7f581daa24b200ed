/* lights.h: the lights in view, as the two textures that lights.glsl reads.
 *
 * So that a pixel pays only for the lights near it, the space around them is cut into slabs along
 * each world axis, and each slab has a bit for each light whose reach touches it. A pixel ANDs the
 * bits of its three slabs. That is a grid of two million cells, for the price of 384 lists. */
#pragma once

#include "render/gpu/programs.h"
#include "render/lighting/shadow_views.h"
#include "render/view.h"

/* If more are in view, the ones that give the eye's surroundings least light are left out. */
enum { MAX_LIGHTS_IN_VIEW = 1024 };

/* A zeroed one is empty. */
typedef struct {
    GLuint rows, masks;
    Features features; /* FEATURE(LIGHTS) and FEATURE(SHADOWS), if the frame has those */
} Lights;

/* The distance at which a lamp is cut off: its range or, if that is nearer, where it adds less than
 * can be seen at that exposure. */
float light_reach(const Light *light, float exposure);

/* Also sets the members of `view` that say how to find the lights. Its exposure must be set
 * already. */
void lights_update(Lights *lights, const Frame *frame, const Frustum *frustum,
                   const ShadowPlan *shadows, ViewBlock *view);

void lights_bind(const Lights *lights);
void lights_free(Lights *lights, const Gpu *gpu);
