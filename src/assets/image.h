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
    IMAGE_EXR,
    IMAGE_TIFF,
    IMAGE_DDS,
} ImageFormat;

/* Whether it holds linear light, of any brightness. */
static inline bool image_format_is_hdr(ImageFormat format)
{
    return format == IMAGE_HDR || format == IMAGE_EXR;
}

/* What turns the stored pixels upright. They are transposed first. */
enum { ORIENT_FLIP_X = 1, ORIENT_FLIP_Y = 2, ORIENT_TRANSPOSE = 4 };

/* An image as stored. `bytes` is borrowed. */
typedef struct {
    Bytes bytes;
    ImageFormat format;
    uint32_t width, height; /* from its header */
    uint32_t orientation;
} EncodedImage;

typedef enum {
    PIXELS_RGBA8,   /* the file's own bytes: no colour conversion, not premultiplied */
    PIXELS_RGB_F32, /* three floats of linear radiance */
} PixelFormat;

/* Those that GPUs sample directly, with 16 bytes for each 4 x 4 pixels. */
typedef enum { BLOCKS_NONE, BLOCKS_BC7, BLOCKS_ASTC, BLOCKS_ETC2, BLOCK_FORMAT_COUNT } BlockFormat;

/* Rows run from the top, without padding. */
typedef struct {
    void *data; /* on the heap */
    PixelFormat format;
    uint32_t width, height;
    BlockFormat blocks; /* if there is one, every mip level follows in it, after the rows */
} Pixels;

static inline size_t pixel_size(PixelFormat format)
{
    return format == PIXELS_RGBA8 ? 4 : 3 * sizeof(float);
}

/* Zeroed, for a decoder of that image to fill. */
Pixels pixels_create(EncodedImage image);

/* Replaces the data with an upright copy, unless `orientation` is 0. */
void pixels_orient(Pixels *pixels, uint32_t orientation);

/* Of one mip level. */
static inline size_t blocks_size(uint32_t width, uint32_t height)
{
    return (size_t)16 * ((width + 3) / 4) * ((height + 3) / 4);
}

/* A copy of RGBA8 pixels at half the width and height. It keeps their blocks if GPUs would take
 * that size. */
Pixels pixels_halve(Pixels image);

/* For radiance: makes what is negative or not a number 0, and what is infinite large. */
void pixels_make_finite(Pixels pixels);
