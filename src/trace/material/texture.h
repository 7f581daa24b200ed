/* texture.h: an image's colour at a UV. There are no mipmaps: a pixel's many samples average the
 * texels that it covers. */
#pragma once

#include "assets/image.h"
#include "assets/material.h"
#include "trace/simd.h"

/* What each byte of an image stands for. */
typedef struct {
    float linear[256], srgb[256];
} ByteValues;

void byte_values_init(ByteValues *values);

typedef struct {
    Pixels pixels;             /* borrowed */
    const float *color_values; /* borrowed: one of ByteValues' tables */
    Vec2 u_axis, v_axis, offset;
    TextureWrap wrap_u, wrap_v;
    TextureFilter filter;
    int uv_set;
} Texture;

Texture texture_make(Pixels pixels, const TextureMap *map, const float color_values[256]);

/* Linear RGB and opacity. */
Float4 texture_sample(const Texture *texture, Vec2 uv);
Float4 texture_texel(const Texture *texture, uint32_t x, uint32_t y);
