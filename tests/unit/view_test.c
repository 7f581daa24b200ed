/* Orbiting, panning, zooming, framing, and cameras. */
#include "support/easel.h"

static const Camera *shown(const Easel *easel)
{
    return &editor_follow(easel->editor)->view.shown;
}

static void assert_at_pixel(const Easel *easel, Vec3 point, Vec2 pixel)
{
    assert_near(glms_vec2_distance(easel_pixel(easel, point), pixel), 0, 0.5);
}

static void turn_wheel(const Easel *easel, Vec2 pixel, float amount, double seconds)
{
    desk_run(easel->desk, "{'op':'input.wheel','x':%g,'y':%g,'dy':%g,'seconds':%g}", pixel.x,
             pixel.y, amount, seconds);
}

TEST(framing_and_clip_planes_suit_a_millimetre_and_ten_kilometres)
{
    static const float sizes[] = {1e-3F, 1, 1e4F};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        Easel easel = easel_create();
        float size = sizes[i / 2];
        desk_run(easel.desk, "{'op':'add','shape':'cube','scale':[%g,%g,%g],'position':[%g,0,0]}",
                 size, size, size, 9 * size);
        if (i % 2)
            desk_run(easel.desk, "{'op':'view.projection'}");
        desk_run(easel.desk, "{'op':'view.frame'}");
        assert_at_pixel(&easel, VEC3(9 * size, 0, 0), VEC2(400, 300));

        const Camera *camera = shown(&easel);
        float highest = 300;
        for (int corner = 0; corner < 8; corner++) {
            Vec3 point = glms_vec3_scale(
                VEC3(8.5F + (corner & 1), (corner >> 1 & 1) - 0.5F, (corner >> 2) - 0.5F), size);
            float depth = -mat4_point(camera_view_from_world(camera), point).z;
            assert_true(camera->lens.near_clip < depth && depth < camera->lens.far_clip);
            assert_true(camera->lens.near_clip > depth / 256);
            highest = fminf(highest, easel_pixel(&easel, point).y);
        }
        assert_in_range(highest, 10, 150);
        easel_free(&easel);
    }
}

TEST(the_far_plane_follows_an_object_that_moves_away)
{
    Easel easel = easel_create();
    for (int i = 0; i < 20; i++)
        desk_run(easel.desk, "{'op':'add','shape':'cube'}");
    assert_true(shown(&easel)->lens.far_clip < 1000);
    desk_run(easel.desk, "{'op':'move','by':[0,0,-50000]}");
    assert_true(shown(&easel)->lens.far_clip > 50000);
    easel_free(&easel);
}

TEST(orbiting_is_in_degrees_and_stops_at_the_poles)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'view.orbit','yaw':60,'pitch':-25}");
    assert_vec3_near(camera_position(shown(&easel)), VEC3(10, 0, 0), 1e-4);
    desk_run(easel.desk, "{'op':'view.orbit','pitch':400}");
    assert_vec3_near(camera_position(shown(&easel)), VEC3(0, 10, 0), 1e-4);
    assert_refused(easel.desk, "yaw", "{'op':'view.orbit','yaw':'left'}");
    easel_free(&easel);
}

TEST(the_other_buttons_navigate_under_every_tool)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'tool','tool':'add_cube'}");
    easel.keys = ",'button':2";
    easel_drag(&easel, VEC2(100, 100), VEC2(200, 100));
    assert_at_pixel(&easel, VEC3(0, 0, 0), VEC2(400, 300));
    assert_true(camera_position(shown(&easel)).x < 0);
    easel.keys = ",'button':1";
    easel_drag(&easel, VEC2(100, 100), VEC2(150, 120));
    easel.keys = ",'button':2,'shift':true";
    easel_drag(&easel, VEC2(100, 100), VEC2(150, 120));
    assert_at_pixel(&easel, VEC3(0, 0, 0), VEC2(500, 340));
    assert_int_equal(easel.desk->history.steps.count, 0);
    easel_free(&easel);
}

