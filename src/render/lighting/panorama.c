#include "render/lighting/panorama.h"

#include "frame/studio.h"
#include "math/srgb.h"

enum { STUDIO_WIDTH = 256, SUMMARY_WIDTH = 128, MAX_WIDTH = 4096, MAX_HALF_FLOAT = 60000 };

typedef struct {
    Vec3 *texels;
    int width, height;
} Level;

static Level level_create(int width, int height)
{
    return (Level){NEW(Vec3, (size_t)width * height), width, height};
}

/* Each texel of the result is the mean of the pixels that fall in it. Rows count by their share of
 * the sphere, which shrinks towards the poles. */
static Level reduce(Pixels image, int width, int height)
{
    float decoded[256];
    for (int byte = 0; byte < 256; byte++)
        decoded[byte] = linear_from_srgb((float)byte / 255);

    Level level = level_create(width, height);
    size_t texel_count = (size_t)width * height;
    float *weights = NEW(float, texel_count);
    for (size_t y = 0, i = 0; y < image.height; y++) {
        float weight = MAX(sinf(GLM_PIf * ((float)y + 0.5F) / (float)image.height), 1e-6F);
        size_t row = (size_t)((uint64_t)y * height / image.height) * width;
        for (size_t x = 0; x < image.width; x++, i++) {
            size_t to = row + (size_t)((uint64_t)x * width / image.width);
            for (int channel = 0; channel < 3; channel++) {
                float value = image.format == PIXELS_RGBA8
                                  ? decoded[((const uint8_t *)image.data)[4 * i + channel]]
                                  : ((const float *)image.data)[3 * i + channel];
                level.texels[to].raw[channel] += value > 0 ? weight * MIN(value, 1e30F) : 0;
            }
            weights[to] += weight;
        }
    }
    for (size_t i = 0; i < texel_count; i++)
        level.texels[i] = glms_vec3_divs(level.texels[i], weights[i]);
    memory_free(weights);
    return level;
}

/* Finds where the running total of `weights` reaches the share `u` of their sum, from 0 to 1. */
static float invert_total(const float *weights, int count, float u)
{
    float rest = 0;
    for (int i = 0; i < count; i++)
        rest += u * weights[i];
    int i = 0;
    for (; i < count - 1 && rest > weights[i]; i++)
        rest -= weights[i];
    return ((float)i + MIN(rest / weights[i], 0.999F)) / (float)count;
}

/* The directions are a lattice, warped to be densest where the sky is brightest. */
static SkySummary summarise(Level level)
{
    enum { COLUMNS = SUMMARY_WIDTH, ROWS = COLUMNS / 2 };
    float cells[ROWS][COLUMNS], rows[ROWS] = {0}, halves[2] = {0};
    for (int y = 0; y < ROWS; y++) {
        const Vec3 *row = &level.texels[(size_t)(y * level.height / ROWS) * level.width];
        for (int x = 0; x < COLUMNS; x++) {
            cells[y][x] = (luminance(row[x * level.width / COLUMNS]) + 1e-9F) *
                          sinf(GLM_PIf * ((float)y + 0.5F) / ROWS);
            rows[y] += cells[y][x];
        }
        halves[y >= ROWS / 2] += rows[y];
    }
    SkySummary summary = {.below = halves[1] / halves[0]};
    for (int i = 0; i < SKY_DIRECTION_COUNT; i++) {
        float v = invert_total(rows, ROWS / 2, ((float)i + 0.5F) / SKY_DIRECTION_COUNT) / 2;
        float u = invert_total(cells[(int)(v * ROWS)], COLUMNS, fmodf(0.618034F * (float)i, 1));
        summary.directions[i] = sky_direction_from_uv(VEC2(u, v));
    }
    return summary;
}

/* Takes ownership of `level`. The mip levels are made here, because not every device can draw to
 * half floats, and so that a sun too bright for one level keeps its energy in the next. */
static GLuint upload(Level level, SkySummary *summary)
{
    bool is_summarised = false;
    GLuint texture =
        gpu_create_texture(GL_RGB16F, level.width, level.height, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    for (int mip = 0; level.texels; mip++) {
        if (!is_summarised && level.width <= SUMMARY_WIDTH) {
            *summary = summarise(level);
            is_summarised = true;
        }
        Level next = {0};
        if (level.width > 1 || level.height > 1)
            next = reduce((Pixels){level.texels, PIXELS_RGB_F32, level.width, level.height},
                          MAX(level.width / 2, 1), MAX(level.height / 2, 1));
        for (size_t i = 0; i < (size_t)level.width * level.height; i++)
            level.texels[i] = glms_vec3_clamp(level.texels[i], 0, MAX_HALF_FLOAT);
        gpu_write_texels(mip, (TexelRange){0, 0, level.width, level.height}, GL_RGB, GL_FLOAT,
                         level.texels);
        memory_free(level.texels);
        level = next;
    }
    return texture;
}

GLuint panorama_of_studio(SkySummary *summary)
{
    Level level = level_create(STUDIO_WIDTH, STUDIO_WIDTH / 2);
    for (int y = 0; y < level.height; y++) {
        for (int x = 0; x < level.width; x++) {
            Vec2 uv = VEC2((x + 0.5F) / level.width, (y + 0.5F) / level.height);
            level.texels[y * level.width + x] = studio_radiance(sky_direction_from_uv(uv));
        }
    }
    return upload(level, summary);
}

GLuint panorama_of_image(const Gpu *gpu, Pixels image, SkySummary *summary)
{
    uint32_t max_width = MIN(MAX_WIDTH, gpu->max_texture_size);
    return upload(reduce(image, MIN(image.width, max_width), MIN(image.height, max_width / 2)),
                  summary);
}
