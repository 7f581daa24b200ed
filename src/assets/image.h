/* image.h: a picture as its file had it, and its pixels once the host has decoded them. */
#pragma once

#include "base/bytes.h"

typedef enum {
    IMAGE_UNKNOWN,
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_WEBP,
    IMAGE_GIF,
    IMAGE_BMP,
    IMAGE_TGA,
    IMAGE_HDR,
    IMAGE_KTX2, /* of Basis Universal, as KHR_texture_basisu has it */
} ImageFormat;

/* An image as stored. `bytes` is borrowed. */
typedef struct {
    Bytes bytes;
    ImageFormat format;
    uint32_t width, height; /* from its header */
} EncodedImage;

typedef enum {
    PIXELS_RGBA8,   /* the file's own bytes: no colour conversion, not premultiplied */
    PIXELS_RGB_F32, /* three floats of linear radiance */
} PixelFormat;

/* Rows run from the top, without padding. */
typedef struct {
    void *data; /* on the heap */
    PixelFormat format;
    uint32_t width, height;
} Pixels;

static inline size_t pixel_size(PixelFormat format)
{
    return format == PIXELS_RGBA8 ? 4 : 3 * sizeof(float);
}
