/* Rays a second on one thread, beside Embree: bench_rays MODEL. It shows how much a better tree
 * could give the path tracer. Both get the same rays, one at a time: those of paths that start in
 * the middle of the model and bounce at random. */
#include "native/session.h"
#include "scene/systems.h"
#include "trace/geometry/accel.h"
#include "trace/sampling.h"

#include <embree3/rtcore.h>
#include <stdio.h>
#include <time.h>

enum { RAY_COUNT = 2000000, PATH_LENGTH = 4, ROUND_COUNT = 3 };

static float random_number(IdGenerator *random)
{
    return (float)(id_generate(random) >> 40) * 0x1p-24F;
}

static AccelRay *make_rays(const Accel *accel, Vector start)
{
    IdGenerator random = {1};
    AccelRay *rays = NEW(AccelRay, RAY_COUNT);
    Vector origin = start, side = {0};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        float u = random_number(&random);
        Vector direction = sample_sphere(u, random_number(&random));
        rays[i] =
            (AccelRay){origin, dot(direction, side) < 0 ? -direction : direction, 0, INFINITY};
        Hit hit;
        origin = start;
        side = splat(0);
        if ((i + 1) % PATH_LENGTH && accel_intersect(accel, &rays[i], NULL, &hit)) {
            HitPoint point = accel_hit_point(accel, &hit);
            side = hit.is_front ? point.normal : -point.normal;
            origin = point.position + side * (point.clearance + 1e-4F);
        }
    }
    return rays;
}

static RTCScene embree_scene(RTCDevice device, const Accel *accel)
{
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST); /* watertight, as Firefly is */
    for (size_t i = 0; i < accel->instances.count; i++) {
        const Instance *instance = &accel->instances.items[i];
        size_t count = geometry_triangle_count(instance->geometry);
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        Vector *corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                  RTC_FORMAT_FLOAT3, sizeof(Vector), 3 * count);
        uint32_t *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                    RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), count);
        for (size_t k = 0; k < count; k++)
            instance_triangle(instance, (uint32_t)k, corners + 3 * k);
        for (uint32_t k = 0; k < 3 * count; k++)
            indices[k] = k;
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene);
    return scene;
}

static bool embree_hits(void *scene, const AccelRay *ray)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit query = {{ray->origin[X], ray->origin[Y], ray->origin[Z], 0, ray->direction[X],
                               ray->direction[Y], ray->direction[Z], 0, INFINITY, ~0U},
                              {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene, &context, &query);
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

static bool firefly_hits(void *accel, const AccelRay *ray)
{
    Hit hit;
    return accel_intersect(accel, ray, NULL, &hit);
}

typedef struct {
    double millions_a_second; /* in the best round */
    size_t hit_count;
} Speed;

static void time_round(bool (*hits)(void *, const AccelRay *), void *scene, const AccelRay *rays,
                       Speed *speed)
{
    clock_t start = clock();
    speed->hit_count = 0;
    for (size_t i = 0; i < RAY_COUNT; i++)
        speed->hit_count += hits(scene, &rays[i]);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    speed->millions_a_second = fmax(speed->millions_a_second, RAY_COUNT / seconds / 1e6);
}

int main(int argc, char **argv)
{
    Session session;
    Error error;
    if (argc != 2)
        fatal("usage: bench_rays MODEL");
    if (!session_open(&session, argv[1], &(SessionDesc){.is_quiet = true}, &error))
        fatal("%s", error.message);
    Frame frame;
    scene_describe(&session.app->scene, NO_ENTITY, &(Cutaway){0}, &frame);
    Accel accel = {0};
    accel_build(&accel, &frame);
    AccelRay *rays = make_rays(&accel, accel_point(&accel, box_center(frame_bounds(&frame))));
    RTCScene scene = embree_scene(rtcNewDevice(NULL), &accel);

    Speed ours = {0}, theirs = {0};
    for (int round = 0; round < ROUND_COUNT; round++) {
        time_round(firefly_hits, &accel, rays, &ours);
        time_round(embree_hits, scene, rays, &theirs);
    }
    memory_free(rays);
    if (fabs((double)ours.hit_count - (double)theirs.hit_count) > 1e-3 * RAY_COUNT)
        fatal("the two found %zu and %zu hits", ours.hit_count, theirs.hit_count);
    printf("%.1f | %.1f | %.2fx\n", ours.millions_a_second, theirs.millions_a_second,
           ours.millions_a_second / theirs.millions_a_second);
    return 0;
}
