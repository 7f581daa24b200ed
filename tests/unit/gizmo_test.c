/* The gizmo's promise: the point that was grabbed stays under the pointer. */
#include "support/easel.h"

static Gizmo gizmo_of(const Easel *easel)
{
    Gizmo gizmo = {0};
    assert_true(editor_gizmo(editor_follow(easel->editor), &gizmo));
    return gizmo;
}

static Vec3 gizmo_point(const Easel *easel, Vec3 in_radii)
{
    Gizmo gizmo = gizmo_of(easel);
    float radius = GIZMO_RADIUS * view_pixel_size(&easel->editor->view, gizmo.pivot);
    return vec3_along(gizmo.pivot, glms_quat_rotatev(gizmo.axes, in_radii), radius);
}

static Handle handle_at(const Easel *easel, Vec3 point)
{
    Gizmo gizmo = gizmo_of(easel);
    return gizmo_hit(&gizmo, &easel->editor->view, easel_pixel(easel, point), POINTER_SLACK);
}

static Mat4 matrix_of(const Easel *easel, const char *name)
{
    return world_matrix(&easel->desk->scene, desk_object(easel->desk, name));
}

/* Drags from one point of the world to another, and checks that the point of the box which was at
 * the first is now at the second. */
static void assert_follows(const Easel *easel, Vec3 from, Vec3 to)
{
    Mat4 local_from_world = MAT4_IDENTITY;
    assert_true(mat4_invert_affine(matrix_of(easel, "Box"), &local_from_world));
    easel_drag(easel, easel_pixel(easel, from), easel_pixel(easel, to));
    Vec3 carried = mat4_point(matrix_of(easel, "Box"), mat4_point(local_from_world, from));
    assert_vec3_near(carried, to, 0.1 * view_pixel_size(&easel->editor->view, to));
}

static Easel easel_with_box(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Box'}");
    return easel;
}

/* A box under a turned, scaled and perhaps mirrored parent, seen from anywhere through either lens.
 */
static Easel random_easel(Random *random, const char *mode, bool is_even)
{
    Easel easel = easel_create();
    Vec3 a = random_vec3(random, -180, 180);
    Vec3 b = random_vec3(random, -180, 180);
    Vec3 scale = random_vec3(random, 0.3F, 3);
    scale = is_even ? glms_vec3_broadcast(scale.x) : scale;
    scale.raw[random_below(random, 3)] *= random_below(random, 2) ? -1 : 1;
    desk_run(easel.desk,
             "{'op':'add','shape':'empty','name':'Parent','position':[3,1,-2],'angles':[%g,%g,%g],'"
             "scale':[%g,%g,%g]}",
             a.x, a.y, a.z, scale.x, scale.y, scale.z);
    desk_run(easel.desk,
             "{'op':'add','shape':'cube','name':'Box','parent':'Parent','position':[1,2,0],'angles'"
             ":[%g,%g,%g]}",
             b.x, b.y, b.z);
    desk_run(easel.desk, "{'op':'tool','gizmo':'%s','local_axes':%s}", mode,
             random_below(random, 2) ? "true" : "false");
    desk_run(easel.desk, "{'op':'view.frame'}");
    desk_run(easel.desk, "{'op':'view.orbit','yaw':%g,'pitch':%g}", random_between(random, 0, 360),
             random_between(random, -100, 60));
    desk_run(easel.desk, "{'op':'view.pan','right':%g}", random_between(random, -0.2F, 0.2F));
    if (random_below(random, 2))
        desk_run(easel.desk, "{'op':'view.projection'}");
    return easel;
}

enum { TRIALS = 60 };

TEST(arrows_and_planes_follow_the_pointer_under_any_parent)
{
    Random random = {1};
    int tried = 0;
    for (int trial = 0; trial < 2 * TRIALS; trial++) {
        Easel easel = random_easel(&random, "translate", false);
        int axis = (int)random_below(&random, 3);
        bool is_plane = trial % 2;
        Vec3 u = vec3_axis((axis + 1) % 3);
        Vec3 v = vec3_axis((axis + 2) % 3);
        Vec3 from = is_plane ? glms_vec3_scale(glms_vec3_add(u, v), 0.4F)
                             : glms_vec3_scale(vec3_axis(axis), 0.7F);
        Vec3 to = is_plane ? vec3_along(u, v, -1.2F) : glms_vec3_scale(vec3_axis(axis), -1.1F);
        if ((int)handle_at(&easel, gizmo_point(&easel, from)) ==
            (is_plane ? HANDLE_YZ : HANDLE_X) + axis) {
            assert_follows(&easel, gizmo_point(&easel, from), gizmo_point(&easel, to));
            tried++;
        }
        easel_free(&easel);
    }
    assert_true(tried > TRIALS / 2);
}

