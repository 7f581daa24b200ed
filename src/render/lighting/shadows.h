/* shadows.h: the atlas of shadow maps. A view is drawn again only when it has moved, or something
 * in it has changed. */
#pragma once

#include "render/lighting/shadow_views.h"
#include "render/mesh/instance_textures.h"
#include "render/mesh/mesh_pass.h"

/* A zeroed one is empty. */
typedef struct {
    ShadowPlan plan; /* what the atlas holds */
    GLuint atlas, framebuffer, test_sampler;
    uint32_t library_revision;
    uint64_t material_hash; /* of all that materials do to shadows */
    DrawList list;
    ArrayTexture slots;
} Shadows;

/* Call it after each instance_table_update, with the instance texture bound. It changes the view
 * and the framebuffer, and returns how many views it drew. */
uint32_t shadows_update(Shadows *shadows, Resources *resources, const InstanceTable *instances,
                        const Frame *frame);

/* For lights.glsl. */
void shadows_bind(const Shadows *shadows);

void shadows_free(Shadows *shadows, const Gpu *gpu);

/* Draws what casts shadows into one square of any depth target. It changes the bound view and
 * slots. */
void shadows_draw_depths(Shadows *shadows, const MeshPass *pass, GLuint framebuffer,
                         const ShadowView *view);
