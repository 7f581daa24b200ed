/* tonemap.h: radiance to the colours of a picture. The rasteriser's shaders do the same sums. */
#pragma once

#include "frame/environment.h"
#include "math/srgb.h"

/* Khronos PBR Neutral: colours keep their hue, and are compressed only above 0.76. */
Vec3 tonemap_neutral(Vec3 color);

/* The environment's exposure, then its tone map. The result is linear, from 0 to 1. */
Vec3 tonemap_apply(const Environment *environment, Vec3 radiance);
