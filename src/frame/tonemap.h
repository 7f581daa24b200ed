/* tonemap.h: radiance to the colours of a picture. The rasteriser's shaders do the same sums. */
#pragma once

#include "frame/environment.h"
#include "math/srgb.h"

/* Khronos PBR Neutral: colours keep their hue, and are compressed only above 0.76. */
Vec3 tonemap_neutral(Vec3 color);

/* AgX: bright colours fade to white over many stops, as on film, and keep their hue less strictly.
 */
Vec3 tonemap_agx(Vec3 color);

/* What the white balance multiplies each channel by. */
Vec3 tonemap_white_gain(const Environment *environment);

/* The environment's exposure and white balance, then its tone map. The result is linear, from 0
 * to 1. */
Vec3 tonemap_apply(const Environment *environment, Vec3 radiance);
