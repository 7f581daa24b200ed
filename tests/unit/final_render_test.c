/* From the open scene to what the Render panel needs. */
#include "picture/final_render.h"
#include "support/desk.h"
#include "support/unsaved_work.h"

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

TEST(the_panel_gets_the_settings_and_the_cameras_in_the_order_of_the_tree)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    const Json *empty = fake_host_run(&host, "{'op':'render.state'}");
    assert_string_equal(json_text(&host.arena, json_get(empty, "camera")), "null");
    assert_string_equal(json_text(&host.arena, json_get(empty, "cameras")), "[]");

    const char *wide = fake_host_run(&host, "{'op':'add','shape':'camera','name':'Wide'}")->string;
    const char *near = fake_host_run(&host, "{'op':'add','shape':'camera','name':'Near'}")->string;
    fake_host_run(&host, "{'op':'parent','target':'Near','parent':null,'before':'Wide'}");
    fake_host_run(&host, "{'op':'set','field':'render','value':{'width':96,'camera':'Wide'}}");
    const Json *panel = fake_host_run(&host, "{'op':'render.state'}");
    assert_string_equal(json_get(panel, "camera")->string, wide);
    assert_string_equal(
        json_text(&host.arena, json_get(panel, "cameras")),
        arena_format(&host.arena, "[{'value':'%s','label':'Near'},{'value':'%s','label':'Wide'}]",
                     near, wide));
    assert_contains(json_text(&host.arena, json_get(panel, "settings")), "'width':96,'height':720");
    fake_host_free(&host);
}

TEST(a_saved_picture_never_takes_the_name_of_another)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "renders/Untitled.png", "");
    start_with_saved_cube(&host);
    assert_host_gives(&host, "'renders/Untitled 2.png'",
                      "{'op':'render.file_name','suffix':'.png'}");
    assert_host_gives(&host, "'renders/Untitled.hdr'", "{'op':'render.file_name','suffix':'.hdr'}");
    assert_host_gives(&host, "'renders/Hall.png'",
                      "{'op':'render.file_name','suffix':'.png','scene':'Hall'}");
    assert_host_refuses(&host, "suffix", "{'op':'render.file_name','suffix':'.ffscene'}");
    fake_host_free(&host);
}

TEST(the_look_has_what_can_change_after_tracing)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'set','field':'environment.exposure','value':-2}");
    desk_run(
        desk,
        "{'op':'set','field':'render','value':{'denoise':false,'transparent_background':true}}");
    PostprocessSettings look = final_render_look(&desk->scene, NO_ENTITY);
    assert_near(look.environment.exposure_stops, -2, 0);
    assert_true(look.transparent_background && !look.denoise);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_is_the_chosen_one_then_the_first_then_the_view),
        cmocka_unit_test(workers_fill_the_cores_as_far_as_memory_allows),
        cmocka_unit_test(a_raster_picture_must_fit_beside_the_scene),
        cmocka_unit_test(the_panel_gets_the_settings_and_the_cameras_in_the_order_of_the_tree),
        cmocka_unit_test(a_saved_picture_never_takes_the_name_of_another),
        cmocka_unit_test(the_look_has_what_can_change_after_tracing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
