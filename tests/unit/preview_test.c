/* Previews give way to other commands, so that each acts on what the user sees. */
#include "support/easel.h"

static Easel two_cubes(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'B','position':[0,0.5,-3]}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'A','position':[0,0.5,0]}");
    return easel;
}

/* As the Array form sends it. It adds two copies of A. */
static Easel open_array_form(void)
{
    Easel easel = two_cubes();
    desk_run(easel.desk, "{'op':'array','pattern':'ring','preview':'keep'}");
    desk_run(easel.desk, "{'op':'array','pattern':'line','count':3,'preview':'keep'}");
    assert_int_equal(desk_object_count(easel.desk), 4);
    assert_int_equal(easel.desk->history.steps.count, 2);
    return easel;
}

static const char *last_label(const Easel *easel)
{
    return array_last(&easel->desk->history.steps).label;
}

TEST(an_edit_after_selecting_another_object_changes_that_one)
{
    static const char *const previews[] = {"'keep'", "true"};
    for (size_t i = 0; i < COUNT_OF(previews); i++) {
        Easel easel = two_cubes();
        desk_run(easel.desk, "{'op':'array','pattern':'line','count':3,'preview':%s}", previews[i]);
        desk_run(easel.desk, "{'op':'select','target':'B'}");
        desk_run(easel.desk, "{'op':'set','field':'transform.position.y','value':7}");
        assert_string_equal(desk_field(easel.desk, "B", "transform.position.y"), "7");
        assert_string_equal(desk_field(easel.desk, "A", "transform.position.y"), "0.5");
        assert_int_equal(desk_object_count(easel.desk), i == 0 ? 4 : 2);
        easel_free(&easel);
    }
}

TEST(a_kept_preview_is_committed_before_whatever_comes_next)
{
    static const char *const commands[] = {
        "{'op':'group'}",      "{'op':'material.create','assign':true}",
        "{'op':'select.all'}", "{'op':'hide'}",
        "{'op':'isolate'}",    "{'op':'move','by':[1,0,0],'preview':true}",
        "{'op':'confirm'}",    "{'op':'input.pointer','event':'down','x':5,'y':590}",
        "{'op':'redo'}",       "{'op':'array','pattern':'line','count':1}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Easel easel = open_array_form();
        desk_run(easel.desk, "%s", commands[i]);
        assert_null(commands_kept_preview(&easel.desk->commands));
        assert_string_equal(easel.desk->history.steps.items[2].label, "Array A");
        desk_run(easel.desk, "{'op':'cancel'}");
        assert_vec3_near(desk_world_position(easel.desk, "A 3"), VEC3(2.6F, 0.5F, 0), 1e-5);
        easel_free(&easel);
    }
}

TEST(looking_around_leaves_a_preview_open_and_escape_takes_it_back)
{
    Easel easel = open_array_form();
    desk_run(easel.desk, "{'op':'view.frame'}");
    easel.keys = ",'button':2";
    easel_drag(&easel, VEC2(100, 100), VEC2(200, 150));
    assert_non_null(commands_kept_preview(&easel.desk->commands));
    desk_run(easel.desk, "{'op':'escape'}");
    assert_int_equal(desk_object_count(easel.desk), 2);
    assert_string_equal(easel_selection(&easel), "A");
    easel_free(&easel);
}

TEST(undo_takes_back_only_the_preview)
{
    static const char *const previews[] = {"'count':3,'preview':'keep'", "'count':3,'preview':true",
                                           "'count':1,'preview':'keep'"};
    for (size_t i = 0; i < COUNT_OF(previews); i++) {
        Easel easel = two_cubes();
        desk_run(easel.desk, "{'op':'array','pattern':'line',%s}", previews[i]);
        assert_gives(easel.desk, "1", "{'op':'undo'}");
        assert_int_equal(desk_object_count(easel.desk), 2);
        desk_run(easel.desk, "{'op':'redo'}");
        assert_int_equal(desk_object_count(easel.desk), i == 0 ? 4 : 2);
        easel_free(&easel);
    }
}

TEST(steering_a_camera_keeps_the_preview_and_then_moves)
{
    for (int is_drag = 0; is_drag < 2; is_drag++) {
        Easel easel = two_cubes();
        desk_run(easel.desk, "{'op':'camera.create','name':'Eye','look':true}");
        Vec3 before = desk_world_position(easel.desk, "Eye");
        desk_run(easel.desk, "{'op':'array','target':'A','pattern':'line','preview':'keep'}");
        easel.keys = ",'button':2";
        if (is_drag)
            easel_drag(&easel, VEC2(100, 100), VEC2(200, 100));
        else
            desk_run(easel.desk, "{'op':'view.orbit','yaw':30}");
        assert_true(glms_vec3_distance(desk_world_position(easel.desk, "Eye"), before) > 1);
        assert_string_equal(last_label(&easel), "Steer Eye");
        desk_run(easel.desk, "{'op':'undo'}");
        assert_vec3_near(desk_world_position(easel.desk, "Eye"), before, 0);
        assert_int_equal(desk_object_count(easel.desk), 6);
        easel_free(&easel);
    }
}

TEST(steps_are_named_after_their_objects)
{
    static const char *const cases[][2] = {
        {"{'op':'add','shape':'cone','name':'Hat'}", "Add Hat"},
        {"{'op':'view.add','shape':'cone'}", "Add Cone"},
        {"{'op':'move','target':'B','by':[1,0,0]}", "Move B"},
        {"{'op':'set','field':'transform.scale','value':[1,2,1]}", "Set Scale: Cone"},
        {"{'op':'material.create','name':'Oak'}", "New Material"},
        {"{'op':'set','target':'Oak','field':'material.metallic','value':1}", "Set Metallic: Oak"},
        {"{'op':'set','field':'environment.strength','value':3}", "Set Strength"},
        {"{'op':'delete','target':['Hat','Cone','B']}", "Delete 3 objects"},
    };
    Easel easel = two_cubes();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desk_run(easel.desk, "%s", cases[i][0]);
        assert_string_equal(last_label(&easel), cases[i][1]);
    }
    easel_drag(&easel, easel_pixel(&easel, VEC3(0, 1, 0)), easel_pixel(&easel, VEC3(1, 1, 1)));
    assert_string_equal(last_label(&easel), "Move A");
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_after_selecting_another_object_changes_that_one),
        cmocka_unit_test(a_kept_preview_is_committed_before_whatever_comes_next),
        cmocka_unit_test(looking_around_leaves_a_preview_open_and_escape_takes_it_back),
        cmocka_unit_test(undo_takes_back_only_the_preview),
        cmocka_unit_test(steering_a_camera_keeps_the_preview_and_then_moves),
        cmocka_unit_test(steps_are_named_after_their_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
