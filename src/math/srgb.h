/* srgb.h: between linear light and the numbers that pictures store. */
#pragma once

#include "math/linear.h"

/* The sRGB transfer function of IEC 61966-2-1, and its inverse, on values from 0 to 1. */
float srgb_from_linear(float linear);
float linear_from_srgb(float encoded);

/* Clamps, encodes and rounds. NaN gives 0. */
uint8_t srgb_byte_from_linear(float linear);

static inline float luminance(Vec3 linear)
{
    return glms_vec3_dot(linear, VEC3(0.2126F, 0.7152F, 0.0722F));
}
