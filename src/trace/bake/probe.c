/* A probe is like a path's first vertex, with a BSDF that takes all directions alike. Each sample
 * follows one direction at random, and aims at the sky and at a glowing surface as direct_light.c
 * does. It does not aim at lamps: the rasteriser draws their light itself, with sharp shadows. */
#include "trace/bake/probe.h"

#include "math/srgb.h"
#include "trace/path.h"

enum { SAMPLE_COUNT = 512 };

#define UNIFORM_PDF (1 / (4 * PI))

/* One term of the estimate of each coefficient: the integral of L Y over the sphere. */
static void add_light(Color sums[HARMONIC_COUNT], Vector direction, Color radiance_over_pdf)
{
    if (!(sum3(radiance_over_pdf) < 1e15F))
        return;
    Harmonics harmonics = harmonics_of(vec3_of(direction));
    for (int i = 0; i < HARMONIC_COUNT; i++)
        sums[i] += radiance_over_pdf * (harmonics.at[i] / SAMPLE_COUNT);
}

static void aim_at_sky(Color sums[HARMONIC_COUNT], const Tracer *tracer, Vector point, Float4 u)
{
    float pdf;
    AccelRay ray = {point, sky_sample(&tracer->sky, u[0], u[1], &pdf), 0, INFINITY};
    if (pdf > 0)
        add_light(sums, ray.direction,
                  sky_radiance(&tracer->sky, ray.direction) * transmittance(tracer, &ray, false) *
                      (mis_weight(pdf, UNIFORM_PDF) / pdf));
}

static void aim_at_emitter(Color sums[HARMONIC_COUNT], const Tracer *tracer, Vector point, Float4 u)
{
    EmitterSample sample;
    if (emitters_sample(&tracer->emitters, point, u, &sample))
        add_light(sums, sample.direction,
                  emitter_light(tracer, &sample, point) *
                      (mis_weight(sample.pdf, UNIFORM_PDF) / sample.pdf));
}

/* Every probe takes the same numbers. Neighbours then err alike, which shows far less than blotches
 * would. */
static void gather_light(Probe *probe, const Tracer *tracer, Vector point)
{
    Color sums[HARMONIC_COUNT] = {0};
    float total = 0, squares = 0;
    for (uint32_t index = 0; index < SAMPLE_COUNT; index++) {
        Sampler sampler = sampler_start(&tracer->sobol, 0, index);
        Path path = {tracer,
                     sampler,
                     .bounce = 1,
                     .throughput = splat(1),
                     .turn_position = point,
                     .turn_pdf = UNIFORM_PDF,
                     .has_guides = true,
                     .is_diffused = true};
        Float4 u = sampler_get(&sampler, FOR_SCATTERING);
        AccelRay ray = {point, sample_sphere(u[0], u[1]), 0, INFINITY};
        add_light(sums, ray.direction, path_trace(path, ray).radiance / UNIFORM_PDF);

        u = sampler_get(&sampler, FOR_LIGHTS);
        if (sky_is_sampled(&tracer->sky))
            aim_at_sky(sums, tracer, point, u);
        if (tracer->emitters.emitters.count)
            aim_at_emitter(sums, tracer, point, u);

        float added = luminance(vec3_of(sums[0])) - total;
        total += added;
        squares += square(added);
    }
    probe->variance = fmaxf(squares - square(total) / SAMPLE_COUNT, 0);
    for (int i = 0; i < HARMONIC_COUNT; i++)
        probe->radiance[i] = vec3_of(sums[i]);
}

/* A probe that mostly sees the backs of one-sided surfaces is inside an object or under a floor. */
static void measure_distances(Probe *probe, const Tracer *tracer, Vector point, float reach)
{
    enum { SIDE = PROBE_MAP_SIDE };
    Path path = {tracer, sampler_start(&tracer->sobol, 0, 0), .bounce = 1};
    int hits = 0, backs = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            AccelRay ray = {point, vector_of(probe_map_direction(x, y)), 0, reach};
            Hit hit;
            bool is_hit = path_intersect(&path, &ray, &hit);
            probe->distances[y][x] = is_hit ? (uint8_t)(255 * hit.t / reach) : 255;
            backs += is_hit && tracer_hits_back(tracer, &hit);
            hits += is_hit;
        }
    }
    probe->is_buried = backs > 2 * (hits - backs) + SIDE;
}

void probe_trace(Probe *probe, const Tracer *tracer, Vec3 position, const ProbeGrid *grid)
{
    Vector point = accel_point(&tracer->accel, position);
    measure_distances(probe, tracer, point, probe_grid_reach(grid));
    for (int axis = X; axis <= Z; axis++) {
        AccelRay ray = {point, vector_of(vec3_axis(axis)), 0, grid->spacing.raw[axis]};
        probe->sees_next[axis] = !accel_is_blocked(&tracer->accel, &ray, NULL);
    }
    if (!probe->is_buried)
        gather_light(probe, tracer, point);
}
