#include "trace/film/hdr_file.h"

#include "base/memory.h"
#include "trace/simd.h"

enum { MAX_RUN = 127, MIN_PACKED_WIDTH = 8, MAX_PACKED_WIDTH = 0x7FFF };

/* Three bytes of mantissa, and the exponent that they share. */
static void encode_rgbe(Vec3 light, uint8_t rgbe[4])
{
    Color color = min4(max4(vector_of(light), splat(0)), splat(1e37F));
    float largest = largest3(color);
    if (largest < 1e-32F) {
        memset(rgbe, 0, 4);
        return;
    }
    /* The factor makes room for rounding the largest channel up. */
    int exponent;
    frexpf(largest * (256 / 255.4F), &exponent);
    for (int channel = 0; channel < 3; channel++)
        rgbe[channel] = (uint8_t)lrintf(ldexpf(color[channel], 8 - exponent));
    rgbe[3] = (uint8_t)(exponent + 128);
}

/* How many equal values start at `x`. Those of one channel lie four bytes apart. */
static size_t run_at(const uint8_t *channel, size_t x, size_t width)
{
    size_t run = 1;
    while (run < MAX_RUN && x + run < width && channel[4 * (x + run)] == channel[4 * x])
        run++;
    return run;
}

/* A count above 128 repeats the next byte, and a smaller one is followed by that many bytes. */
static void write_channel(const uint8_t *channel, size_t width, Buffer *out)
{
    for (size_t x = 0; x < width;) {
        size_t count = run_at(channel, x, width);
        bool repeats = count >= 3;
        while (!repeats && count < MAX_RUN && x + count < width &&
               run_at(channel, x + count, width) < 3)
            count++;
        buffer_append_byte(out, (uint8_t)(repeats ? 128 + count : count));
        for (size_t i = 0; i < (repeats ? 1 : count); i++)
            buffer_append_byte(out, channel[4 * (x + i)]);
        x += count;
    }
}

void hdr_file_write(Pixels pixels, Buffer *out)
{
    ASSERT(pixels.format == PIXELS_RGB_F32);
    size_t width = pixels.width;
    buffer_format(out, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %u +X %zu\n", pixels.height,
                  width);

    uint8_t *row = NEW(uint8_t, 4 * width);
    for (size_t y = 0; y < pixels.height; y++) {
        for (size_t x = 0; x < width; x++)
            encode_rgbe(((const Vec3 *)pixels.data)[y * width + x], &row[4 * x]);
        if (width < MIN_PACKED_WIDTH || width > MAX_PACKED_WIDTH) {
            buffer_append(out, row, 4 * width);
            continue;
        }
        buffer_append(out, (uint8_t[]){2, 2, (uint8_t)(width >> 8), (uint8_t)width}, 4);
        for (int channel = 0; channel < 4; channel++)
            write_channel(row + channel, width, out);
    }
    memory_free(row);
}
