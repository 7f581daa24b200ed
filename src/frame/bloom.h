/* bloom.h: the glow around what is brighter than white, as both engines make it.
 *
 * The excess is gathered on a grid that has the same number of rows for a picture of any size. The
 * grid is halved four times, and each half is blurred by 1 4 6 4 1 each way. The glow is their
 * mean. bloom.frag.glsl has the same numbers. */
#pragma once

#include "math/linear.h"

enum { BLOOM_ROWS = 256, BLOOM_LEVELS = 4, MAX_BLOOM_TAPS = 8 };

/* A multiple of 16, so that every halving is exact. */
static inline int bloom_columns(Vec2 picture_size)
{
    return 16 * (int)CLAMP(roundf(BLOOM_ROWS / 16.0F * picture_size.x / picture_size.y), 1, 64);
}

/* Of exposed radiance. The limit keeps one hot pixel from flooding the picture. */
static inline Vec3 bloom_excess(Vec3 light)
{
    float peak = glms_vec3_max(light);
    return peak > 1 ? glms_vec3_scale(light, fminf(peak - 1, 64) / peak) : VEC3(0, 0, 0);
}
