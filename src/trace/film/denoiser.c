#include "trace/film/denoiser.h"

#include "base/memory.h"
#include "trace/simd.h"

#include <stdlib.h>

enum { PASS_READ, PASS_ESTIMATE, PASS_FIRST_FILTER };

/* How far two pixels may differ and still be blended. Light is compared in standard deviations. */
#define LIGHT_TOLERANCE 2.4F
#define NORMAL_TOLERANCE 0.35F
#define ALBEDO_TOLERANCE 0.5F

/* Keeps the division by albedo from magnifying the noise on black surfaces. */
#define ALBEDO_FLOOR 0.03F

/* With fewer samples than this, a pixel's own variance says too little. */
#define TRUSTED_SAMPLES 4

/* What a pixel shows, which tells where the edges are. */
typedef struct {
    Float4 albedo_and_slope; /* the slope is how much the depth changes from pixel to pixel */
    Float4 normal_and_depth; /* the depth is 0 where there is only background */
} Guide;

struct Denoiser {
    uint32_t width, height;
    Guide *guides;
    Float4 *light[2]; /* radiance over albedo, and its variance; passes write each in turn */
};

Denoiser *denoiser_create(uint32_t width, uint32_t height)
{
    size_t count = (size_t)width * height;
    Denoiser *denoiser = NEW(Denoiser, 1);
    *denoiser =
        (Denoiser){width, height, NEW(Guide, count), {NEW(Float4, count), NEW(Float4, count)}};
    return denoiser;
}

void denoiser_destroy(Denoiser *denoiser)
{
    memory_free(denoiser->guides);
    memory_free(denoiser->light[0]);
    memory_free(denoiser->light[1]);
    memory_free(denoiser);
}

ALWAYS_INLINE Float4 with_last(Float4 v, float last)
{
    v[3] = last;
    return v;
}

/* Dividing by the albedo takes the textures out, and leaves the light, which is mostly smooth. */
static void read_pixel(const FilmPixel *pixel, Guide *guide, Float4 *light)
{
    float n = pixel->coverage;
    if (!(n > 0)) {
        *guide = (Guide){0};
        *light = splat(0);
        return;
    }
    Color albedo = vector_of(pixel->albedo) / n + ALBEDO_FLOOR;
    *guide = (Guide){with_last(albedo, 0), with_last(vector_of(pixel->normal), pixel->depth) / n};

    Color mean = vector_of(pixel->radiance) / n;
    float variance = MAX(pixel->squared_brightness / n - square(brightness(mean)), 0) / (n - 1);
    variance /= square(brightness(albedo));
    /* A negative variance tells local_variance not to trust it. */
    *light = with_last(mean / albedo, n < TRUSTED_SAMPLES ? -1 : variance);
}

ALWAYS_INLINE float depth_at(const Denoiser *denoiser, size_t index)
{
    return denoiser->guides[index].normal_and_depth[3];
}

/* The gentler of the steps to either side, since the other may be an object's edge. */
static float depth_slope(const Denoiser *denoiser, size_t at, size_t before, size_t after)
{
    float back = fabsf(depth_at(denoiser, at) - depth_at(denoiser, before));
    float forth = fabsf(depth_at(denoiser, at) - depth_at(denoiser, after));
    return before == at || after == at ? back + forth : MIN(back, forth);
}

/* A variance from a few samples is itself noisy, so take the mean over the pixel's neighbours, or
 * failing that, how much they differ among themselves. */
static float local_variance(const Denoiser *denoiser, int x, int y)
{
    Float4 sum = {0}; /* count, brightness, its square, variance */
    bool is_trusted = true;
    for (int v = MAX(y - 1, 0); v <= MIN(y + 1, (int)denoiser->height - 1); v++)
        for (int u = MAX(x - 1, 0); u <= MIN(x + 1, (int)denoiser->width - 1); u++) {
            Float4 light = denoiser->light[0][(size_t)v * denoiser->width + u];
            float weight = (u == x ? 2.0F : 1.0F) * (v == y ? 2.0F : 1.0F);
            sum += weight * (Float4){1, brightness(light), square(brightness(light)), light[3]};
            is_trusted &= light[3] >= 0;
        }
    sum /= sum[0];
    return is_trusted ? sum[3] : MAX(sum[2] - square(sum[1]), 0);
}

