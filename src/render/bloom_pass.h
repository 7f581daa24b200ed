/* bloom_pass.h: makes the glow that resolve.frag.glsl adds. frame/bloom.h describes it. */
#pragma once

#include "render/resources.h"

/* A zeroed one is empty. */
typedef struct {
    GLuint excess, glow;
    GLuint excess_framebuffer, glow_framebuffer;
    int columns;
} BloomPass;

/* `image` holds the radiance of a whole picture of about that shape. It changes the framebuffer and
 * the viewport. */
void bloom_pass_draw(BloomPass *pass, Resources *resources, GLuint image, Vec2 picture_size);

void bloom_pass_free(BloomPass *pass, const Gpu *gpu);
