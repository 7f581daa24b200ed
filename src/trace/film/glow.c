#include "trace/film/glow.h"

#include "base/memory.h"
#include "frame/bloom.h"

static Glow glow_create(int columns, int rows)
{
    return (Glow){NEW(Color, (size_t)columns * rows), columns, rows};
}

static Color *texel(const Glow *glow, int x, int y)
{
    return &glow->texels[CLAMP(y, 0, glow->rows - 1) * glow->columns +
                         CLAMP(x, 0, glow->columns - 1)];
}

Color glow_at(const Glow *glow, float u, float v)
{
    float x = u * (float)glow->columns - 0.5F, y = v * (float)glow->rows - 0.5F;
    int left = (int)floorf(x), top = (int)floorf(y);
    return mix4(mix4(*texel(glow, left, top), *texel(glow, left + 1, top), x - (float)left),
                mix4(*texel(glow, left, top + 1), *texel(glow, left + 1, top + 1), x - (float)left),
                y - (float)top);
}

static Glow gather_excess(GlowSource *source, const void *context, uint32_t width, uint32_t height)
{
    Glow glow = glow_create(glow_columns(VEC2(width, height)), GLOW_ROWS);
    int taps = (int)MIN((height - 1) / GLOW_ROWS + 1, MAX_GLOW_TAPS);
    for (int y = 0; y < glow.rows * taps; y++) {
        for (int x = 0; x < glow.columns * taps; x++) {
            Color light = source(context, (uint32_t)((x + 0.5) * width / (glow.columns * taps)),
                                 (uint32_t)((y + 0.5) * height / (glow.rows * taps)));
            *texel(&glow, x / taps, y / taps) +=
                vector_of(bloom_excess(vec3_of(light))) / (float)(taps * taps);
        }
    }
    return glow;
}

/* Adds `from`, stretched to the size of `to`. */
static void add_resized(const Glow *to, const Glow *from, float weight)
{
    for (int y = 0; y < to->rows; y++)
        for (int x = 0; x < to->columns; x++)
            *texel(to, x, y) += weight * glow_at(from, ((float)x + 0.5F) / (float)to->columns,
                                                 ((float)y + 0.5F) / (float)to->rows);
}

static Glow blur(const Glow *from)
{
    static const float weights[] = {1 / 16.0F, 4 / 16.0F, 6 / 16.0F, 4 / 16.0F, 1 / 16.0F};
    Glow to = glow_create(from->columns, from->rows);
    for (int y = 0; y < to.rows; y++)
        for (int x = 0; x < to.columns; x++)
            for (int tap = 0; tap < 25; tap++)
                *texel(&to, x, y) += weights[tap % 5] * weights[tap / 5] *
                                     *texel(from, x + tap % 5 - 2, y + tap / 5 - 2);
    return to;
}

Glow glow_make(GlowSource *source, const void *context, uint32_t width, uint32_t height)
{
    Glow level = gather_excess(source, context, width, height);
    Glow sum = glow_create(level.columns, level.rows);
    for (int i = 0; i < GLOW_LEVELS; i++) {
        Glow half = glow_create(level.columns / 2, level.rows / 2);
        add_resized(&half, &level, 1);
        Glow blurred = blur(&half);
        add_resized(&sum, &blurred, 1.0F / GLOW_LEVELS);
        memory_free(blurred.texels);
        memory_free(level.texels);
        level = half;
    }
    memory_free(level.texels);
    return sum;
}