TEST(the_wheel_closes_on_the_point_under_the_pointer_and_never_passes_it)
{
    for (int is_orthographic = 0; is_orthographic < 2; is_orthographic++) {
        Easel easel = easel_create();
        desk_run(easel.desk, "{'op':'add','shape':'cube','position':[2,0,1]}");
        if (is_orthographic)
            desk_run(easel.desk, "{'op':'view.projection'}");
        Vec3 point = VEC3(2.1F, 0.5F, 1.2F);
        Vec2 pixel = easel_pixel(&easel, point);
        float before = view_pixel_size(&easel.editor->view, point);
        for (int i = 0; i < 20; i++)
            turn_wheel(&easel, pixel, -100, 0);
        assert_at_pixel(&easel, point, pixel);
        assert_near(view_pixel_size(&easel.editor->view, point) / before, expf(-3), 1e-3);

        for (int i = 0; i < 400; i++)
            turn_wheel(&easel, pixel, i < 200 ? -1000 : 1000, 0);
        desk_run(easel.desk, "{'op':'view.frame'}");
        assert_at_pixel(&easel, VEC3(2, 0, 1), VEC2(400, 300));
        easel_free(&easel);
    }
}

TEST(a_pinch_pans_and_zooms_about_the_fingers)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'input.pinch','x':430,'y':320,'dx':30,'dy':20,'factor':2}");
    assert_at_pixel(&easel, VEC3(0, 0, 0), VEC2(430, 320));
    assert_near(editor_follow(easel.editor)->view.orbit.eye.radius, 5, 1e-4);
    easel_free(&easel);
}

TEST(the_compass_looks_along_an_axis_until_the_next_orbit)
{
    Easel easel = easel_create();
    Vec2 top_ball = VEC2(800 - 52, 52 - 27);
    easel_drag(&easel, top_ball, top_ball);
    editor_update(easel.editor, 1);
    assert_vec3_near(camera_forward(shown(&easel)), VEC3(0, -1, 0), 1e-6);
    assert_int_equal(shown(&easel)->lens.projection, PROJECTION_ORTHOGRAPHIC);
    desk_run(easel.desk, "{'op':'view.pan','right':0.1}");
    assert_int_equal(shown(&easel)->lens.projection, PROJECTION_ORTHOGRAPHIC);
    desk_run(easel.desk, "{'op':'view.orbit','pitch':-10}");
    assert_int_equal(shown(&easel)->lens.projection, PROJECTION_PERSPECTIVE);
    easel_free(&easel);
}

TEST(a_camera_made_from_the_view_shows_it_in_its_gate)
{
    Easel easel = easel_create();
    Vec3 eye = camera_position(shown(&easel));
    Vec3 top_edge = ray_at(view_ray(&easel.editor->view, VEC2(400, 0)), 5);
    desk_run(easel.desk, "{'op':'camera.create','look':true}");
    desk_run(easel.desk, "{'op':'set','field':'camera.aspect','value':2}");
    assert_vec3_near(desk_world_position(easel.desk, "Camera"), eye, 1e-5);
    assert_at_pixel(&easel, top_edge,
                    VEC2(400, 300 - view_gate_size(&easel.editor->view, 2).y / 2));

    desk_run(easel.desk, "{'op':'delete'}");
    assert_int_equal(editor_follow(easel.editor)->view.camera, 0);
    assert_refused(easel.desk, "no camera", "{'op':'view.camera'}");
    easel_free(&easel);
}

TEST(steering_a_camera_is_one_undo_step_for_a_drag_or_a_run_of_the_wheel)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'camera.create','look':true}");
    desk_run(easel.desk,
             "{'op':'add','shape':'empty','name':'RenderRig','angles':[10,20,30],'scale':[2,2,2]}");
    desk_run(easel.desk, "{'op':'parent','target':'Camera','parent':'RenderRig'}");
    Vec3 start = desk_world_position(easel.desk, "Camera");

    easel.keys = ",'button':2";
    easel_drag(&easel, VEC2(100, 100), VEC2(300, 150));
    assert_at_pixel(&easel, VEC3(0, 0, 0), VEC2(400, 300));
    Vec3 turned = desk_world_position(easel.desk, "Camera");
    assert_true(glms_vec3_distance(turned, start) > 5);
    for (int i = 0; i < 6; i++) {
        /* Each turn is a new state, or a save between two would leave the second looking saved. */
        uint64_t before = history_state(&easel.desk->history);
        turn_wheel(&easel, VEC2(400, 300), -100, i < 5 ? 1 + 0.1 * i : 9);
        assert_int_not_equal(history_state(&easel.desk->history), before);
    }
    assert_int_equal(easel.desk->history.steps.count, 6);
    Vec3 zoomed = desk_world_position(easel.desk, "Camera");

    desk_run(easel.desk, "{'op':'undo','steps':2}");
    assert_vec3_near(camera_position(shown(&easel)), turned, 1e-5);
    desk_run(easel.desk, "{'op':'redo','steps':2}");
    desk_run(easel.desk, "{'op':'tool','steer':false}");
    desk_run(easel.desk, "{'op':'view.orbit','yaw':40}");
    assert_vec3_near(desk_world_position(easel.desk, "Camera"), zoomed, 0);
    assert_int_equal(easel.editor->view.camera, 0);
    easel_free(&easel);
}

