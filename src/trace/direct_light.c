/* Next-event estimation: draws a direction towards each kind of source, and asks whether anything
 * is in the way. The kinds differ too much to be compared, so each gets a sample of its own. */
#include "trace/path.h"

static bool is_behind(const Surface *surface, Vector direction)
{
    return dot(direction, surface->face_normal) < 0;
}

static Color from_sky(const Path *path, const PathVertex *vertex, Float4 u)
{
    const SkyLight *sky = &path->tracer->sky;
    float pdf;
    Vector direction = sky_sample(sky, u[0], u[1], &pdf);
    if (!(pdf > 0) || (path->sees_backdrop && is_behind(&vertex->surface, direction)))
        return splat(0);
    Scattering scattering = bsdf_evaluate(&vertex->bsdf, direction);
    if (is_black(scattering.value))
        return splat(0);

    AccelRay ray = surface_ray(&vertex->surface, direction, INFINITY);
    Color passed = transmittance(path->tracer, &ray, false);
    if (is_black(passed))
        return passed;
    return sky_radiance(sky, direction) * passed * scattering.value *
           (mis_weight(pdf, scattering.pdf) / pdf);
}

ALWAYS_INLINE Color from_emitters(const Path *path, const PathVertex *vertex, Float4 u)
{
    EmitterSample sample;
    if (!emitters_sample(&path->tracer->emitters, vertex->surface.position, u, &sample))
        return splat(0);
    Scattering scattering = bsdf_evaluate(&vertex->bsdf, sample.direction);
    if (is_black(scattering.value))
        return splat(0);
    Vector origin = surface_ray_origin(&vertex->surface, sample.direction);
    return emitter_light(path->tracer, &sample, origin) * scattering.value *
           (mis_weight(sample.pdf, scattering.pdf) / sample.pdf);
}

/* The share of a lamp's light that arrives from `direction`.
 *
 * Without caustics, light goes straight through glass to the surfaces beyond. The same light must
 * then not also reach them by being found from inside the glass. */
static Color lamp_visibility(const Path *path, const Surface *surface,
                             const PunctualSample *punctual, Vector direction)
{
    bool goes_straight = !path->tracer->settings.caustics;
    bool goes_through = is_behind(surface, direction) && surface->transmission > 0;
    if (goes_straight && goes_through && path->is_diffused)
        return splat(0);
    if (!punctual->casts_shadows)
        return splat(1);

    bool enters_solid = surface->is_solid && goes_through == surface->is_front;
    AccelRay ray = surface_ray(surface, direction, punctual->distance);
    return transmittance(path->tracer, &ray, goes_straight && !enters_solid);
}

/* Lamps are not part of the acceleration structure, so no path can hit them. Both ways of finding
 * one are tried here: a direction within its disc, and the direction that the BSDF drew. */
static Color from_lamps(const Path *path, const PathVertex *vertex,
                        const PunctualLights *punctual_lights, Float4 u)
{
    const Surface *surface = &vertex->surface;
    Vector lit_side =
        surface->transmission > 0 || surface->is_translucent ? splat(0) : surface->face_normal;
    PunctualSample punctual;
    if (!punctual_lights_choose(punctual_lights, surface->position, lit_side, u[2], u[3],
                                &punctual))
        return splat(0);

    /* A disc of radiance L gives the irradiance L pi sin^2 = L pi versine (2 - versine). Dividing
     * L by the pdf cancels the versine, so this holds for a point too. */
    float pdf = 1 / (2 * PI * punctual.versine);
    Color radiance_over_pdf = punctual.irradiance * (2 / (2 - punctual.versine));
    Color sum = {0};

    Basis around = basis_around(punctual.axis);
    Vector direction = basis_apply(&around, sample_cone(punctual.versine, u[0], u[1]));
    Scattering scattering = bsdf_evaluate(&vertex->bsdf, direction);
    if (!is_black(scattering.value))
        sum += scattering.value * mis_weight(pdf, scattering.pdf) *
               lamp_visibility(path, surface, &punctual, direction);

    /* The chord between two unit vectors is the square root of twice their versine. */
    const BsdfSample *next = &vertex->next;
    if (vertex->goes_on && next->lobe != LOBE_CLEAR) {
        Vector chord = next->direction - punctual.axis;
        if (dot(chord, chord) < 2 * punctual.versine)
            sum += next->weight * (pdf * mis_weight(next->pdf, pdf)) *
                   lamp_visibility(path, surface, &punctual, next->direction);
    }
    return sum * radiance_over_pdf;
}

/* As for those, both ways are tried here. */
static Color from_area_lights(const Path *path, const PathVertex *vertex, Float4 u)
{
    const Surface *surface = &vertex->surface;
    float chance;
    const AreaLight *light =
        area_lights_choose(&path->tracer->area_lights, surface->position, u[2], &chance);
    if (!light)
        return splat(0);
    Color sum = {0};
    AreaSample way = area_light_sample(light, surface->position, u[0], u[1]);
    Scattering scattering =
        way.pdf > 0 ? bsdf_evaluate(&vertex->bsdf, way.direction) : (Scattering){0};
    PunctualSample lamp = {.distance = way.distance, .casts_shadows = light->casts_shadows};
    if (!is_black(scattering.value))
        sum += scattering.value * (mis_weight(way.pdf, scattering.pdf) / way.pdf) *
               lamp_visibility(path, surface, &lamp, way.direction);

    const BsdfSample *next = &vertex->next;
    if (vertex->goes_on && next->lobe != LOBE_CLEAR) {
        way = area_light_along(light, surface->position, next->direction);
        lamp.distance = way.distance;
        if (way.pdf > 0)
            sum += next->weight * mis_weight(next->pdf, way.pdf) *
                   lamp_visibility(path, surface, &lamp, way.direction);
    }
    return sum * light->radiance / chance;
}

HOT Color direct_light(const Path *path, const PathVertex *vertex)
{
    const Tracer *tracer = path->tracer;
    Float4 u = path_numbers(path, FOR_LIGHTS);
    Color light = {0};
    if (sky_is_sampled(&tracer->sky))
        light += from_sky(path, vertex, u);
    if (tracer->emitters.emitters.count)
        light += from_emitters(path, vertex, u);

    /* As in the viewport, an occlusion map dims all light but that of lamps. */
    light *= vertex->surface.occlusion;
    if (tracer->suns.count)
        light += from_lamps(path, vertex, &tracer->suns, u);
    if (tracer->bulbs.count)
        light += from_lamps(path, vertex, &tracer->bulbs, u);
    if (tracer->area_lights.count)
        light += from_area_lights(path, vertex, u);
    return light;
}