TEST(rings_follow_the_pointer_under_a_turned_or_mirrored_parent)
{
    Random random = {2};
    int tried = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Easel easel = random_easel(&random, "rotate", true);
        int axis = (int)random_below(&random, 3);
        Vec3 arm = glms_vec3_rotate(glms_vec3_scale(vec3_axis((axis + 1) % 3), 0.9F),
                                    random_between(&random, 0, 6), vec3_axis(axis));
        Gizmo gizmo = gizmo_of(&easel);
        float facing = glms_vec3_dot(gizmo_axis(&gizmo, axis),
                                     view_toward_eye(&easel.editor->view, gizmo.pivot));
        if (fabsf(facing) > 0.3F &&
            (int)handle_at(&easel, gizmo_point(&easel, arm)) == HANDLE_X + axis) {
            assert_follows(&easel, gizmo_point(&easel, arm),
                           gizmo_point(&easel, glms_vec3_rotate(arm, 1.3F, vec3_axis(axis))));
            tried++;
        }
        easel_free(&easel);
    }
    assert_true(tried > TRIALS / 5);
}

TEST(stalks_follow_the_pointer_and_stretch_one_axis)
{
    Random random = {3};
    int tried = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Easel easel = random_easel(&random, "scale", true);
        int axis = (int)random_below(&random, 3);
        Vec3 from = gizmo_point(&easel, glms_vec3_scale(vec3_axis(axis), 0.8F));
        if ((int)handle_at(&easel, from) == HANDLE_X + axis) {
            assert_follows(&easel, from,
                           gizmo_point(&easel, glms_vec3_scale(vec3_axis(axis), 1.6F)));
            assert_vec3_near(
                transform_get(&easel.desk->scene.world, desk_object(easel.desk, "Box"))->pose.scale,
                vec3_along(VEC3(1, 1, 1), vec3_axis(axis), 1), 2e-3);
            tried++;
        }
        easel_free(&easel);
    }
    assert_true(tried > TRIALS / 2);
}

TEST(straying_from_an_arrow_does_not_move_along_it)
{
    Easel easel = easel_with_box();
    Vec2 from = easel_pixel(&easel, gizmo_point(&easel, VEC3(0.7F, 0, 0)));
    Vec2 along = glms_vec2_sub(from, easel_pixel(&easel, VEC3(0, 0, 0)));
    easel_drag(&easel, from, glms_vec2_add(from, VEC2(-3 * along.y, 3 * along.x)));
    assert_vec3_near(desk_world_position(easel.desk, "Box"), VEC3(0, 0, 0), 1e-4);
    easel_free(&easel);
}

TEST(an_axis_that_points_at_the_viewer_gives_way_to_its_plane)
{
    for (int is_perspective = 0; is_perspective < 2; is_perspective++) {
        Easel easel = easel_with_box();
        desk_run(easel.desk, "{'op':'view.look','from':'front'}");
        if (is_perspective)
            desk_run(easel.desk, "{'op':'view.projection'}");
        assert_int_equal(handle_at(&easel, gizmo_point(&easel, VEC3(0, 0, 0.9F))), HANDLE_CENTER);
        assert_follows(&easel, gizmo_point(&easel, VEC3(0.4F, 0.4F, 0)), VEC3(-2, 1, 0));
        desk_run(easel.desk, "{'op':'undo'}");
        assert_follows(&easel, VEC3(0, 0, 0), VEC3(1, 2, 0));
        assert_near(desk_world_position(easel.desk, "Box").z, 0, 0);
        easel_free(&easel);
    }
}

TEST(a_ring_seen_edge_on_rolls_with_the_pointer)
{
    Easel easel = easel_with_box();
    desk_run(easel.desk, "{'op':'view.look','from':'front'}");
    desk_run(easel.desk, "{'op':'tool','gizmo':'rotate'}");
    easel_drag(&easel, VEC2(430, 300), VEC2(430 + GIZMO_RADIUS, 340));
    assert_vec3_near(mat4_column(matrix_of(&easel, "Box"), 2), VEC3(sinf(1), 0, cosf(1)), 1e-4);
    easel_free(&easel);
}

TEST(the_pointer_past_the_horizon_leaves_the_object_in_reach)
{
    Easel easel = easel_with_box();
    desk_run(easel.desk, "{'op':'view.orbit','pitch':-15}");
    easel_pointer(&easel, "down", VEC2(400, 300));
    for (int y = 300; y > -100; y--)
        easel_pointer(&easel, "move", VEC2(400, y));
    Vec3 position = desk_world_position(easel.desk, "Box");
    assert_in_range(glms_vec3_norm(position), 100, 1000);
    assert_true(position.z < 0);
    easel_free(&easel);
}

static const char *readout_of(const Easel *easel)
{
    Buffer text = {0};
    editor_write_status(easel->editor, &(JsonWriter){&text});
    const Json *status = json_parse(buffer_bytes(&text), &easel->desk->arena, &(Error){0});
    buffer_free(&text);
    return json_string_or(json_get(status, "readout"), "?");
}

