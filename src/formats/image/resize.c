#include "formats/image/resize.h"

#include "base/memory.h"
#include "math/srgb.h"

Pixels pixels_fitted(Pixels pixels, uint32_t most_side)
{
    double scale = MIN(1, (double)most_side / MAX(pixels.width, pixels.height));
    pixels.width = (uint32_t)MAX(1, lround(pixels.width * scale));
    pixels.height = (uint32_t)MAX(1, lround(pixels.height * scale));
    return pixels;
}

typedef struct {
    Pixels from, to;
    ResizeRule rule;
    float linear[256];
} Shrinking;

/* Even a hole keeps a little of its colour, which shows where a texture is filtered. */
static float weight_of(const Shrinking *shrinking, float alpha)
{
    return shrinking->rule.is_alpha_opacity ? alpha + 1e-3F : 1;
}

static Vec4 read_pixel(const Shrinking *shrinking, size_t index)
{
    if (shrinking->from.format == PIXELS_RGB_F32)
        return glms_vec4(((const Vec3 *)shrinking->from.data)[index], 1);
    const uint8_t *bytes = (const uint8_t *)shrinking->from.data + 4 * index;
    const float *linear = shrinking->linear;
    float alpha = (float)bytes[3] / 255, weight = weight_of(shrinking, alpha);
    return VEC4(weight * linear[bytes[0]], weight * linear[bytes[1]], weight * linear[bytes[2]],
                alpha);
}

static void write_pixel(const Shrinking *shrinking, size_t index, Vec4 mean)
{
    if (shrinking->to.format == PIXELS_RGB_F32) {
        ((Vec3 *)shrinking->to.data)[index] = glms_vec3(mean);
        return;
    }
    uint8_t *bytes = (uint8_t *)shrinking->to.data + 4 * index;
    for (int i = 0; i < 4; i++) {
        float value = i < 3 ? mean.raw[i] / weight_of(shrinking, mean.w) : mean.w;
        bytes[i] = i < 3 && shrinking->rule.is_srgb ? srgb_byte_from_linear(value)
                                                    : (uint8_t)lrintf(255 * CLAMP(value, 0, 1));
    }
}

/* The share of the new pixel `to` that the old pixel `from` covers, along one axis. */
static float overlap(uint32_t from, uint32_t to, double step)
{
    return (float)((MIN(from + 1.0, (to + 1) * step) - MAX(from, to * step)) / step);
}

static void shrink_row(const Shrinking *shrinking, uint32_t row)
{
    Pixels from = shrinking->from, to = shrinking->to;
    double across = (double)from.width / to.width, down = (double)from.height / to.height;
    for (uint32_t column = 0; column < to.width; column++) {
        Vec4 sum = {0};
        for (uint32_t y = (uint32_t)(row * down); y < MIN((row + 1) * down, from.height); y++)
            for (uint32_t x = (uint32_t)(column * across);
                 x < MIN((column + 1) * across, from.width); x++)
                sum = glms_vec4_muladds(read_pixel(shrinking, (size_t)y * from.width + x),
                                        overlap(x, column, across) * overlap(y, row, down), sum);
        write_pixel(shrinking, (size_t)row * to.width + column, sum);
    }
}

void pixels_shrink(Pixels *pixels, uint32_t most_side, ResizeRule rule)
{
    if (MAX(pixels->width, pixels->height) <= most_side)
        return;
    Shrinking shrinking = {*pixels, pixels_fitted(*pixels, most_side), rule};
    Pixels *to = &shrinking.to;
    to->data = memory_alloc((size_t)to->width * to->height, pixel_size(to->format));
    to->blocks = BLOCKS_NONE;
    for (int i = 0; i < 256; i++)
        shrinking.linear[i] = rule.is_srgb ? linear_from_srgb((float)i / 255) : (float)i / 255;
    for (uint32_t row = 0; row < to->height; row++)
        shrink_row(&shrinking, row);
    memory_free(pixels->data);
    *pixels = *to;
}
