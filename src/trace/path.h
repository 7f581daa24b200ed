/* path.h: what the files that follow one path of light share. Hosts need only tracer.h. */
#pragma once

#include "trace/lights/area_lights.h"
#include "trace/lights/caustics.h"
#include "trace/lights/emitters.h"
#include "trace/lights/punctual_lights.h"
#include "trace/lights/sky.h"
#include "trace/sampler.h"
#include "trace/tracer.h"

struct Tracer {
    RenderSettings settings;
    Accel accel;
    TraceMaterial *materials; /* by material handle */

    SkyLight sky;
    PunctualLights suns,
        bulbs; /* apart, so that a sun outdoors takes no samples from the lamps indoors */
    AreaLights area_lights;
    Emitters emitters;
    CausticMap caustics;

    Lens lens;
    Basis accel_from_view;
    Vector eye;
    float pixel_size; /* in metres; for a perspective lens, one metre in front of it */

    bool has_ground;     /* that catches shadows */
    bool has_holes;      /* whether any material or object lets some rays pass */
    bool has_glass;      /* whether any transmits */
    bool shows_backdrop; /* whether a plain colour is seen through glass, in the sky's place */
    Color backdrop;      /* the radiance that develops to that colour */
    float max_bounced;   /* the firefly clamp, as radiance */

    SobolTable sobol;
    GgxTable ggx;
    ByteValues byte_values;
};

static inline const TraceMaterial *tracer_material(const Tracer *tracer, const TrianglePoint *spot)
{
    return &tracer->materials[tracer->accel.instances.items[spot->instance].material.index];
}

static inline const Geometry *tracer_geometry(const Tracer *tracer, const TrianglePoint *spot)
{
    return tracer->accel.instances.items[spot->instance].geometry;
}

/* Whether it is on the side of a one-sided surface that is not meant to be seen. */
static inline bool tracer_hits_back(const Tracer *tracer, const Hit *hit)
{
    return !hit->is_front && !tracer_material(tracer, &hit->spot)->values->double_sided;
}

/* What the sampler's numbers are for. Each bounce has its own set. */
enum { FOR_CAMERA, FOR_SCATTERING, FOR_LIGHTS, FOR_OPACITY, PURPOSE_COUNT };

enum { MAX_MEDIA = 4, MAX_CROSSINGS = 32 };

/* A path on its way from the camera into the scene, which is against the flow of light. */
typedef struct {
    const Tracer *tracer;
    Sampler sampler;
    int bounce;       /* surfaces met so far */
    Color throughput; /* the share of light found from here on that reaches the camera */

    int crossings; /* of glass, which do not count against the limit of bounces */
    int channel;   /* 1 + the only colour that it carries since it was dispersed, or 0 */

    /* The solids that it is inside, the innermost last. */
    const TraceMaterial *media[MAX_MEDIA];
    int medium_count;

    /* Where the path last turned, and how likely that turn was. */
    Vector turn_position;
    float turn_pdf;

    bool has_guides;    /* for the denoiser */
    bool is_diffused;   /* it has been scattered widely, so what it finds only lights things */
    bool sees_backdrop; /* it has only passed through things, towards a plain background */
} Path;

static inline Float4 path_numbers(const Path *path, int purpose)
{
    return sampler_get(&path->sampler, (uint32_t)(path->bounce * PURPOSE_COUNT + purpose));
}

/* One sample of each of a FilmPixel's sums. */
typedef struct {
    Color radiance, background, albedo;
    Vector normal;
    float coverage, depth;
} PathResult;

static inline Path path_from_camera(const Tracer *tracer, Sampler sampler)
{
    return (Path){tracer, sampler, .throughput = splat(1), .turn_pdf = INFINITY,
                  .sees_backdrop = tracer->shows_backdrop};
}

/* path.c: goes on along a ray, whose direction is unit, until the path's light is spent. */
PathResult path_trace(Path path, AccelRay ray);

void film_pixel_add(FilmPixel *pixel, PathResult result);

/* A place where a path meets a surface. */
typedef struct {
    Surface surface;
    Bsdf bsdf;
    BsdfSample next; /* the way it goes on, if it does */
    bool goes_on;
} PathVertex;

/* direct_light.c: the light that comes to the vertex straight from its sources, and leaves along
 * the path. The sky's and the emitters' is weighted, since the path may yet hit them itself. */
Color direct_light(const Path *path, const PathVertex *vertex);

/* visibility.c: the next surface that the path's ray meets. */
bool path_intersect(const Path *path, const AccelRay *ray, Hit *hit);

/* The share of light that gets along `ray`, through holes and clear thin walls. With
 * `ignores_refraction`, it passes straight through every other glass too. */
Color transmittance(const Tracer *tracer, const AccelRay *ray, bool ignores_refraction);

/* The radiance that reaches `origin` from a point on an emitter. */
ALWAYS_INLINE Color emitter_light(const Tracer *tracer, const EmitterSample *sample, Vector origin)
{
    const TraceMaterial *trace_material = tracer_material(tracer, &sample->spot);
    if (!sample->is_front && !trace_material->values->double_sided)
        return splat(0);
    const Geometry *geometry = tracer_geometry(tracer, &sample->spot);
    const float just_short = 0.9999F; /* of the whole way, so that the emitter is not in it */
    AccelRay ray = {origin, sample->position - origin, 0, just_short};
    return surface_emission(geometry, trace_material, &sample->spot) *
           surface_opacity(geometry, trace_material, &sample->spot) *
           transmittance(tracer, &ray, false);
}

/* What is left of light after this much absorption times distance. */
static inline Color beer_transmittance(Color optical_depth)
{
    return (Color){expf(-optical_depth[0]), expf(-optical_depth[1]), expf(-optical_depth[2])};
}

/* How much of its light the ground lacks where a camera ray meets it, from 0 to 1. */
float ground_shadow(const Path *path, const AccelRay *ray);
