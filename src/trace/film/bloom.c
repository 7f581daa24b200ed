#include "trace/film/bloom.h"

#include "base/memory.h"
#include "frame/bloom.h"

static Bloom bloom_create(int columns, int rows)
{
    return (Bloom){NEW(Color, (size_t)columns * rows), columns, rows};
}

static Color *texel(const Bloom *bloom, int x, int y)
{
    return &bloom->texels[CLAMP(y, 0, bloom->rows - 1) * bloom->columns +
                          CLAMP(x, 0, bloom->columns - 1)];
}

Color bloom_at(const Bloom *bloom, float u, float v)
{
    float x = u * (float)bloom->columns - 0.5F, y = v * (float)bloom->rows - 0.5F;
    int left = (int)floorf(x), top = (int)floorf(y);
    return mix4(
        mix4(*texel(bloom, left, top), *texel(bloom, left + 1, top), x - (float)left),
        mix4(*texel(bloom, left, top + 1), *texel(bloom, left + 1, top + 1), x - (float)left),
        y - (float)top);
}

static Bloom gather_excess(BloomSource *source, const void *context, uint32_t width,
                           uint32_t height)
{
    Bloom bloom = bloom_create(bloom_columns(VEC2(width, height)), BLOOM_ROWS);
    int taps = (int)MIN((height - 1) / BLOOM_ROWS + 1, MAX_BLOOM_TAPS);
    for (int y = 0; y < bloom.rows * taps; y++) {
        for (int x = 0; x < bloom.columns * taps; x++) {
            Color light = source(context, (uint32_t)((x + 0.5) * width / (bloom.columns * taps)),
                                 (uint32_t)((y + 0.5) * height / (bloom.rows * taps)));
            *texel(&bloom, x / taps, y / taps) +=
                vector_of(bloom_excess(vec3_of(light))) / (float)(taps * taps);
        }
    }
    return bloom;
}

/* Adds `from`, stretched to the size of `to`. */
static void add_resized(const Bloom *to, const Bloom *from, float weight)
{
    for (int y = 0; y < to->rows; y++)
        for (int x = 0; x < to->columns; x++)
            *texel(to, x, y) += weight * bloom_at(from, ((float)x + 0.5F) / (float)to->columns,
                                                  ((float)y + 0.5F) / (float)to->rows);
}

static Bloom blur(const Bloom *from)
{
    static const float weights[] = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    Bloom to = bloom_create(from->columns, from->rows);
    for (int y = 0; y < to.rows; y++)
        for (int x = 0; x < to.columns; x++)
            for (int tap = 0; tap < 25; tap++)
                *texel(&to, x, y) += weights[tap % 5] * weights[tap / 5] *
                                     *texel(from, x + tap % 5 - 2, y + tap / 5 - 2);
    return to;
}

Bloom bloom_make(BloomSource *source, const void *context, uint32_t width, uint32_t height)
{
    Bloom level = gather_excess(source, context, width, height);
    Bloom sum = bloom_create(level.columns, level.rows);
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        Bloom half = bloom_create(level.columns / 2, level.rows / 2);
        add_resized(&half, &level, 1);
        Bloom blurred = blur(&half);
        add_resized(&sum, &blurred, 1.0F / BLOOM_LEVELS);
        memory_free(blurred.texels);
        memory_free(level.texels);
        level = half;
    }
    memory_free(level.texels);
    return sum;
}
