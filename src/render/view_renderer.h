/* view_renderer.h: one frame on its way to becoming a picture. The viewport keeps a view renderer
 * for good, and each picture has one of its own.
 *
 *     view_renderer_prepare        once after a change: instances, shadows, lights and culling
 *     view_renderer_draw_sample    once or more: scene, tone map, outline, and the running mean
 *     view_renderer_present        shows that mean */
#pragma once

#include "render/gpu/targets.h"
#include "render/lighting/ground.h"
#include "render/lighting/lights.h"
#include "render/lighting/shadows.h"
#include "render/outline.h"

/* What is wanted of the frame. */
typedef struct {
    Vec2 picture_size;
    Window window; /* the part of the picture to draw; its size is whole */
    float pixel_ratio;
    int sample_count;
    bool is_viewport; /* has the grid, the outline, and a filter on its first sample */
    bool is_linear;   /* each sample leaves light on the display, in place of colours */
} ViewDesc;

/* A zeroed one is empty. */
typedef struct {
    InstanceTable instances;
    ArrayTexture instance_texture, slot_texture;
    PoseTexture poses;
    Shadows shadows;
    GroundShadow ground;
    Lights lights;
    Targets targets;

    ViewDesc desc;
    ViewBlock view;
    DrawList list;
    Outline outline;
    int samples_drawn;
    RenderStats stats;
} ViewRenderer;

/* Catches up with the frame, and starts the samples again. */
void view_renderer_prepare(ViewRenderer *view_renderer, Resources *resources, const Frame *frame,
                           ViewDesc desc);

/* The frame must be as it was when prepared, and its sky must be bound. */
void view_renderer_draw_sample(ViewRenderer *view_renderer, Resources *resources,
                               const Frame *frame);

void view_renderer_present(const ViewRenderer *view_renderer, Resources *resources,
                           GLuint framebuffer);
void view_renderer_free(ViewRenderer *view_renderer, const Gpu *gpu);

/* Where in a pixel sample `index` of `count` lies, from its centre. The samples' mean is the
 * centre, and if `count` is odd, so is the first of them. */
Vec2 sample_offset(int index, int count);
