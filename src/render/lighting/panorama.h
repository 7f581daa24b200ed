/* panorama.h: an equirectangular sky as a texture of radiance, with mip levels. */
#pragma once

#include "assets/image.h"
#include "math/linear.h"
#include "render/gpu/gpu.h"

enum { SKY_DIRECTION_COUNT = 32 };

/* Where a sky's light comes from. */
typedef struct {
    Vec3 directions[SKY_DIRECTION_COUNT]; /* above the horizon; each stands for an equal share */
    float below;                          /* the light of the lower half, over that of the upper */
} SkySummary;

GLuint panorama_of_studio(SkySummary *summary);

/* An 8-bit image is taken to be sRGB. A very large one is reduced. */
GLuint panorama_of_image(const Gpu *gpu, Pixels image, SkySummary *summary);
