/* targets.h: the offscreen textures that a picture passes through, and their framebuffers. */
#pragma once

#include "render/gpu/gpu.h"

/* Picking reads ids that were drawn through the pixels' centres. Jittered samples need ids too, for
 * the outline, and keep theirs apart. */
typedef enum { IDS_EXACT, IDS_JITTERED } IdSet;

/* A zeroed one is empty. */
typedef struct {
    int width, height;
    bool has_failed; /* the device had no room for them */
    GLuint image;    /* exposed linear radiance, premultiplied by coverage */
    GLuint ids[2];   /* R32I, by IdSet */
    GLuint depth;
    GLuint backdrop; /* a copy of `image` with mip levels, for glass; 0 until it is needed */
    GLuint loss;     /* of ambient light, at half the size; 0 until it is needed */
    GLuint display;  /* one sample's sRGB colours */
    GLuint means[2]; /* the running mean of the samples, which goes from one to the other */

    GLuint scene_framebuffers[2]; /* image, ids and depth, by IdSet */
    GLuint hull_framebuffers[2];  /* display, ids and depth, by IdSet */
    GLuint loss_framebuffer, image_framebuffer;
    GLuint backdrop_framebuffer, display_framebuffer, mean_framebuffers[2];
} Targets;

/* It does nothing if they have that size already. */
void targets_resize(Targets *targets, const Gpu *gpu, int width, int height);

/* Makes `loss`, its framebuffer and that of `image` alone, unless they are there. */
void targets_require_loss(Targets *targets);

/* The first copies the scene's image, and leaves the copy to be drawn on, over the scene's depth.
 * The second binds the copy as a texture, and the scene's framebuffer again. */
void targets_begin_backdrop(Targets *targets, const Gpu *gpu, IdSet set);
void targets_end_backdrop(const Targets *targets, IdSet set);

/* Reads exact ids as they are stored, in rows from the bottom. */
void targets_read_ids(const Targets *targets, int x, int y, int width, int height, int32_t *ids);

void targets_free(Targets *targets, const Gpu *gpu);
