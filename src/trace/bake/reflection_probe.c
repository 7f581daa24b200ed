#include "trace/bake/reflection_probe.h"

#include "frame/studio.h"
#include "trace/film/denoiser.h"
#include "trace/path.h"

enum { PLACES_ACROSS = 7, FEELER_COUNT = 64, PANORAMA_SAMPLES = 16 };

static Float4 feeler_numbers(const Tracer *tracer, uint32_t index)
{
    Sampler sampler = sampler_start(&tracer->sobol, 0, index);
    return sampler_get(&sampler, FOR_CAMERA);
}

/* How well a place would do: 0 without so much as a floor or inside an object, and otherwise the
 * harmonic mean of the distances around it, which anything near brings down. */
static float rate_place(const Tracer *tracer, Vector point)
{
    float hit_count = 0, nearness = 0;
    for (uint32_t i = 0; i < FEELER_COUNT; i++) {
        Float4 u = feeler_numbers(tracer, i);
        AccelRay ray = {point, sample_sphere(u[0], u[1]), 0, INFINITY};
        Hit hit;
        if (!accel_intersect(&tracer->accel, &ray, NULL, &hit))
            continue;
        hit_count += tracer_hits_back(tracer, &hit) ? -1 : 1;
        nearness += 1 / hit.t;
    }
    float enclosure = hit_count / FEELER_COUNT;
    return enclosure > 0.4F ? square(enclosure) * hit_count / nearness : 0;
}

static bool find_eye(const Tracer *tracer, Box region, Vec3 *eye)
{
    enum { N = PLACES_ACROSS };
    float best = 0;
    for (int i = 0; i < N * N * N; i++) {
        int row = i / N, layer = row / N;
        Vec3 share = glms_vec3_divs(glms_vec3_adds(VEC3(i % N, row % N, layer), 0.53F), N);
        Vec3 place = glms_vec3_add(region.min, glms_vec3_mul(share, box_size(region)));
        float rating = rate_place(tracer, accel_point(&tracer->accel, place));
        if (rating > best) {
            best = rating;
            *eye = place;
        }
    }
    return best > 0;
}

/* How far the wall lies along `axis`. Furniture stops some feelers short and windows let some go,
 * so this takes one of the longer. */
static float find_wall(const Tracer *tracer, Vector eye, Vector axis, float furthest)
{
    float depths[FEELER_COUNT];
    Basis around = basis_around(axis);
    for (uint32_t i = 0; i < FEELER_COUNT; i++) {
        Float4 u = feeler_numbers(tracer, i);
        Vector local = sample_cone(0.2F, u[0], u[1]);
        AccelRay ray = {eye, basis_apply(&around, local), 0, furthest};
        Hit hit;
        depths[i] = accel_intersect(&tracer->accel, &ray, NULL, &hit) ? hit.t * local[Z] : furthest;
    }
    array_sort_items(depths, FEELER_COUNT, sizeof *depths, compare_floats);
    return depths[FEELER_COUNT * 6 / 10];
}

static void expose(const Film *film, const Tracer *tracer, Vector eye)
{
    for (uint32_t pixel = 0; pixel < REFLECTION_WIDTH * REFLECTION_HEIGHT; pixel++) {
        uint32_t x = pixel % REFLECTION_WIDTH, y = pixel / REFLECTION_WIDTH;
        for (uint32_t index = 0; index < PANORAMA_SAMPLES; index++) {
            Sampler sampler = sampler_start(&tracer->sobol, pixel, index);
            Float4 u = sampler_get(&sampler, FOR_CAMERA);
            Vec2 uv =
                VEC2(((float)x + u[0]) / REFLECTION_WIDTH, ((float)y + u[1]) / REFLECTION_HEIGHT);
            AccelRay ray = {eye, vector_of(sky_direction_from_uv(uv)), 0, INFINITY};
            film_pixel_add(&film->pixels[pixel],
                           path_trace(path_from_camera(tracer, sampler), ray));
        }
    }
}

static void develop(ReflectionProbe *probe, const Film *film)
{
    Denoiser *denoiser = denoiser_create(REFLECTION_WIDTH, REFLECTION_HEIGHT);
    for (uint32_t pass = 0; pass < DENOISER_PASS_COUNT; pass++)
        for (uint32_t y = 0; y < REFLECTION_HEIGHT; y++)
            denoiser_run(denoiser, film, pass, y);
    for (uint32_t y = 0; y < REFLECTION_HEIGHT; y++) {
        for (uint32_t x = 0; x < REFLECTION_WIDTH; x++) {
            const FilmPixel *pixel = &film_row(film, y)[x];
            probe->panorama[y][x] = glms_vec3_divs(
                vec3_along(pixel->background, denoiser_result(denoiser, x, y), pixel->coverage),
                pixel->samples);
        }
    }
    denoiser_destroy(denoiser);
}

void reflection_probe_trace(ReflectionProbe *probe, const Tracer *tracer, Box region)
{
    probe->exists = find_eye(tracer, region, &probe->eye);
    if (!probe->exists)
        return;
    Vector eye = accel_point(&tracer->accel, probe->eye);
    float furthest = 20 * glms_vec3_norm(box_size(region));
    for (int axis = 0; axis < 3; axis++) {
        Vector way = vector_of(vec3_axis(axis));
        probe->walls.min.raw[axis] = probe->eye.raw[axis] - find_wall(tracer, eye, -way, furthest);
        probe->walls.max.raw[axis] = probe->eye.raw[axis] + find_wall(tracer, eye, way, furthest);
    }
    Film film = film_create(REFLECTION_WIDTH, REFLECTION_HEIGHT);
    expose(&film, tracer, eye);
    develop(probe, &film);
    film_free(&film);
}
