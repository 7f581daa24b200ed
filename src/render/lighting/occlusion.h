/* occlusion.h: ambient occlusion, in screen space (SSAO) and from the sky's shadow maps. It darkens
 * the ambient light of creases, and of what the sky cannot reach.
 *
 * It follows the opaque layer, whose depths it reads, so the scene need not be drawn twice. That
 * layer must have been drawn with FEATURE(OCCLUDED). */
#pragma once

#include "render/gpu/targets.h"
#include "render/lighting/sky_shadows.h"

/* `view` is the one that is set. It changes the framebuffer and the state. */
void occlusion_apply(Targets *targets, Resources *resources, const SkyShadows *sky,
                     const ViewBlock *view);