TEST(each_mode_has_its_own_snap_and_ctrl_inverts_it)
{
    Easel easel = easel_with_box();
    desk_run(easel.desk, "{'op':'tool','snap_move':true,'move_step':0.5,'angle_step':45}");
    Vec3 from = gizmo_point(&easel, VEC3(0.7F, 0, 0));
    Vec2 to = easel_pixel(&easel, glms_vec3_add(from, VEC3(1.4F, 0, 0)));
    easel_pointer(&easel, "down", easel_pixel(&easel, from));
    easel_pointer(&easel, "move", to);
    assert_string_equal(desk_field(easel.desk, "Box", "transform.position"), "[1.5,0,0]");
    assert_string_equal(readout_of(&easel), "X 1.50 m");
    easel.keys = ",'mod':true";
    easel_pointer(&easel, "move", to);
    assert_string_equal(readout_of(&easel), "X 1.40 m");
    desk_run(easel.desk, "{'op':'escape'}");

    desk_run(easel.desk, "{'op':'tool','gizmo':'rotate'}");
    easel_pointer(&easel, "down",
                  easel_pixel(&easel, gizmo_point(&easel, VEC3(0.636F, 0, 0.636F))));
    easel_pointer(&easel, "move", easel_pixel(&easel, VEC3(2, 0, -0.3F)));
    assert_string_equal(readout_of(&easel), "Y 45.0°");
    easel_free(&easel);
}

TEST(the_gizmo_keeps_its_size_on_screen)
{
    Easel easel = easel_with_box();
    desk_run(easel.desk, "{'op':'view.orbit','yaw':-30,'pitch':-25}");
    for (int i = 0; i < 4; i++) {
        Gizmo gizmo = gizmo_of(&easel);
        const View *view = &easel.editor->view;
        assert_int_equal(gizmo_hit(&gizmo, view, VEC2(400 + GIZMO_RADIUS - 2, 300), 1), HANDLE_X);
        assert_int_equal(gizmo_hit(&gizmo, view, VEC2(400 + GIZMO_RADIUS + 3, 300), 1),
                         HANDLE_NONE);
        desk_run(easel.desk, "{'op':'view.zoom','factor':%g}", i % 2 ? 1e5 : 1e-3);
    }
    easel_free(&easel);
}

TEST(several_objects_turn_about_the_chosen_pivot)
{
    static const struct {
        const char *pivot;
        Vec3 box, other;
    } cases[] = {
        {"center", {{1, 0, 1}}, {{1, 0, -1}}},
        {"active", {{2, 0, 2}}, {{2, 0, 0}}},
        {"each", {{0, 0, 0}}, {{2, 0, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Easel easel = easel_with_box();
        desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Other','position':[2,0,0]}");
        desk_run(easel.desk, "{'op':'select','target':['Box','Other']}");
        desk_run(easel.desk, "{'op':'tool','gizmo':'rotate','pivot':'%s'}", cases[i].pivot);
        easel_drag(&easel, easel_pixel(&easel, gizmo_point(&easel, VEC3(0.636F, 0, 0.636F))),
                   easel_pixel(&easel, gizmo_point(&easel, VEC3(1, 0, -1))));
        assert_vec3_near(desk_world_position(easel.desk, "Box"), cases[i].box, 1e-3);
        assert_vec3_near(desk_world_position(easel.desk, "Other"), cases[i].other, 1e-3);
        assert_vec3_near(mat4_column(matrix_of(&easel, "Box"), 2), VEC3(1, 0, 0), 1e-3);
        easel_free(&easel);
    }
}

TEST(the_gizmo_works_through_a_camera)
{
    Easel easel = easel_with_box();
    desk_run(easel.desk,
             "{'op':'add','shape':'camera','name':'Eye','position':[1,2,6],'angles':[-15,10,20]}");
    desk_run(easel.desk, "{'op':'view.camera','target':'Eye'}");
    assert_false(editor_gizmo(editor_follow(easel.editor), &(Gizmo){0}));
    easel_click(&easel, VEC3(0, 0, 0));
    assert_follows(&easel, gizmo_point(&easel, VEC3(0, 0.7F, 0)), VEC3(0, 2, 0));
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_and_planes_follow_the_pointer_under_any_parent),
        cmocka_unit_test(rings_follow_the_pointer_under_a_turned_or_mirrored_parent),
        cmocka_unit_test(stalks_follow_the_pointer_and_stretch_one_axis),
        cmocka_unit_test(straying_from_an_arrow_does_not_move_along_it),
        cmocka_unit_test(an_axis_that_points_at_the_viewer_gives_way_to_its_plane),
        cmocka_unit_test(a_ring_seen_edge_on_rolls_with_the_pointer),
        cmocka_unit_test(the_pointer_past_the_horizon_leaves_the_object_in_reach),
        cmocka_unit_test(each_mode_has_its_own_snap_and_ctrl_inverts_it),
        cmocka_unit_test(the_gizmo_keeps_its_size_on_screen),
        cmocka_unit_test(several_objects_turn_about_the_chosen_pivot),
        cmocka_unit_test(the_gizmo_works_through_a_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
