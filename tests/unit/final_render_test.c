#include "app/final_render.h"
#include "support/desk.h"

static Vec3 eye_of(Desk *desk, bool uses_view)
{
    Frame frame;
    final_render_describe(&desk->scene, uses_view ? NO_ENTITY : final_render_camera(&desk->scene),
                          &frame);
    Vec3 eye = camera_position(&frame.camera);
    frame_free(&frame);
    return eye;
}

TEST(the_camera_is_the_chosen_one_then_the_first_then_the_view)
{
    Desk *desk = desk_create(1);
    Vec3 view = camera_position(&desk->scene.frame.camera);
    assert_vec3_near(eye_of(desk, false), view, 0);

    desk_run(desk, "{'op':'add','shape':'camera','name':'A','position':[1,0,0]}");
    const Json *b = desk_run(desk, "{'op':'add','shape':'camera','name':'B','position':[2,0,0]}");
    assert_vec3_near(eye_of(desk, false), VEC3(1, 0, 0), 0);
    desk_run(desk, "{'op':'set','field':'render.camera','value':'%s'}", b->string);
    assert_vec3_near(eye_of(desk, false), VEC3(2, 0, 0), 0);
    assert_vec3_near(eye_of(desk, true), view, 0);
    desk_run(desk, "{'op':'delete','target':'B'}");
    assert_vec3_near(eye_of(desk, false), VEC3(1, 0, 0), 0);
    desk_free(desk);
}

TEST(workers_fill_the_cores_as_far_as_memory_allows)
{
    const uint64_t gigabyte = 1 << 30;
    RenderSettings settings = render_settings_defaults;
    Error error;
    FramePack small = {.size = 1000};
    FramePack large = {.size = gigabyte / 2, .tracer_size = gigabyte / 2};
    assert_int_equal(final_render_worker_count(&small, &settings, 16, 4 * gigabyte, &error), 16);
    assert_int_equal(final_render_worker_count(&large, &settings, 16, 4 * gigabyte, &error), 3);
    assert_int_equal(final_render_worker_count(&large, &settings, 16, 0, &error), 1);

    large.size = 4 * gigabyte;
    assert_int_equal(final_render_worker_count(&large, &settings, 16, 64 * gigabyte, &error), 0);
    assert_contains(error.message, "more than a browser allows");
    settings.width = settings.height = 5000;
    assert_int_equal(final_render_worker_count(&small, &settings, 16, 64 * gigabyte, &error), 0);
    assert_contains(error.message, "5000x5000");
}

TEST(a_raster_picture_must_fit_beside_the_scene)
{
    Error error;
    assert_true(final_render_check_raster(8192, 8192, PIXELS_RGBA8, &error));
    assert_true(final_render_check_raster(4096, 4096, PIXELS_RGB_F32, &error));
    assert_false(final_render_check_raster(8192, 8192, PIXELS_RGB_F32, &error));
    assert_contains(error.message, "8192x8192");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_is_the_chosen_one_then_the_first_then_the_view),
        cmocka_unit_test(workers_fill_the_cores_as_far_as_memory_allows),
        cmocka_unit_test(a_raster_picture_must_fit_beside_the_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