TEST(each_camera_remembers_the_point_that_it_orbits)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'camera.create','name':'Far'}");
    desk_run(easel.desk, "{'op':'camera.create','name':'Near','look':true}");
    desk_run(easel.desk, "{'op':'view.zoom','factor':4}");
    desk_run(easel.desk, "{'op':'view.camera','target':'Far'}");
    desk_run(easel.desk, "{'op':'view.zoom','factor':0.5}");

    static const char *const cameras[] = {"Near", "Far"};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        desk_run(easel.desk, "{'op':'view.camera','target':null}");
        desk_run(easel.desk, "{'op':'view.camera','target':'%s'}", cameras[i]);
        desk_run(easel.desk, "{'op':'view.orbit','yaw':50}");
        assert_at_pixel(&easel, VEC3(0, 0, 0), VEC2(400, 300));
    }
    easel_free(&easel);
}

TEST(closing_a_prefab_brings_the_view_back)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'cube'}");
    desk_run(easel.desk, "{'op':'prefab.create'}");
    Vec3 eye = camera_position(shown(&easel));
    desk_run(easel.desk, "{'op':'prefab.edit'}");
    assert_true(glms_vec3_distance(camera_position(shown(&easel)), eye) > 1);
    desk_run(easel.desk, "{'op':'escape'}");
    assert_vec3_near(camera_position(shown(&easel)), eye, 0);
    easel_free(&easel);
}

TEST(a_point_is_found_without_a_picture)
{
    Easel easel = easel_create();
    editor_set_picker(easel.editor, (Picker){0});
    const Json *cube = desk_run(easel.desk, "{'op':'add','shape':'cube'}");
    Vec2 pixel = easel_pixel(&easel, VEC3(0.1F, 0.2F, 0.5F));
    const Json *hit = desk_run(easel.desk, "{'op':'view.point','x':%g,'y':%g}", pixel.x, pixel.y);
    Vec3 position = {0};
    assert_true(json_floats(json_get(hit, "position"), position.raw, 3));
    assert_vec3_near(position, VEC3(0.1F, 0.2F, 0.5F), 1e-3);
    assert_string_equal(json_string_or(json_get(hit, "object"), ""), cube->string);
    easel_free(&easel);
}

TEST(a_trackpad_swipe_orbits_and_with_shift_pans)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'tool','trackpad':true}");
    Vec3 eye = camera_position(shown(&easel));
    desk_run(easel.desk, "{'op':'input.wheel','x':9,'y':9,'dx':80}");
    Vec3 turned = camera_position(shown(&easel));
    assert_true(glms_vec3_distance(turned, eye) > 1);
    assert_near(glms_vec3_norm(turned), glms_vec3_norm(eye), 1e-4);

    desk_run(easel.desk, "{'op':'input.wheel','x':9,'y':9,'dx':30,'dy':20,'shift':true}");
    Vec2 pixel = {0};
    assert_true(json_floats(desk_run(easel.desk, "{'op':'view.project','position':[0,0,0]}"),
                            pixel.raw, 2));
    assert_near(glms_vec2_distance(pixel, VEC2(370, 280)), 0, 0.5);
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_and_clip_planes_suit_a_millimetre_and_ten_kilometres),
        cmocka_unit_test(the_far_plane_follows_an_object_that_moves_away),
        cmocka_unit_test(orbiting_is_in_degrees_and_stops_at_the_poles),
        cmocka_unit_test(the_other_buttons_navigate_under_every_tool),
        cmocka_unit_test(the_wheel_closes_on_the_point_under_the_pointer_and_never_passes_it),
        cmocka_unit_test(a_pinch_pans_and_zooms_about_the_fingers),
        cmocka_unit_test(the_compass_looks_along_an_axis_until_the_next_orbit),
        cmocka_unit_test(a_camera_made_from_the_view_shows_it_in_its_gate),
        cmocka_unit_test(steering_a_camera_is_one_undo_step_for_a_drag_or_a_run_of_the_wheel),
        cmocka_unit_test(each_camera_remembers_the_point_that_it_orbits),
        cmocka_unit_test(closing_a_prefab_brings_the_view_back),
        cmocka_unit_test(a_point_is_found_without_a_picture),
        cmocka_unit_test(a_trackpad_swipe_orbits_and_with_shift_pans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
