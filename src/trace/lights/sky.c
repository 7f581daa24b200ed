#include "trace/lights/sky.h"

#include "frame/daylight.h"
#include "frame/stamp.h"
#include "frame/studio.h"
#include "trace/material/microfacet.h"

#define BLURRED_ROUGHNESS 0.45F

enum { MAX_COLUMNS = 1024, STUDIO_COLUMNS = 128, BLURRED_COLUMNS = 64 };

static const TextureMap equirectangular = {.scale = {{1, 1}}, .wrap_v = WRAP_CLAMP};

static Vector cell_direction(uint32_t column, uint32_t row, uint32_t columns, uint32_t rows)
{
    Vec2 uv = VEC2(((float)column + 0.5F) / (float)columns, ((float)row + 0.5F) / (float)rows);
    return vector_of(sky_direction_from_uv(uv));
}

/* Rows shrink towards the poles, as the sine of their angle from them. */
static float row_size(uint32_t row, uint32_t rows)
{
    return unit_circle(((float)row + 0.5F) / (float)rows / 2)[Y];
}

/* The mean over one cell of a grid, and over the texels around it, which filtering blends in. */
static Color cell_radiance(const SkyLight *sky, uint32_t column, uint32_t row, uint32_t columns,
                           uint32_t rows)
{
    if (!sky->image.pixels.data)
        return vector_of(studio_radiance(vec3_of(cell_direction(column, row, columns, rows))));

    int64_t width = sky->image.pixels.width;
    int64_t height = sky->image.pixels.height;
    Color sum = {0};
    float count = 0;
    for (int64_t y = row * height / rows - 1; y <= (row + 1) * height / rows; y++)
        for (int64_t x = column * width / columns - 1; x <= (column + 1) * width / columns; x++) {
            int64_t wrapped_x = x < 0 ? width - 1 : x < width ? x : 0;
            sum +=
                texture_texel(&sky->image, (uint32_t)wrapped_x, (uint32_t)CLAMP(y, 0, height - 1));
            count++;
        }
    return sum / count;
}

/* Turns the weights in totals[1..count] into running totals from 0 to 1, and returns their sum. */
static float accumulate(float *totals, uint32_t count)
{
    for (uint32_t i = 1; i <= count; i++)
        totals[i] += totals[i - 1];
    float sum = totals[count];
    if (sum > 0)
        for (uint32_t i = 1; i <= count; i++)
            totals[i] /= sum;
    return sum;
}

static float *totals_of_row(const SkyLight *sky, uint32_t row)
{
    return sky->column_totals + (size_t)row * (sky->columns + 1);
}

static void build_distribution(SkyLight *sky)
{
    const Pixels *pixels = &sky->image.pixels;
    sky->columns = pixels->data ? CLAMP(pixels->width, 16, MAX_COLUMNS) : STUDIO_COLUMNS;
    sky->rows = sky->columns / 2;
    sky->row_totals = NEW(float, sky->rows + 1);
    sky->column_totals = NEW(float, (size_t)sky->rows *(sky->columns + 1));

    double light = 0;
    double area = 0;
    for (uint32_t row = 0; row < sky->rows; row++) {
        float size = row_size(row, sky->rows);
        for (uint32_t column = 0; column < sky->columns; column++) {
            float weight = brightness(cell_radiance(sky, column, row, sky->columns, sky->rows));
            totals_of_row(sky, row)[column + 1] = weight;
            light += (double)weight * size;
            area += size;
        }
    }

    /* Sampling the BSDF already finds an even glow well, so these samples go only to what stands
     * out of it (Karlik and others, "MIS Compensation", 2019). Taking off less than the whole mean
     * leaves an even sky something to sample. */
    float glow = (float)(light / area) * 0.75F;
    for (uint32_t row = 0; row < sky->rows; row++) {
        float *totals = totals_of_row(sky, row);
        for (uint32_t i = 1; i <= sky->columns; i++)
            totals[i] = MAX(totals[i] - glow, 0);
        sky->row_totals[row + 1] = accumulate(totals, sky->columns) * row_size(row, sky->rows);
    }
    float sum = accumulate(sky->row_totals, sky->rows);
    if (!(sum > 0 && sum < INFINITY)) {
        memory_free(sky->row_totals);
        sky->row_totals = NULL;
    }
}

static void build_blurred(SkyLight *sky)
{
    enum { COLUMNS = BLURRED_COLUMNS, ROWS = COLUMNS / 2, CELLS = COLUMNS * ROWS };
    Vector *directions = NEW(Vector, CELLS);
    Color *light = NEW(Color, CELLS); /* times the cell's size, which the last lane holds */
    for (uint32_t i = 0; i < CELLS; i++) {
        directions[i] = cell_direction(i % COLUMNS, i / COLUMNS, COLUMNS, ROWS);
        light[i] = cell_radiance(sky, i % COLUMNS, i / COLUMNS, COLUMNS, ROWS);
        light[i][3] = 1;
        light[i] *= row_size(i / COLUMNS, ROWS);
    }

    /* The kernel is GGX's lobe about the direction, as a rough mirror would show the sky. */
    const float alpha_squared = square(ggx_alpha(BLURRED_ROUGHNESS));
    Vec3 *blurred = NEW(Vec3, CELLS);
    for (uint32_t i = 0; i < CELLS; i++) {
        Color sum = {0};
        for (uint32_t j = 0; j < CELLS; j++) {
            float cosine = dot(directions[i], directions[j]);
            if (cosine > 0)
                sum += light[j] * (cosine / square(1 + (alpha_squared - 1) * (1 + cosine) / 2));
        }
        blurred[i] = vec3_of(sum / sum[3]);
    }
    sky->blurred =
        texture_make((Pixels){blurred, PIXELS_RGB_F32, COLUMNS, ROWS}, &equirectangular, NULL);
    memory_free(directions);
    memory_free(light);
}

