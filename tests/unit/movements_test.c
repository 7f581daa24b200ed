/* One-click motion. */
#include "support/easel.h"

static Vec3 position_at(const Easel *easel, const char *target, double seconds)
{
    desk_run(easel->desk, "{'op':'time','seconds':%g}", seconds);
    return desk_world_position(easel->desk, target);
}

/* How far a point lies from the line along which a camera looks. */
static float miss(const Easel *easel, const char *camera, Vec3 point)
{
    Mat4 m = world_matrix(&easel->desk->scene, desk_object(easel->desk, camera));
    return glms_vec3_norm(
        glms_vec3_cross(mat4_column(m, 2), glms_vec3_sub(point, mat4_translation(m))));
}

TEST(a_turn_takes_the_selection_round_its_middle_and_leaves_the_rest)
{
    Easel easel = easel_create();
    for (int i = 0; i < 3; i++)
        desk_run(easel.desk, "{'op':'add','shape':'cube','name':'%c','position':[%d,0,0]}", 'A' + i,
                 4 * i);
    desk_run(easel.desk, "{'op':'animate.turn','target':['A','B'],'seconds':4}");
    for (int step = 0; step <= 13; step++) {
        double radians = 2 * GLM_PI * step / 13;
        assert_vec3_near(position_at(&easel, "B", 4.0 * step / 13),
                         VEC3(2 + 2 * cos(radians), 0, -2 * sin(radians)), 5e-3);
        assert_vec3_near(desk_world_position(easel.desk, "C"), VEC3(8, 0, 0), 0);
    }
    desk_run(easel.desk, "{'op':'undo'}");
    assert_gives(easel.desk, "[]", "{'op':'keys'}");
    easel_free(&easel);
}

TEST(an_orbit_keeps_its_subject_in_the_middle_and_becomes_the_camera_to_render)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'cube','position':[3,1,0]}");
    const char *id = desk_run(easel.desk, "{'op':'animate.orbit'}")->string;
    assert_string_equal(desk_run(easel.desk, "{'op':'get','field':'render.camera'}")->string, id);
    Vec3 start = position_at(&easel, id, 0), opposite = position_at(&easel, id, 4);
    assert_vec3_near(glms_vec3_center(start, opposite), VEC3(3, start.y, 0), 1e-3);
    for (int step = 0; step < 7; step++) {
        position_at(&easel, id, 1.1 * step);
        assert_near(miss(&easel, id, VEC3(3, 1, 0)), 0, 0.03);
    }
    easel_free(&easel);
}

TEST(a_camera_travels_with_its_subject_or_turns_after_it)
{
    for (int aims = 0; aims < 2; aims++) {
        Easel easel = easel_create();
        desk_run(easel.desk, "{'op':'add','shape':'cube'}");
        assert_refused(easel.desk, "does not move", "{'op':'animate.follow'}");
        desk_run(easel.desk, "{'op':'key','field':'transform.position','time':0,'value':[-9,0,0]}");
        desk_run(easel.desk, "{'op':'key','field':'transform.position','time':3,'value':[9,0,0]}");
        const char *id =
            desk_run(easel.desk, "{'op':'animate.follow','aim':%s}", aims ? "true" : "false")
                ->string;
        Vec3 start = position_at(&easel, id, 0);
        assert_vec3_near(position_at(&easel, id, 2),
                         VEC3(start.x + (aims ? 0 : 12), start.y, start.z), 1e-4);
        assert_near(miss(&easel, id, VEC3(3, 0, 0)), 0, 1e-2);
        assert_string_equal(
            desk_run(easel.desk, "{'op':'animate.follow','aim':%s}", aims ? "true" : "false")
                ->string,
            id);
        if (!aims)
            assert_int_equal(json_length(desk_run(easel.desk, "{'op':'keys'}")), 4);
        easel_free(&easel);
    }
}

TEST(a_flight_passes_each_camera_without_stopping)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'camera','name':'A','position':[0,0,0]}");
    assert_refused(easel.desk, "two cameras", "{'op':'animate.fly'}");
    desk_run(easel.desk, "{'op':'add','shape':'camera','name':'B','position':[3,0,4]}");
    desk_run(easel.desk, "{'op':'add','shape':'camera','name':'C','position':[6,0,0]}");
    const char *id = desk_run(easel.desk, "{'op':'animate.fly'}")->string;
    assert_vec3_near(position_at(&easel, id, 3), VEC3(3, 0, 4), 1e-5);
    assert_vec3_near(position_at(&easel, id, 6), VEC3(6, 0, 0), 1e-5);
    Vec3 before = position_at(&easel, id, 2.99), after = position_at(&easel, id, 3.01);
    assert_vec3_near(glms_vec3_sub(after, before), VEC3(0.02F, 0, 0), 1e-3);
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_takes_the_selection_round_its_middle_and_leaves_the_rest),
        cmocka_unit_test(an_orbit_keeps_its_subject_in_the_middle_and_becomes_the_camera_to_render),
        cmocka_unit_test(a_camera_travels_with_its_subject_or_turns_after_it),
        cmocka_unit_test(a_flight_passes_each_camera_without_stopping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
