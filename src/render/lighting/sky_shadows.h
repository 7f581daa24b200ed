/* sky_shadows.h: a small shadow map from each of the directions that stand for the sky.
 *
 * They do not depend on the camera, so they last until something moves. Drawing them all takes many
 * passes over the scene, so it comes in steps. */
#pragma once

#include "render/lighting/shadows.h"

/* A zeroed one is empty. */
typedef struct {
    GLuint atlas, framebuffer;
    uint64_t stamp; /* of the sky, and of what materials do to shadows */
    bool is_wanted;
    int drawn_count;

    Vec3 directions[SKY_DIRECTION_COUNT]; /* in the world */
    float below;                          /* as in SkySummary */
    Vec3 center;                          /* of the sphere that every map covers */
    float radius;
} SkyShadows;

/* After each shadows_update. It forgets the maps if they are out of date. */
void sky_shadows_check(SkyShadows *sky, const Frame *frame, const Shadows *shadows,
                       const InstanceTable *instances, bool is_wanted);

static inline bool sky_shadows_are_pending(const SkyShadows *sky)
{
    return sky->is_wanted && sky->drawn_count < SKY_DIRECTION_COUNT;
}

/* Draws a few more, with the instance textures bound. It changes the view and the framebuffer. */
void sky_shadows_step(SkyShadows *sky, Shadows *shadows, const MeshPass *pass, const Frame *frame);

void sky_shadows_free(SkyShadows *sky, const Gpu *gpu);
