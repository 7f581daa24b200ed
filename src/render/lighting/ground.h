/* ground.h: a shadow catcher: a ground that shows shadows, and nothing else.
 *
 * Two depth maps, from above and from below, stand in for the objects. Rays from each texel of the
 * ground are marched through them, towards the sky and the brightest lamps. The result is kept
 * until what casts it changes. */
#pragma once

#include "render/lighting/shadows.h"
#include "render/view.h"

/* A zeroed one is empty. */
typedef struct {
    GLuint depths, depth_framebuffer, texture, framebuffer;
    int size;
    bool is_stale;
    uint64_t lighting_hash;
} GroundShadow;

/* After the instance table and the shadows have been updated. Sets the ground's members of `view`,
 * whose side is 0 if there is no shadow to show. */
void ground_prepare(GroundShadow *ground, const Frame *frame, const InstanceTable *instances,
                    const Shadows *shadows, ViewBlock *view);

/* Draws it again if need be, and binds it. The sky must be bound. `is_quick` trades detail for
 * time.
 */
void ground_bind(GroundShadow *ground, Shadows *shadows, const MeshPass *pass, const Frame *frame,
                 const ViewBlock *view, bool is_quick);

void ground_free(GroundShadow *ground, const Gpu *gpu);
