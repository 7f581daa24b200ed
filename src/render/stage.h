/* stage.h: one frame on its way to becoming a picture. The viewport keeps a stage for good, and
 * each picture has one of its own.
 *
 *     stage_prepare        once after a change: instances, shadows, lights and culling
 *     stage_draw_sample    once or more: scene, tone map, outline, and the running mean
 *     stage_present        shows that mean */
#pragma once

#include "render/lights.h"
#include "render/outline.h"
#include "render/shadows.h"
#include "render/targets.h"

/* What is wanted of the frame. */
typedef struct {
    Vec2 picture_size;
    Window window; /* the part of the picture to draw; its size is whole */
    float pixel_ratio;
    int sample_count;
    bool is_viewport; /* has the grid, the outline, and a filter on its first sample */
    bool is_linear;   /* each sample leaves light on the display, in place of colours */
} Shot;

/* A zeroed one is empty. */
typedef struct {
    InstanceTable instances;
    ArrayTexture instance_texture, slot_texture;
    Shadows shadows;
    Lights lights;
    Targets targets;

    Shot shot;
    ViewBlock view;
    DrawList list;
    Outline outline;
    int samples_drawn;
    RenderStats stats;
} Stage;

/* Catches up with the frame, and starts the samples again. */
void stage_prepare(Stage *stage, Resources *resources, const Frame *frame, Shot shot);

/* The frame must be as it was when prepared, and its sky must be bound. */
void stage_draw_sample(Stage *stage, Resources *resources, const Frame *frame);

void stage_present(const Stage *stage, Resources *resources, GLuint framebuffer);
void stage_free(Stage *stage, const Gpu *gpu);

/* Where in a pixel sample `index` of `count` lies, from its centre. The samples' mean is the
 * centre, and if `count` is odd, so is the first of them. */
Vec2 sample_offset(int index, int count);
