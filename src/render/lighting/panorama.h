/* panorama.h: an equirectangular sky as a texture of radiance, with mip levels. */
#pragma once

#include "assets/image.h"
#include "render/gpu/gpu.h"

GLuint panorama_of_studio(void);

/* An 8-bit image is taken to be sRGB. A very large one is reduced. */
GLuint panorama_of_image(const Gpu *gpu, Pixels image);
