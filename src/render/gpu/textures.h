/* textures.h: the library's images on the GPU, each uploaded when it is first drawn. */
#pragma once

#include "assets/library.h"
#include "render/gpu/gpu.h"

/* One image can be both a colour and data, and GL fixes which when a texture is made. */
typedef struct {
    uint32_t revision;
    GLuint as_srgb, as_linear;
} GpuImage;

typedef struct {
    ARRAY(GpuImage) by_image;
    GLuint samplers[3 * 3 * 2 * 2 * 4]; /* for each choice of a map's last five fields */
} Textures;

/* Forgets the images that have changed or left the library. */
void textures_evict(Textures *textures, const Gpu *gpu, const Library *library);

/* Binds one of a material's maps, whose image must have pixels, to that map's unit. An image that
 * is larger than the device allows is halved until it fits. */
void textures_bind_map(Textures *textures, const Gpu *gpu, const Library *library,
                       const MaterialAsset *material, MapKind kind, TextureUnit unit);

void textures_free(Textures *textures, const Gpu *gpu);
