/* The light that leaves a surface towards the viewer is what it emits, plus what it scatters:
 *
 *     L(wo) = Le + integral of f(wo, wi) Li(wi) cos(theta) over all directions wi
 *
 * and Li is in turn the light that leaves another surface (Kajiya, 1986). A path estimates the
 * integral from one direction, drawn at random, and so becomes a loop. Small bright sources are
 * seldom found that way, so each vertex also aims at them: see direct_light.c. */
#include "trace/path.h"

/* Roulette starts once the throughput, as a vector, is shorter than this. White is 1.73 long. */
#define ROULETTE_THRESHOLD 1.5F

/* Adds light that has reached the path's end, after `turns` changes of direction in all. */
ALWAYS_INLINE void add_light(const Path *path, Color light, int turns, PathResult *result)
{
    light *= path->throughput;
    float peak = largest3(light);
    if (turns > 1 && peak > path->tracer->max_bounced)
        light *= path->tracer->max_bounced / peak;
    result->radiance += light;
}

/* What the denoiser is told of a pixel comes from the first thing in it that can be made out: past
 * any mirrors and glass, that is the first blurring surface, or else whatever glows. */
ALWAYS_INLINE void add_guides(const Path *path, Color color, Vector normal, PathResult *result)
{
    if (!path->has_guides) {
        result->albedo += path->throughput * color;
        result->normal += normal;
    }
}

static void leave_scene(const Path *path, Vector direction, PathResult *result)
{
    const Tracer *tracer = path->tracer;
    if (path->bounce == 0) {
        result->background = sky_background(&tracer->sky, direction);
        return;
    }

    Color light = tracer->backdrop;
    float weight = 1;
    if (!path->sees_backdrop) {
        light = sky_radiance(&tracer->sky, direction);
        if (sky_is_sampled(&tracer->sky))
            weight = mis_weight(path->turn_pdf, sky_pdf(&tracer->sky, direction));
    }
    add_light(path, light * weight, path->bounce, result);
    add_guides(path, light, splat(0), result);
}

ALWAYS_INLINE void add_emission(const Path *path, const TraceMaterial *trace_material,
                                const Hit *hit, Vector position, PathResult *result)
{
    const Tracer *tracer = path->tracer;
    if (!trace_material->glows || !(hit->is_front || trace_material->values->double_sided))
        return;
    Color light = surface_emission(tracer_geometry(tracer, &hit->spot), trace_material, &hit->spot);
    float weight = 1;
    if (path->turn_pdf < INFINITY)
        weight = mis_weight(path->turn_pdf, emitters_pdf(&tracer->emitters, path->turn_position,
                                                         &hit->spot, position));
    add_light(path, light * weight, path->bounce, result);
    add_guides(path, light, splat(0), result);
}

/* Solids may overlap, as a drink does its glass, so they need not be left in order. */
static void cross_boundary(Path *path, const TraceMaterial *solid, bool enters)
{
    if (enters && path->medium_count < MAX_MEDIA)
        path->media[path->medium_count++] = solid;
    for (int i = path->medium_count - 1; !enters && i >= 0; i--) {
        if (path->media[i] == solid) {
            for (path->medium_count--; i < path->medium_count; i++)
                path->media[i] = path->media[i + 1];
            return;
        }
    }
}

/* Each colour bends by an index of its own, so the path goes on with one, for all three. */
static void disperse(Path *path, const Material *material, Surface *surface)
{
    if (!path->channel) {
        path->channel = 1 + MIN((int)(3 * path_numbers(path, FOR_OPACITY)[1]), 2);
        Color only = {0};
        only[path->channel - 1] = 3;
        path->throughput *= only;
    }
    surface->ior += material_ior_spread(material) * (float)(path->channel - 2);
}

/* Sends the path on in the direction that the vertex drew. */
ALWAYS_INLINE AccelRay turn(Path *path, const PathVertex *vertex, const TraceMaterial *material)
{
    const Surface *surface = &vertex->surface;
    const BsdfSample *next = &vertex->next;
    path->bounce++;
    path->throughput *= next->weight * surface->occlusion;
    path->is_diffused |= bsdf_lobe_roughness(&vertex->bsdf, next->lobe) >= MATTE_ROUGHNESS;
    bool goes_through = dot(next->direction, surface->face_normal) < 0;
    path->sees_backdrop &= goes_through;
    if (goes_through && next->lobe != LOBE_TRANSLUCENT) {
        path->crossings += path->crossings < MAX_CROSSINGS;
        if (surface->is_solid)
            cross_boundary(path, material, surface->is_front);
    }

    /* Shadow rays cross a clear wall too, so for weighing against them it is not a turn. */
    if (next->lobe != LOBE_CLEAR) {
        path->turn_position = surface->position;
        path->turn_pdf = next->pdf;
    }
    return surface_ray(surface, next->direction, INFINITY);
}

