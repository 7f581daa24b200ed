#include "trace/bake/room.h"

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
    for (uint32_t pixel = 0; pixel < ROOM_WIDTH * ROOM_HEIGHT; pixel++) {
        uint32_t x = pixel % ROOM_WIDTH, y = pixel / ROOM_WIDTH;
        for (uint32_t index = 0; index < PANORAMA_SAMPLES; index++) {
            Sampler sampler = sampler_start(&tracer->sobol, pixel, index);
            Float4 u = sampler_get(&sampler, FOR_CAMERA);
            Vec2 uv = VEC2(((float)x + u[0]) / ROOM_WIDTH, ((float)y + u[1]) / ROOM_HEIGHT);
            AccelRay ray = {eye, vector_of(sky_direction_from_uv(uv)), 0, INFINITY};
            film_pixel_add(&film->pixels[pixel],
                           path_trace(path_from_camera(tracer, sampler), ray));
        }
    }
}

static void develop(Room *room, const Film *film)
{
    Denoiser *denoiser = denoiser_create(ROOM_WIDTH, ROOM_HEIGHT);
    for (uint32_t pass = 0; pass < DENOISER_PASS_COUNT; pass++)
        for (uint32_t y = 0; y < ROOM_HEIGHT; y++)
            denoiser_run(denoiser, film, pass, y);
    for (uint32_t y = 0; y < ROOM_HEIGHT; y++) {
        for (uint32_t x = 0; x < ROOM_WIDTH; x++) {
            const FilmPixel *pixel = &film_row(film, y)[x];
            room->panorama[y][x] = glms_vec3_divs(
                vec3_along(pixel->background, denoiser_result(denoiser, x, y), pixel->coverage),
                pixel->samples);
        }
    }
    denoiser_destroy(denoiser);
}

void room_trace(Room *room, const Tracer *tracer, Box region)
{
    room->exists = find_eye(tracer, region, &room->eye);
    if (!room->exists)
        return;
    Vector eye = accel_point(&tracer->accel, room->eye);
    float furthest = 20 * glms_vec3_norm(box_size(region));
    for (int axis = 0; axis < 3; axis++) {
        Vector way = vector_of(vec3_axis(axis));
        room->walls.min.raw[axis] = room->eye.raw[axis] - find_wall(tracer, eye, -way, furthest);
        room->walls.max.raw[axis] = room->eye.raw[axis] + find_wall(tracer, eye, way, furthest);
    }
    Film film = film_create(ROOM_WIDTH, ROOM_HEIGHT);
    expose(&film, tracer, eye);
    develop(room, &film);
    film_free(&film);
}
