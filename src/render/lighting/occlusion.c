#include "render/lighting/occlusion.h"

/* No further than a picture's tiles overlap. */
enum { MOST_PIXELS = 120 };

/* Probes know of what is further off than they are apart. */
static void find_loss(const Targets *targets, Resources *resources, const SkyShadows *sky,
                      const ViewBlock *view)
{
    bool has_maps = sky->is_wanted && !sky_shadows_are_pending(sky);
    Vec4 factors[2 + SKY_DIRECTION_COUNT] = {
        VEC4(MIN(0.06F * view->picture_height, MOST_PIXELS),
             view->bake_scale > 0 ? 0.5F * view->probe_spacing.w : 1e30F, sky->below, 0),
        glms_vec4(glms_vec3_sub(sky->center, view->eye), has_maps ? sky->radius : 0)};
    for (int i = 0; i < SKY_DIRECTION_COUNT; i++)
        factors[2 + i] = glms_vec4(sky->directions[i], 0);

    glBindFramebuffer(GL_FRAMEBUFFER, targets->loss_framebuffer);
    glViewport(0, 0, (targets->width + 1) / 2, (targets->height + 1) / 2);
    gpu_set_state((GpuState){0});
    gpu_bind_texture(UNIT_IMAGE, sky->atlas);
    resources_run_filter_with(resources, PROGRAM_OCCLUSION, 0, factors, COUNT_OF(factors));
}

/* darken.frag.glsl explains the two passes. */
static void darken(const Targets *targets, Resources *resources)
{
    glBindFramebuffer(GL_FRAMEBUFFER, targets->image_framebuffer);
    glViewport(0, 0, targets->width, targets->height);
    gpu_set_state((GpuState){.blends = true});
    gpu_bind_texture(UNIT_HISTORY, targets->loss);
    glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_ZERO, GL_SRC_ALPHA);
    resources_run_filter(resources, PROGRAM_DARKEN, 0);
    glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO);
    resources_run_filter(resources, PROGRAM_DARKEN, FEATURE(SECOND_PASS));
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void occlusion_apply(Targets *targets, Resources *resources, const SkyShadows *sky,
                     const ViewBlock *view)
{
    targets_require_loss(targets);
    gpu_bind_texture(UNIT_DEPTH, targets->depth);
    find_loss(targets, resources, sky, view);
    darken(targets, resources);
}
