/* A shadow catcher: a ground that shows only shadows. Where the camera sees it, the picture is
 * black, with an opacity of the share of its light that objects take away. Laid over a background,
 * that darkens it just as they would darken a floor of its colour. */
#include "trace/path.h"

static const Vector up = {0, 1, 0};

typedef struct {
    const Tracer *tracer;
    Vector point;
    float open, lost; /* irradiance: were there no objects, and of that what they stop */
} Spot;

static void add_light(Spot *spot, float irradiance, Vector direction, float distance,
                      bool casts_shadows)
{
    if (!(irradiance > 0))
        return;
    spot->open += irradiance;
    AccelRay ray = {spot->point, direction, 0, distance};
    if (casts_shadows)
        spot->lost += irradiance * (1 - brightness(transmittance(spot->tracer, &ray, true)) /
                                            brightness(splat(1)));
}

/* Opacity is not denoised, so this takes several directions: some by the sky's brightness, and some
 * by the cosine, each weighed against both. */
static void add_sky(Spot *spot, Float4 u)
{
    enum { PAIRS = 3 };
    const SkyLight *sky = &spot->tracer->sky;
    for (int i = 0; i < (sky_is_sampled(sky) ? 2 : 1) * PAIRS; i++) {
        float first = (u[0] + (float)(i % PAIRS)) / PAIRS,
              second = fmodf(u[1] + 0.382F * (float)i, 1), unused;
        Vector local = sample_cosine_hemisphere(first, second);
        Vector direction = i < PAIRS ? (Vector){local[X], local[Z], local[Y]}
                                     : sky_sample(sky, first, second, &unused);
        float cosine = direction[Y];
        if (cosine > 0)
            add_light(
                spot,
                brightness(sky_radiance(sky, direction)) * cosine /
                    (PAIRS * (cosine / PI + (sky_is_sampled(sky) ? sky_pdf(sky, direction) : 0))),
                direction, INFINITY, true);
    }
}

static void add_lamps(Spot *spot, const PunctualLights *lamps, Float4 u)
{
    PunctualSample lamp;
    if (!lamps->count || !punctual_lights_choose(lamps, spot->point, up, u[2], u[3], &lamp))
        return;
    Basis around = basis_around(lamp.axis);
    add_light(spot, brightness(lamp.irradiance) * lamp.axis[Y],
              basis_apply(&around, sample_cone(lamp.versine, u[0], u[1])), lamp.distance,
              lamp.casts_shadows);
}

static void add_area_lights(Spot *spot, const AreaLights *lights, Float4 u)
{
    enum { MOST_TRIED = 8 }; /* of more, it takes some at random */
    size_t step = (lights->count + MOST_TRIED - 1) / MOST_TRIED;
    for (size_t i = (size_t)(u[2] * (float)step); i < lights->count; i += step) {
        const AreaLight *light = &lights->items[i];
        AreaSample way = area_light_sample(light, spot->point, u[0], u[1]);
        if (way.pdf > 0)
            add_light(spot, brightness(light->radiance) * way.direction[Y] * (float)step / way.pdf,
                      way.direction, way.distance, light->casts_shadows);
    }
}

float ground_shadow(const Path *path, const AccelRay *ray)
{
    const Tracer *tracer = path->tracer;
    float level = accel_point(&tracer->accel, VEC3(0, 0, 0))[Y];
    float distance = (level - ray->origin[Y]) / ray->direction[Y];
    if (!(ray->direction[Y] < 0 && distance > 0 && distance < 1e9F))
        return 0;
    Spot spot = {tracer, ray->origin + ray->direction * distance};
    Float4 u = path_numbers(path, FOR_LIGHTS);
    if (tracer->sky.strength > 0)
        add_sky(&spot, u);
    add_lamps(&spot, &tracer->suns, u);
    add_lamps(&spot, &tracer->bulbs, u);
    add_area_lights(&spot, &tracer->area_lights, u);
    return spot.open > 0 ? CLAMP(spot.lost / spot.open, 0, 1) : 0;
}