static void estimate_row(Denoiser *denoiser, uint32_t y)
{
    size_t width = denoiser->width;
    for (uint32_t x = 0; x < width; x++) {
        size_t at = y * width + x;
        denoiser->guides[at].albedo_and_slope[3] =
            depth_slope(denoiser, at, x ? at - 1 : at, x + 1 < width ? at + 1 : at) +
            depth_slope(denoiser, at, y ? at - width : at,
                        y + 1 < denoiser->height ? at + width : at);
        denoiser->light[1][at] =
            with_last(denoiser->light[0][at], local_variance(denoiser, (int)x, (int)y));
    }
}

/* About exp(-x), and zero from 8 on. */
ALWAYS_INLINE float fade(float x)
{
    return square(square(square(MAX(1 - x / 8, 0))));
}

/* How unlike two pixels are that lie `distance` apart, in squared tolerances. */
ALWAYS_INLINE float unlikeness(const Guide *a, Float4 a_light, const Guide *b, Float4 b_light,
                               float distance)
{
    /* Each channel counts as much as it shows, which is how the variance was measured. */
    Float4 light = (a_light - b_light) * (a->albedo_and_slope / brightness(a->albedo_and_slope));
    float variance = a_light[3] + b_light[3];
    Float4 shape = a->normal_and_depth - b->normal_and_depth;
    float depth_tolerance = a->albedo_and_slope[3] * distance + a->normal_and_depth[3] * 0.01F;
    Float4 albedo =
        (a->albedo_and_slope - b->albedo_and_slope) / (a->albedo_and_slope + b->albedo_and_slope);

    Float4 squares = light * light / (3 * square(LIGHT_TOLERANCE) * variance + 1e-20F) +
                     shape * shape * (1 / square(NORMAL_TOLERANCE)) +
                     albedo * albedo * (1 / square(ALBEDO_TOLERANCE));
    return sum3(squares) + square(shape[3] / depth_tolerance);
}

/* Blends five by five pixels, `step` apart. The step doubles with each pass, so that a few small
 * filters reach as far as one very large one. */
static Float4 filter_pixel(const Denoiser *denoiser, const Float4 *light, int x, int y, int step)
{
    static const float spline[] = {1.0F / 6, 2.0F / 3, 1, 2.0F / 3, 1.0F / 6};
    size_t center = (size_t)y * denoiser->width + x;
    if (depth_at(denoiser, center) == 0)
        return light[center];

    Float4 sum = {0};
    float total = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++) {
            uint32_t u = (uint32_t)(x + i * step);
            uint32_t v = (uint32_t)(y + j * step);
            size_t at = (size_t)v * denoiser->width + u;
            if (u >= denoiser->width || v >= denoiser->height || depth_at(denoiser, at) == 0)
                continue;
            float distance = (float)(MAX(abs(i), abs(j)) * step);
            float weight = spline[i + 2] * spline[j + 2] *
                           fade(unlikeness(&denoiser->guides[center], light[center],
                                           &denoiser->guides[at], light[at], distance));
            /* The variance of a weighted mean goes with the squares of the weights. */
            sum += light[at] * with_last(splat(weight), square(weight));
            total += weight;
        }
    return total > 0 ? sum / with_last(splat(total), square(total)) : light[center];
}

void denoiser_run(Denoiser *denoiser, const Film *film, uint32_t pass, uint32_t y)
{
    size_t first = (size_t)y * denoiser->width;
    Float4 *out = denoiser->light[pass % 2] + first;
    if (pass == PASS_READ)
        for (uint32_t x = 0; x < denoiser->width; x++)
            read_pixel(&film->pixels[first + x], &denoiser->guides[first + x], &out[x]);
    else if (pass == PASS_ESTIMATE)
        estimate_row(denoiser, y);
    else
        for (uint32_t x = 0; x < denoiser->width; x++)
            out[x] = filter_pixel(denoiser, denoiser->light[(pass - 1) % 2], (int)x, (int)y,
                                  1 << (pass - PASS_FIRST_FILTER));
}

Vec3 denoiser_result(const Denoiser *denoiser, uint32_t x, uint32_t y)
{
    size_t at = (size_t)y * denoiser->width + x;
    return vec3_of(denoiser->light[(DENOISER_PASS_COUNT - 1) % 2][at] *
                   denoiser->guides[at].albedo_and_slope);
}
