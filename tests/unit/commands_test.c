/* Targets, refusals, the tree, previews and undo, through the command table. */
#include "support/desk.h"

static const char *names(Desk *desk, const char *op)
{
    return json_join(&desk->arena, desk_run(desk, "{'op':'%s'}", op), "name", ",");
}

TEST(a_target_is_an_id_a_name_a_path_or_a_list)
{
    Desk *desk = desk_create(1);
    const char *id = desk_run(desk, "{'op':'add','shape':'cube','name':'Seat'}")->string;
    desk_run(desk, "{'op':'add','shape':'cube','name':'Leg','parent':'Seat','position':[1,0,0]}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'A/B'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Leg','parent':'A/B'}");

    assert_string_equal(desk_field(desk, id, "name"), "'Seat'");
    assert_string_equal(desk_field(desk, "Seat/Leg", "transform.position"), "[1,0,0]");
    assert_string_equal(desk_field(desk, "A/B/Leg", "transform.position"), "[0,0,0]");
    assert_refused(desk, "ambiguous", "{'op':'delete','target':'Leg'}");
    assert_refused(desk, "no object is called \"Arm\"", "{'op':'delete','target':['Seat','Arm']}");
    desk_run(desk, "{'op':'select','target':['A/B','Seat','%s']}", id);
    assert_string_equal(names(desk, "selection"), "A/B,Seat");
    desk_run(desk, "{'op':'select','target':[]}");
    assert_refused(desk, "nothing is selected", "{'op':'delete'}");
    desk_free(desk);
}

TEST(bad_commands_say_why_and_leave_nothing)
{
    static const char *const cases[][2] = {
        {"[1]", "an object with an \"op\""},
        {"{'op':'fly'}", "no command \"fly\""},
        {"{'op':'add'}", "\"shape\" is missing"},
        {"{'op':'add','shape':'blob'}", "expected one of: cube, sphere"},
        {"{'op':'add','shape':'cube','scale':[1,2]}", "scale: expected a list of 3"},
        {"{'op':'delete','traget':'Cube'}", "no argument \"traget\""},
        {"{'op':'set','field':'transform.size','value':1}", "the fields are position"},
        {"{'op':'set','field':'transform.position','value':[1e39,0,0]}", "too large"},
        {"{'op':'set','field':'transform.rotation','value':[0,0,0,0]}", "all zeros"},
        {"{'op':'set','field':'name','value':7}", "expected text"},
        {"{'op':'set','field':'light.intensity','value':1}", "has no light"},
        {"{'op':'set','field':'environment.exposure','value':99}", "outside the range"},
        {"{'op':'set','field':'hierarchy.parent','value':null}", "`parent`"},
        {"{'op':'parent','parent':'Cube'}", "cycle"},
        {"{'op':'material.create','values':{'rough':1}}", "no field \"rough\""},
    };
    Desk *desk = desk_create(2);
    desk_run(desk, "{'op':'add','shape':'cube'}");
    Buffer before = scene_files(&desk->scene);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(desk, cases[i][1], "%s", cases[i][0]);
        Buffer after = scene_files(&desk->scene);
        assert_string_equal(buffer_string(&after), buffer_string(&before));
        buffer_free(&after);
    }
    assert_int_equal(desk->history.steps.count, 1);
    assert_string_equal(names(desk, "selection"), "Cube");
    buffer_free(&before);
    desk_free(desk);
}

TEST(typed_angles_stay_until_the_rotation_changes)
{
    Desk *desk = desk_create(3);
    desk_run(desk, "{'op':'add','shape':'cube','angles':[120,450,0]}");
    desk_run(desk, "{'op':'set','field':'transform.angles.z','value':-10}");
    Desk *reopened = desk_reopen(desk);
    assert_string_equal(desk_field(reopened, "Cube", "transform.angles"), "[120,450,-10]");
    desk_run(desk, "{'op':'set','field':'transform.rotation','value':[0,2,0,2]}");
    assert_string_equal(desk_field(desk, "Cube", "transform.angles"), "[0,90,0]");
    desk_free(reopened);
    desk_free(desk);
}

