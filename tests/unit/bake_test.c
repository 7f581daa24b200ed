/* Probes against answers that are known. */
#include "frame/stamp.h"
#include "support/trace_scene.h"
#include "trace/bake/baker.h"
#include "trace/bake/probe.h"

static float light_on(const Probe *probe, Vec3 normal)
{
    Harmonics lobe = harmonics_of_cosine_lobe(normal);
    float sum = 0;
    for (int i = 0; i < HARMONIC_COUNT; i++)
        sum += lobe.at[i] * probe->radiance[i].y;
    return sum;
}

static Probe probe_at(const TraceScene *scene, Vec3 position)
{
    Probe probe = {0};
    Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
    probe_trace(&probe, tracer, position, &(ProbeGrid){.spacing = VEC3(1, 1, 1)});
    tracer_destroy(tracer);
    return probe;
}

TEST(over_a_grey_floor_a_probe_has_the_sky_above_and_its_bounce_below)
{
    TraceScene *scene = trace_scene_create(1, 1);
    trace_scene_set_white_sky(scene);
    trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 1000), matte(0.5F));
    Probe probe = probe_at(scene, VEC3(0, 0.5F, 0));
    assert_near(light_on(&probe, VEC3(0, 1, 0)), 1, 0.03);
    assert_near(light_on(&probe, VEC3(1, 0, 0)), 0.75, 0.05);
    assert_near(light_on(&probe, VEC3(0, -1, 0)), 0.5, 0.07);
    assert_false(probe.is_buried);
    for (int y = 0; y < PROBE_MAP_SIDE; y++) {
        for (int x = 0; x < PROBE_MAP_SIDE; x++) {
            float down = -probe_map_direction(x, y).y, reach = 1.1F * sqrtf(3);
            assert_near(probe.distances[y][x], down > 0 ? MIN(255 * 0.5F / down / reach, 255) : 255,
                        1);
        }
    }
    Probe below = probe_at(scene, VEC3(0, -0.5F, 0));
    assert_true(below.is_buried);
    assert_false(below.sees_next[1]);
    trace_scene_destroy(scene);
}

/* A glowing ball of radiance L gives a surface that faces it pi L sin^2. A lamp gives a probe
 * nothing, since the rasteriser draws that. */
TEST(a_probe_has_the_light_of_what_glows_and_not_that_of_lamps)
{
    TraceScene *scene = trace_scene_create(1, 1);
    Material glowing = matte(0);
    glowing.emissive = VEC3(1, 1, 1);
    glowing.emissive_strength = 100;
    trace_scene_add(scene, SHAPE_SPHERE, pose_at(VEC3(5, 0, 0), 1), glowing);
    trace_scene_add_light(scene, VEC3(0, 1, 0), light_defaults);
    Probe probe = probe_at(scene, VEC3(0, 0, 0));
    assert_near(light_on(&probe, VEC3(1, 0, 0)), 1, 0.15);
    assert_near(light_on(&probe, VEC3(0, 1, 0)), 0, 0.12);
    trace_scene_destroy(scene);
}

TEST(any_scene_has_a_grid_that_fits_or_none)
{
    const Vec3 scales[] = {{{1, 1, 1}}, {{500, 0, 500}}, {{1e4F, 1e-3F, 1e-3F}}, {{0, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        TraceScene *scene = trace_scene_create(1, 1);
        Pose pose = POSE_IDENTITY;
        pose.scale = scales[i];
        trace_scene_add(scene, SHAPE_CUBE, pose, matte(0.5F));
        Baker baker = baker_create(&scene->frame);
        uint32_t count = probe_grid_count(&baker.bake->grid);
        assert_in_range(count, i < 3 ? MAX_PROBES * 2 / 3 : 0, i < 3 ? MAX_PROBES : 0);
        Bytes last = baker_run(&baker, baker.job_count - 1);
        assert_ptr_equal(last.data + last.size, &baker.bake->probes[count]);
        memory_free(baker_finish(&baker));
        trace_scene_destroy(scene);
    }
}

TEST(a_bake_goes_stale_with_the_scene_and_not_with_the_view)
{
    TraceScene *scene = trace_scene_create(1, 1);
    Frame *frame = &scene->frame;
    uint32_t slot = trace_scene_add(scene, SHAPE_CUBE, POSE_IDENTITY, matte(0.5F));
    uint64_t stamp = bake_stamp(frame);
    frame->camera.lens.height = frame->environment.exposure_stops = 7;
    frame->renderables.items[slot].flags = RENDERABLE_SELECTED;
    for (int edit = 0; edit < 4; edit++) {
        assert_int_equal(bake_stamp(frame) == stamp, edit == 0);
        stamp = bake_stamp(frame);
        if (edit == 0)
            frame->renderables.items[slot].world_from_local.m30 = 1;
        if (edit == 1)
            library_set_material(&scene->library, scene->last_id, &material_defaults);
        if (edit == 2)
            trace_scene_add_light(scene, VEC3(0, 1, 0), light_defaults);
    }
    trace_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_grey_floor_a_probe_has_the_sky_above_and_its_bounce_below),
        cmocka_unit_test(a_probe_has_the_light_of_what_glows_and_not_that_of_lamps),
        cmocka_unit_test(any_scene_has_a_grid_that_fits_or_none),
        cmocka_unit_test(a_bake_goes_stale_with_the_scene_and_not_with_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
