/* glow.h: a picture's bloom, on the grid that frame/bloom.h describes. */
#pragma once

#include "trace/simd.h"

typedef struct {
    Color *texels;
    int columns, rows;
} Glow;

/* The exposed radiance of one pixel. */
typedef Color GlowSource(const void *context, uint32_t x, uint32_t y);

/* The caller frees its texels. */
Glow glow_make(GlowSource *source, const void *context, uint32_t width, uint32_t height);

/* `u` and `v` run from 0 to 1 over the picture. */
Color glow_at(const Glow *glow, float u, float v);