TEST(a_new_parent_keeps_the_world_pose_and_the_mirror)
{
    Desk *desk = desk_create(4);
    desk_run(desk,
             "{'op':'add','shape':'empty','position':[1,2,3],'angles':[10,20,30],'scale':[2,2,2]}");
    desk_run(desk,
             "{'op':'add','shape':'cube','position':[4,5,6],'angles':[0,45,0],'scale':[1,-3,1]}");
    Mat4 before = world_matrix(&desk->scene, desk_object(desk, "Cube"));
    desk_run(desk, "{'op':'parent','target':'Cube','parent':'Empty'}");
    Entity cube = desk_object(desk, "Empty/Cube");
    for (int column = 0; column < 4; column++)
        assert_vec3_near(mat4_column(world_matrix(&desk->scene, cube), column),
                         mat4_column(before, column), 1e-5);
    assert_vec3_near(transform_get(&desk->scene.world, cube)->pose.scale, VEC3(0.5F, -1.5F, 0.5F),
                     1e-5);

    desk_run(desk, "{'op':'add','shape':'plane','scale':[1,0,1]}");
    assert_refused(desk, "scale of zero", "{'op':'parent','target':'Cube','parent':'Plane'}");
    desk_free(desk);
}

TEST(order_survives_many_insertions_at_one_spot)
{
    Desk *desk = desk_create(5);
    desk_run(desk, "{'op':'add','shape':'empty','name':'First'}");
    desk_run(desk, "{'op':'add','shape':'empty','name':'0'}");
    const char *expected = "0";
    for (int i = 1; i < 80; i++) {
        desk_run(desk, "{'op':'add','shape':'empty','name':'%d'}", i);
        desk_run(desk, "{'op':'parent','parent':null,'before':'%d'}", i - 1);
        expected = arena_format(&desk->arena, "%d,%s", i, expected);
    }
    Desk *reopened = desk_reopen(desk);
    assert_string_equal(names(reopened, "list"), arena_format(&desk->arena, "First,%s", expected));
    desk_free(reopened);
    desk_free(desk);
}

TEST(copies_get_distinct_names_and_stand_beside_their_originals)
{
    Desk *desk = desk_create(6);
    desk_run(desk, "{'op':'add','shape':'cube'}");
    desk_run(desk, "{'op':'add','shape':'cube'}");
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Cube 2'}");
    assert_int_equal(
        json_length(desk_run(desk, "{'op':'duplicate','target':['Cube','Cube 2','Cone']}")), 2);
    assert_string_equal(names(desk, "list"), "Cube,Cube 3,Cube 2,Cone,Cube 4,Cone");
    desk_free(desk);
}

TEST(grouping_and_ungrouping_move_nothing)
{
    Desk *desk = desk_create(7);
    desk_run(desk, "{'op':'add','shape':'cube','position':[2,1,0]}");
    desk_run(desk, "{'op':'add','shape':'cone','position':[4,1,0]}");
    desk_run(desk, "{'op':'group','target':['Cube','Cone']}");
    assert_vec3_near(desk_world_position(desk, "Group"), VEC3(3, 0.5F, 0), 1e-6);
    assert_vec3_near(desk_world_position(desk, "Group/Cone"), VEC3(4, 1, 0), 1e-6);
    desk_run(desk, "{'op':'ungroup'}");
    assert_string_equal(names(desk, "list"), "Cube,Cone");
    assert_string_equal(desk_field(desk, "Cone", "transform.position"), "[4,1,0]");
    desk_free(desk);
}