/* Russian roulette: most dim paths end, and the rest count for them. */
ALWAYS_INLINE float chance_to_go_on(const Path *path, const PathVertex *vertex)
{
    /* A mirror or glass gets nearly all its light by the path going on. So does the first surface
     * from a sky, and its highlights from lamps. */
    const Tracer *tracer = path->tracer;
    bool is_first = path->bounce == 0;
    if ((surface_is_shiny(&vertex->surface) && !vertex->bsdf.is_matte) ||
        (is_first && (tracer->sky.strength > 0 || tracer->suns.count || tracer->bulbs.count ||
                      tracer->area_lights.count)))
        return 1;

    /* Noise shows on a dark surface as on a bright one, if the camera sees it directly. */
    float chance = length(path->throughput * vertex->bsdf.albedo) / ROULETTE_THRESHOLD;
    return CLAMP(chance, is_first ? 0.5F : 0, 1);
}

/* Roulette comes first, so that a path that ends here is spared drawing a direction. */
ALWAYS_INLINE bool draw_next(const Path *path, PathVertex *vertex)
{
    Float4 u = path_numbers(path, FOR_SCATTERING);
    float chance = chance_to_go_on(path, vertex);
    if (!(u[3] < chance) || !caustic_map_sample(&path->tracer->caustics, &vertex->surface,
                                                &vertex->bsdf, u, &vertex->next))
        return false;
    vertex->next.weight /= chance;
    return true;
}

/* A caustic is a highlight as seen from a matte surface. Even with caustics.h, paths find many only
 * by luck, and then as fireflies. So without caustics, whatever is opaque looks matte from there:
 * it passes on as much light as before, but evenly. */
ALWAYS_INLINE void find_bsdf(const Path *path, PathVertex *vertex, Vector to_viewer)
{
    const Tracer *tracer = path->tracer;
    if (path->is_diffused && !tracer->settings.caustics && vertex->surface.transmission == 0 &&
        !vertex->surface.is_translucent)
        bsdf_init_matte(&vertex->bsdf, &vertex->surface);
    else
        bsdf_init(&vertex->bsdf, &vertex->surface, to_viewer, &tracer->ggx);
}

/* Whether most of what the surface shows is a sharp picture of something else. */
ALWAYS_INLINE bool is_mirror_or_window(const Bsdf *bsdf)
{
    return brightness(bsdf->diffuse) <= 0.1F * brightness(bsdf->albedo) &&
           bsdf_lobe_roughness(bsdf, LOBE_SPECULAR) < MIRROR_ROUGHNESS;
}

HOT PathResult path_trace(Path path, AccelRay ray)
{
    const Tracer *tracer = path.tracer;
    PathResult result = {0};
    for (;;) {
        /* Find the next surface, and take in what it emits. */
        Hit hit;
        if (!path_intersect(&path, &ray, &hit)) {
            leave_scene(&path, ray.direction, &result);
            if (path.bounce == 0 && tracer->has_ground) {
                result.coverage = ground_shadow(&path, &ray);
                result.background *= 1 - result.coverage;
            }
            break;
        }
        if (path.bounce == 0) {
            result.coverage = 1;
            result.depth = hit.t;
        }
        if (path.medium_count)
            path.throughput *=
                beer_transmittance(path.media[path.medium_count - 1]->absorption * hit.t);
        PathVertex vertex;
        const TraceMaterial *trace_material = tracer_material(tracer, &hit.spot);
        surface_at(&vertex.surface, &tracer->accel, trace_material, &hit, -ray.direction);
        add_emission(&path, trace_material, &hit, vertex.surface.position, &result);
        if (trace_material->values->unlit ||
            path.bounce - path.crossings > tracer->settings.bounces)
            break;

        /* Work out how it scatters, and add the light that comes to it directly. */
        if (vertex.surface.is_solid && trace_material->values->dispersion > 0)
            disperse(&path, trace_material->values, &vertex.surface);
        path.sees_backdrop &= !vertex.surface.is_translucent;
        find_bsdf(&path, &vertex, -ray.direction);
        vertex.goes_on = draw_next(&path, &vertex);
        add_light(&path, direct_light(&path, &vertex), path.bounce + 1, &result);
        if (!path.has_guides && !is_mirror_or_window(&vertex.bsdf)) {
            add_guides(&path, vertex.bsdf.albedo, vertex.surface.normal, &result);
            path.has_guides = true;
        }

        /* Go on for the light that comes from other surfaces. */
        if (!vertex.goes_on)
            break;
        ray = turn(&path, &vertex, trace_material);
    }
    return result;
}
