#include "frame/meter.h"

#include "frame/daylight.h"
#include "math/srgb.h"

float meter_light(const PlacedLight *placed, Vec3 point)
{
    const Light *light = &placed->light;
    float intensity = light->intensity * luminance(light->color);
    if (light->kind == LIGHT_DIRECTIONAL)
        return intensity;
    Vec3 way = glms_vec3_sub(point, placed->position);
    float cosine = glms_vec3_dot(vec3_normalize_or(way, placed->direction), placed->direction);
    float squared = fmaxf(glms_vec3_norm2(way), 1e-6F);
    if (light->kind == LIGHT_AREA)
        return intensity * fmaxf(cosine, 0) / (squared + light->width * light->height / GLM_PIf);
    bool is_outside =
        (light->kind == LIGHT_SPOT && cosine < cosf(glm_rad(light->outer_cone_degrees))) ||
        (light->range > 0 && squared > glm_pow2(light->range));
    return is_outside ? 0 : intensity / squared;
}

/* Over the upper half. */
static float mean_luminance(Pixels sky)
{
    double sum = 0, weights = 0;
    for (size_t y = 0; y < (sky.height + 1) / 2; y++) {
        float weight = sinf(GLM_PIf * ((float)y + 0.5F) / (float)sky.height);
        for (size_t x = 0; x < sky.width; x++)
            sum += weight * luminance(((const Vec3 *)sky.data)[y * sky.width + x]);
        weights += weight * (double)sky.width;
    }
    return (float)(sum / weights);
}

/* The studio is made so that white looks white at a strength of 1. */
static float sky_luminance(const Frame *frame)
{
    const Environment *environment = &frame->environment;
    Pixels image = library_image(frame->library, frame->sky_image)->pixels;
    float mean = environment->sky == SKY_NONE ? 0 : 1;
    if (environment->sky == SKY_IMAGE && image.data && image.format == PIXELS_RGB_F32)
        mean = mean_luminance(image);
    if (environment->sky == SKY_DAYLIGHT) {
        Pixels panorama = daylight_panorama(environment);
        mean = mean_luminance(panorama);
        memory_free(panorama.data);
    }
    return environment->strength * mean;
}

/* Most surfaces stand at a slant to a lamp, and the lamps are not all on one side. */
float meter_exposure(const Frame *frame)
{
    enum { SPOTS = 128 };
    const float slant = 0.7F;
    float readings[SPOTS] = {0}, sky = sky_luminance(frame);
    size_t count = 0;
    for (size_t i = 0; i < SPOTS && frame->renderables.count; i++) {
        const Renderable *renderable =
            &frame->renderables.items[i * frame->renderables.count / SPOTS];
        const Geometry *geometry = library_geometry(frame->library, renderable->geometry);
        if (!geometry->index_count)
            continue;
        Vec3 point = mat4_point(
            renderable->world_from_local,
            geometry->positions[geometry->indices[id_scramble(i) % geometry->index_count]]);
        float lux = 0;
        for (size_t k = 0; k < frame->lights.count; k++)
            lux += meter_light(&frame->lights.items[k], point);
        readings[count++] = sky + slant * lux / GLM_PIf;
    }
    array_sort_items(readings, count, sizeof *readings, compare_floats);
    float bright = count ? readings[count * 7 / 10] : sky;
    return isnormal(bright) ? CLAMP(rintf(-10 * log2f(bright)) / 10, -24, 24) + 0.0F : 0;
}

float meter_loose_exposure(const Frame *frame)
{
    const float blown_out_stops = -2.5F;
    float stops = frame->lights.count ? meter_exposure(frame) : 0;
    return stops > blown_out_stops ? 0 : stops;
}