TEST(a_selection_keeps_the_order_of_the_tree_under_a_new_parent)
{
    static const char *const cases[][2] = {
        {"{'op':'group'}", "Group,Cube,Cone,Torus"},
        {"{'op':'prefab.create'}", "Cube Group,Cube,Cone,Torus"},
        {"{'op':'parent','parent':'Torus'}", "Torus,Cube,Cone"},
        {"{'op':'parent','parent':'Torus','target':['Cone','Cube']}", "Torus,Cone,Cube"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Desk *desk = desk_create(7);
        desk_run(desk, "{'op':'add','shape':'cube'}");
        desk_run(desk, "{'op':'add','shape':'cone'}");
        desk_run(desk, "{'op':'add','shape':'torus'}");
        desk_run(desk, "{'op':'select','target':['Cone','Cube']}");
        desk_run(desk, "%s", cases[i][0]);
        assert_string_equal(names(desk, "list"), cases[i][1]);
        desk_free(desk);
    }
}

TEST(previews_replace_each_other_and_end_as_one_step)
{
    Desk *desk = desk_create(8);
    desk_run(desk, "{'op':'add','shape':'cube'}");
    for (int x = 1; x < 5; x++)
        desk_run(desk, "{'op':'set','field':'transform.position.x','value':%d,'preview':true}", x);
    assert_string_equal(desk_field(desk, "Cube", "transform.position.x"), "4");
    desk_run(desk, "{'op':'cancel'}");
    assert_string_equal(desk_field(desk, "Cube", "transform.position.x"), "0");

    desk_run(desk, "{'op':'duplicate','preview':true}");
    desk_run(desk, "{'op':'duplicate'}");
    assert_string_equal(names(desk, "list"), "Cube,Cube 2");
    desk_run(desk, "{'op':'set','field':'name','value':'Cube 2'}"); /* changes nothing */
    assert_int_equal(desk->history.steps.count, 2);
    desk_free(desk);
}

TEST(undo_brings_back_ids_and_the_selection_within_its_limit)
{
    Desk *desk = desk_create(9);
    const char *id = desk_run(desk, "{'op':'add','shape':'cube'}")->string;
    desk_run(desk, "{'op':'delete'}");
    desk_run(desk, "{'op':'undo'}");
    assert_string_equal(json_get(json_at(desk_run(desk, "{'op':'selection'}"), 0), "id")->string,
                        id);

    for (int i = 1; i <= HISTORY_MAX_STEPS + 5; i++)
        desk_run(desk, "{'op':'set','field':'transform.position.x','value':%d}", i);
    assert_near(desk_run(desk, "{'op':'redo'}")->number, 0, 0);
    assert_near(desk_run(desk, "{'op':'undo','steps':%d}", HISTORY_MAX_STEPS)->number,
                HISTORY_MAX_STEPS, 0);
    assert_near(desk_run(desk, "{'op':'undo'}")->number, 0, 0);
    assert_string_equal(desk_field(desk, id, "transform.position.x"), "5");
    desk_free(desk);
}

TEST(a_duplicate_of_a_material_has_its_values_and_a_life_of_its_own)
{
    Desk *desk = desk_create(10);
    desk_run(desk, "{'op':'add','shape':'cube'}");
    desk_run(desk,
             "{'op':'material.create','name':'Oak','target':'Cube','values':{'roughness':0.25}}");
    const char *copy = desk_run(desk, "{'op':'material.duplicate','material':'Oak'}")->string;
    assert_string_equal(desk_field(desk, "Oak 2", "material"), desk_field(desk, "Oak", "material"));
    desk_run(desk, "{'op':'set','target':'%s','field':'material.roughness','value':1}", copy);
    assert_string_equal(desk_field(desk, "Cube", "material.roughness"), "0.25");

    desk_run(desk, "{'op':'material.duplicate','material':'Oak 2','name':'Ash'}");
    desk_run(desk, "{'op':'set','target':'Cube','field':'mesh.materials','value':['Ash']}");
    assert_string_equal(desk_field(desk, "Cube", "material.roughness"), "1");
    desk_run(desk, "{'op':'undo','steps':2}");
    assert_refused(desk, "\"Ash\"", "{'op':'material.duplicate','material':'Ash'}");
    desk_free(desk);
}

TEST(get_gives_a_list_for_a_list_and_the_world_matrix_by_columns)
{
    Desk *desk = desk_create(11);
    desk_run(desk, "{'op':'add','shape':'empty','position':[1,2,3],'scale':[2,2,2]}");
    desk_run(desk, "{'op':'add','shape':'cube','parent':'Empty','position':[1,0,0]}");
    assert_string_equal(desk_field(desk, "Cube", "world_matrix"),
                        "[2,0,0,0,0,2,0,0,0,0,2,0,3,2,3,1]");
    assert_gives(desk, "['Cube']", "{'op':'get','target':['Cube'],'field':'name'}");
    assert_gives(desk, "[1,2]",
                 "{'op':'get','target':['Cube','Empty'],'field':'transform.scale.x'}");
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_is_an_id_a_name_a_path_or_a_list),
        cmocka_unit_test(bad_commands_say_why_and_leave_nothing),
        cmocka_unit_test(typed_angles_stay_until_the_rotation_changes),
        cmocka_unit_test(a_new_parent_keeps_the_world_pose_and_the_mirror),
        cmocka_unit_test(order_survives_many_insertions_at_one_spot),
        cmocka_unit_test(copies_get_distinct_names_and_stand_beside_their_originals),
        cmocka_unit_test(grouping_and_ungrouping_move_nothing),
        cmocka_unit_test(a_selection_keeps_the_order_of_the_tree_under_a_new_parent),
        cmocka_unit_test(previews_replace_each_other_and_end_as_one_step),
        cmocka_unit_test(undo_brings_back_ids_and_the_selection_within_its_limit),
        cmocka_unit_test(a_duplicate_of_a_material_has_its_values_and_a_life_of_its_own),
        cmocka_unit_test(get_gives_a_list_for_a_list_and_the_world_matrix_by_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
