#include "assets/image.h"

#include "base/memory.h"

Pixels pixels_create(EncodedImage image)
{
    PixelFormat format = image_format_is_hdr(image.format) ? PIXELS_RGB_F32 : PIXELS_RGBA8;
    return (Pixels){memory_alloc((size_t)image.width * image.height, pixel_size(format)), format,
                    image.width, image.height};
}

void pixels_orient(Pixels *pixels, uint32_t orientation)
{
    if (!orientation)
        return;
    bool transposes = orientation & ORIENT_TRANSPOSE;
    size_t size = pixel_size(pixels->format);
    Pixels upright = {memory_alloc((size_t)pixels->width * pixels->height, size), pixels->format,
                      transposes ? pixels->height : pixels->width,
                      transposes ? pixels->width : pixels->height};
    uint8_t *to = upright.data;
    for (size_t row = 0; row < upright.height; row++) {
        size_t y = orientation & ORIENT_FLIP_Y ? upright.height - 1 - row : row;
        for (size_t column = 0; column < upright.width; column++, to += size) {
            size_t x = orientation & ORIENT_FLIP_X ? upright.width - 1 - column : column;
            size_t from = transposes ? x * pixels->width + y : y * pixels->width + x;
            memory_copy_few(to, (const uint8_t *)pixels->data + from * size, size);
        }
    }
    memory_free(pixels->data);
    *pixels = upright;
}

Pixels pixels_halve(Pixels image)
{
    Pixels half = {NULL, PIXELS_RGBA8, MAX(image.width / 2, 1), MAX(image.height / 2, 1)};
    half.blocks = half.width % 4 || half.height % 4 ? BLOCKS_NONE : image.blocks;
    size_t levels_size = 0;
    for (int level = 0; half.blocks && MAX(half.width, half.height) >> level; level++)
        levels_size += blocks_size(MAX(half.width >> level, 1), MAX(half.height >> level, 1));
    uint8_t *to = half.data =
        memory_resize(NULL, (size_t)4 * half.width * half.height + levels_size, 1);

    size_t across = image.width > 1 ? 4 : 0;
    size_t down = image.height > 1 ? 4 * (size_t)image.width : 0;
    for (size_t y = 0; y < half.height; y++) {
        for (size_t x = 0; x < half.width; x++) {
            const uint8_t *from = (const uint8_t *)image.data + 2 * (y * down + x * across);
            for (int channel = 0; channel < 4; channel++, from++)
                *to++ = (from[0] + from[across] + from[down] + from[down + across] + 2) / 4;
        }
    }
    if (levels_size)
        memcpy(to,
               (const uint8_t *)image.data + (size_t)4 * image.width * image.height +
                   blocks_size(image.width, image.height),
               levels_size);
    return half;
}

void pixels_make_finite(Pixels pixels)
{
    const float brightest = 1e30F;
    float *values = pixels.data;
    for (size_t i = 0; i < (size_t)3 * pixels.width * pixels.height; i++)
        values[i] = values[i] > 0 ? MIN(values[i], brightest) : 0;
}