static void build_tables(SkyLight *sky, const Frame *frame, const ByteValues *byte_values)
{
    const Environment *environment = &frame->environment;
    Pixels image = {0};
    if (environment->sky == SKY_IMAGE)
        image = library_image(frame->library, frame->sky_image)->pixels;
    if (environment->sky == SKY_DAYLIGHT) {
        image = daylight_panorama(environment);
        sky->daylight = image.data;
    }
    if (image.data)
        sky->image = texture_make(image, &equirectangular, byte_values->srgb);
    build_distribution(sky);
    if (environment->background == BACKGROUND_BLURRED_SKY)
        build_blurred(sky);
}

void sky_update(SkyLight *sky, const Frame *frame, const ByteValues *byte_values)
{
    const Environment *environment = &frame->environment;
    float strength = environment->sky == SKY_NONE ? 0 : environment->strength;
    uint64_t stamp = strength > 0 ? id_derive(stamp_of_sky(frame), environment->background) : 0;
    if (stamp != sky->stamp) {
        sky_free(sky);
        *sky = (SkyLight){.stamp = stamp};
        if (strength > 0)
            build_tables(sky, frame, byte_values);
    }
    sky->strength = strength;
    sky->sky_from_world = basis_of(sky_from_world(environment));
}

void sky_free(SkyLight *sky)
{
    memory_free(sky->daylight);
    memory_free(sky->blurred.pixels.data);
    memory_free(sky->row_totals);
    memory_free(sky->column_totals);
}

static Color look_up(const SkyLight *sky, const Texture *texture, Vector direction)
{
    if (sky->strength == 0)
        return splat(0);
    Vec3 turned = vec3_of(basis_apply(&sky->sky_from_world, direction));
    if (!texture->pixels.data)
        return vector_of(studio_radiance(turned)) * sky->strength;
    return texture_sample(texture, sky_uv_from_direction(turned)) * sky->strength;
}

Color sky_radiance(const SkyLight *sky, Vector direction)
{
    return look_up(sky, &sky->image, direction);
}

Color sky_background(const SkyLight *sky, Vector direction)
{
    return look_up(sky, sky->blurred.pixels.data ? &sky->blurred : &sky->image, direction);
}

/* The cell that `u` falls in. Leaves in `u` where in the cell it fell. */
static uint32_t find_cell(const float *totals, uint32_t count, float *u)
{
    uint32_t cell = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        cell += totals[cell + half] <= *u ? half : 0;
        count -= half;
    }
    *u = (*u - totals[cell]) / (totals[cell + 1] - totals[cell]);
    return cell;
}

/* The image spans 2 pi by pi, and `sine` is how much it is stretched at this latitude. */
static float cell_pdf(const SkyLight *sky, uint32_t column, uint32_t row, float sine)
{
    const float *totals = totals_of_row(sky, row);
    float chance =
        (sky->row_totals[row + 1] - sky->row_totals[row]) * (totals[column + 1] - totals[column]);
    return sine > 0 ? chance * (float)(sky->columns * sky->rows) / (2 * PI * PI * sine) : 0;
}

Vector sky_sample(const SkyLight *sky, float u, float v, float *pdf)
{
    uint32_t row = find_cell(sky->row_totals, sky->rows, &v);
    uint32_t column = find_cell(totals_of_row(sky, row), sky->columns, &u);

    /* This is sky_direction_from_uv, without libm. */
    Vector around = -unit_circle(((float)column + u) / (float)sky->columns);
    Vector down = unit_circle(((float)row + v) / (float)sky->rows / 2);
    *pdf = cell_pdf(sky, column, row, down[Y]);
    return basis_project(&sky->sky_from_world,
                         (Vector){around[X] * down[Y], down[X], around[Y] * down[Y]});
}

float sky_pdf(const SkyLight *sky, Vector direction)
{
    Vector turned = basis_apply(&sky->sky_from_world, direction);
    Vec2 uv = sky_uv_from_direction(vec3_of(turned));
    float column = CLAMP(uv.x * (float)sky->columns, 0, (float)sky->columns - 1);
    float row = CLAMP(uv.y * (float)sky->rows, 0, (float)sky->rows - 1);
    return cell_pdf(sky, (uint32_t)column, (uint32_t)row,
                    sqrtf(square(turned[X]) + square(turned[Z])));
}
