/* bloom.h: a picture's bloom, on the grid that frame/bloom.h describes. */
#pragma once

#include "trace/simd.h"

typedef struct {
    Color *texels;
    int columns, rows;
} Bloom;

/* The exposed radiance of one pixel. */
typedef Color BloomSource(const void *context, uint32_t x, uint32_t y);

/* The caller frees its texels. */
Bloom bloom_make(BloomSource *source, const void *context, uint32_t width, uint32_t height);

/* `u` and `v` run from 0 to 1 over the picture. */
Color bloom_at(const Bloom *bloom, float u, float v);
