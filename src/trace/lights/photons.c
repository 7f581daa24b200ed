#include "trace/lights/photons.h"

#include "trace/path.h"

enum { PHOTONS_PER_SOURCE = 1 << 15, MAX_GLANCES = 6 };

/* Light that reaches a point from one direction. */
typedef struct {
    Vector to_light;
    float distance, irradiance;
} Beam;

typedef enum { SKY, EMITTERS, SUNS, BULBS, SOURCE_COUNT } Source;

static bool has_source(const Tracer *tracer, Source source)
{
    const bool has[SOURCE_COUNT] = {sky_is_sampled(&tracer->sky),
                                    tracer->emitters.emitters.count > 0, tracer->suns.count > 0,
                                    tracer->bulbs.count > 0};
    return has[source];
}

static Beam draw_beam(const Tracer *tracer, Source source, Vector point, Float4 u)
{
    if (source == SKY) {
        float pdf;
        Vector to_sky = sky_sample(&tracer->sky, u[0], u[1], &pdf);
        return (Beam){to_sky, INFINITY, brightness(sky_radiance(&tracer->sky, to_sky)) / pdf};
    }
    EmitterSample sample;
    if (source == EMITTERS && emitters_sample(&tracer->emitters, point, u, &sample))
        return (Beam){sample.direction, length(sample.position - point) * 0.999F,
                      brightness(tracer_material(tracer, &sample.spot)->emission) / sample.pdf};
    PunctualSample punctual;
    const PunctualLights *punctual_lights = source == SUNS ? &tracer->suns : &tracer->bulbs;
    if (source >= SUNS &&
        punctual_lights_choose(punctual_lights, point, splat(0), u[2], u[3], &punctual))
        return (Beam){punctual.axis, punctual.distance, brightness(punctual.irradiance)};
    return (Beam){0};
}

/* Most light misses the shiny things, so a photon starts at a point on one, and looks back for its
 * source. Returns its power, or 0, and the last short stretch of its way to that point. */
static float launch(const Tracer *tracer, const Instance *instance, Source source,
                    const Sampler *sampler, AccelRay *ray)
{
    Float4 u = sampler_get(sampler, 0);
    uint32_t count = geometry_triangle_count(instance->geometry);
    Vector p[3];
    instance_triangle(instance, (uint32_t)((double)u[0] * count), p);
    Vector point = basis_apply(&(Basis){p[0], p[1], p[2]}, sample_triangle(u[2], u[3]));
    Vector twice_area = cross(p[1] - p[0], p[2] - p[0]);

    Beam beam = draw_beam(tracer, source, point, sampler_get(sampler, 1));
    float power = beam.irradiance * fabsf(dot(twice_area, beam.to_light)) * (float)count;
    float gap = 0.01F * sqrtf(length(twice_area));
    AccelRay back = {point, beam.to_light, gap, beam.distance};
    if (!(power > 0 && power < INFINITY) || is_black(transmittance(tracer, &back, false)))
        return 0;
    *ray = (AccelRay){point + beam.to_light * gap, -beam.to_light, 0, 2 * gap};
    return power;
}

/* Light scatters alike in both directions, so the BSDF serves photons as it does paths. */
static void follow(const Tracer *tracer, const Sampler *sampler, AccelRay ray, float power,
                   Photons *photons)
{
    Photon photon = {.power = power};
    Hit hit;
    for (uint32_t glances = 0;
         glances <= MAX_GLANCES && accel_intersect(&tracer->accel, &ray, NULL, &hit); glances++) {
        Surface surface;
        surface_at(&surface, &tracer->accel, tracer_material(tracer, &hit.spot), &hit,
                   -ray.direction);
        if (!surface_is_shiny(&surface)) {
            photon.landing = surface.position;
            if (glances > 0 && photon.power > 0)
                array_push(photons, photon);
            return;
        }
        Bsdf bsdf;
        BsdfSample next;
        bsdf_init(&bsdf, &surface, -ray.direction, &tracer->ggx);
        if (!bsdf_sample(&bsdf, sampler_get(sampler, 2 + glances), &next))
            return;
        photon.glance = surface.position;
        photon.instance = hit.spot.instance;
        photon.power *= brightness(next.weight);
        ray = surface_ray(&surface, next.direction, INFINITY);
    }
}

/* A map may make any metal smooth. */
static bool may_be_shiny(const TraceMaterial *trace_material)
{
    Surface smoothest = trace_material->plain;
    if (trace_material->maps[MAP_METALLIC_ROUGHNESS].pixels.data)
        smoothest.roughness = 0;
    return surface_is_shiny(&smoothest);
}

/* Each photon tries the next of the `shiny` instances. */
static void shoot_from(const Tracer *tracer, Source source, const U32Array *shiny, Photons *photons)
{
    for (uint32_t i = 0; i < PHOTONS_PER_SOURCE; i++) {
        uint32_t instance = shiny->items[i % shiny->count];
        Sampler sampler = sampler_start(&tracer->sobol, instance, i / (uint32_t)shiny->count);
        AccelRay ray;
        float power =
            launch(tracer, &tracer->accel.instances.items[instance], source, &sampler, &ray);
        if (power > 0)
            follow(tracer, &sampler, ray, power, photons);
    }
}

Photons photons_shoot(const Tracer *tracer)
{
    U32Array shiny = {0};
    for (uint32_t i = 0; i < tracer->accel.instances.count; i++)
        if (may_be_shiny(tracer_material(tracer, &(TrianglePoint){.instance = i})))
            array_push(&shiny, i);

    Photons photons = {0};
    for (Source source = 0; source < SOURCE_COUNT; source++)
        if (shiny.count && has_source(tracer, source))
            shoot_from(tracer, source, &shiny, &photons);
    array_free(&shiny);
    return photons;
}
