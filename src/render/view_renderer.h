/* view_renderer.h: one frame on its way to becoming a picture. The viewport keeps a view renderer
 * for good, and each picture has one of its own.
 *
 *     view_renderer_prepare        once after a change: instances, shadows, lights and culling
 *     view_renderer_refine         while it is a draft, and there is time: the sky's shadows
 *     view_renderer_draw_sample    once or more: scene, tone map, outline, and the running mean
 *     view_renderer_present        shows that mean */
#pragma once

#include "render/bloom_pass.h"
#include "render/gpu/targets.h"
#include "render/lighting/ground.h"
#include "render/lighting/lights.h"
#include "render/lighting/sky_shadows.h"
#include "render/outline.h"

/* What is wanted of the frame. */
typedef struct {
    Vec2 picture_size;
    Window window; /* the part of the picture to draw; its size is whole */
    float pixel_ratio;
    int sample_count;
    bool is_viewport;   /* has the grid, the outline, and a filter on its first sample */
    bool may_be_coarse; /* levels of detail may stand in for what is small */
    bool is_linear;     /* each sample leaves light on the display, in place of colours */
    bool keeps_bloom;   /* of the sample before, since the window is not the whole picture */
} ViewDesc;

/* A zeroed one is empty. */
typedef struct {
    InstanceTable instances;
    ArrayTexture instance_texture, slot_texture;
    PoseTexture poses;
    Shadows shadows;
    GroundShadow ground;
    SkyShadows sky_shadows;
    Lights lights;
    BloomPass bloom;
    Targets targets;

    ViewDesc desc;
    ViewBlock view;
    DrawList list;
    Outline outline;
    bool is_slow;     /* it is the viewport, and a sample takes this device about a second */
    bool is_occluded; /* its ambient light */
    int samples_drawn;
    RenderStats stats;
} ViewRenderer;

/* Catches up with the frame, and starts the samples again. */
void view_renderer_prepare(ViewRenderer *view_renderer, Resources *resources, const Frame *frame,
                           ViewDesc desc);

/* Whether it lacks something that takes long to make. Samples can be drawn all the same. */
bool view_renderer_is_draft(const ViewRenderer *view_renderer);

/* Makes a little more of that. Once it is whole, the samples start again. */
void view_renderer_refine(ViewRenderer *view_renderer, Resources *resources, const Frame *frame);

/* The frame must be as it was when prepared, and its sky must be bound. */
void view_renderer_draw_sample(ViewRenderer *view_renderer, Resources *resources,
                               const Frame *frame);

/* It is stretched to `size`. `traced` is the texture of the tracer's picture, in VIEW_TRACED, and
 * else 0. */
void view_renderer_present(const ViewRenderer *view_renderer, Resources *resources,
                           GLuint framebuffer, Vec2 size, GLuint traced);
void view_renderer_free(ViewRenderer *view_renderer, const Gpu *gpu);

/* Where in a pixel sample `index` of `count` lies, from its centre. The samples' mean is the
 * centre, and if `count` is odd, so is the first of them. */
Vec2 sample_offset(int index, int count);
