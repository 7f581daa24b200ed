/* tonemap.h: radiance to the colours of a picture. The rasteriser's shaders do the same sums. */
#pragma once

#include "frame/environment.h"

/* Khronos PBR Neutral: colours keep their hue, and are compressed only above 0.76. */
Vec3 tonemap_neutral(Vec3 color);

/* The environment's exposure, then its tone map. The result is linear, from 0 to 1. */
Vec3 tonemap_apply(const Environment *environment, Vec3 radiance);

/* The sRGB transfer function of IEC 61966-2-1, and its inverse, on values from 0 to 1. */
float srgb_from_linear(float linear);
float linear_from_srgb(float encoded);

/* Clamps, encodes and rounds. NaN gives 0. */
uint8_t srgb_byte_from_linear(float linear);
