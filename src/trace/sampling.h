/* sampling.h: uniform numbers in [0, 1) to points on shapes. Each mapping keeps neighbours near
 * each other, so that evenly spread numbers give evenly spread points.
 *
 * A pdf of a direction is per unit solid angle, here and everywhere in the tracer. */
#pragma once

#include "trace/simd.h"

#define PI GLM_PIf

/* (cos, sin, 0) of `turns` whole circles, for turns in [0, 1]. It is within 1e-6 of libm's result,
 * several times quicker, and the same on every machine. */
ALWAYS_INLINE Vector unit_circle(float turns)
{
    /* Both lanes take a sine, folded into the quarter turn each side of zero: Taylor's series. */
    Float4 phase = (Float4){turns + 0.5F, turns + 0.25F};
    phase -= __builtin_convertvector(__builtin_convertvector(phase, Int4), Float4);
    Float4 x = (0.25F - abs4(phase - 0.5F)) * (2 * PI);
    Float4 xx = x * x;
    Float4 high = 1.0F / 362880 - xx * (1.0F / 39916800);
    Float4 sine = x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * high)));
    return sine * (Float4){1, 1};
}

/* Uniform over the unit disc in the XY plane. */
ALWAYS_INLINE Vector sample_disc(float u, float v)
{
    return unit_circle(v) * sqrtf(u);
}

/* About +Z, with pdf cos(theta) / pi: a point of the disc, lifted onto the hemisphere. */
ALWAYS_INLINE Vector sample_cosine_hemisphere(float u, float v)
{
    return sample_disc(u, v) + (Vector){0, 0, sqrtf(1 - u)};
}

/* Uniform within an angle theta of +Z, with pdf 1 / (2 pi versine). The versine, 1 - cos(theta),
 * keeps its precision for narrow cones, where the cosine rounds to 1. */
ALWAYS_INLINE Vector sample_cone(float versine, float u, float v)
{
    float drop = u * versine;
    return unit_circle(v) * sqrtf(drop * (2 - drop)) + (Vector){0, 0, 1 - drop};
}

/* Uniform over all directions, with pdf 1 / (4 pi). */
ALWAYS_INLINE Vector sample_sphere(float u, float v)
{
    return sample_cone(2, u, v);
}

/* The weights of a triangle's three corners, for a point uniform over its area (Heitz, 2019). */
ALWAYS_INLINE Vector sample_triangle(float u, float v)
{
    float shift = MIN(u, v) / 2;
    return (Vector){1 - u - v + 2 * shift, u - shift, v - shift};
}

/* Multiple importance sampling: the share of a sample that is credited to the strategy that drew
 * it with density `pdf`, when another could have drawn it with `other_pdf` (Veach's power
 * heuristic). The two shares sum to 1, and the likelier strategy gets most. */
ALWAYS_INLINE float mis_weight(float pdf, float other_pdf)
{
    return 1 / (1 + square(other_pdf / pdf));
}

/* The largest float below 1. */
#define ALMOST_ONE 0x1.fffffep-1F
