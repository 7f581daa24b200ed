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

void pixels_make_finite(Pixels pixels)
{
    const float brightest = 1e30F;
    float *values = pixels.data;
    for (size_t i = 0; i < (size_t)3 * pixels.width * pixels.height; i++)
        values[i] = values[i] > 0 ? MIN(values[i], brightest) : 0;
}
