/* Clicks, drags and keys, as the page sends them. */
#include "editor/actions/actions.h"
#include "support/easel.h"

static const char *const shift = ",'shift':true";
static const char *const mod = ",'mod':true";

static Easel three_cubes(void)
{
    Easel easel = easel_create();
    for (int i = 0; i < 3; i++)
        desk_run(easel.desk, "{'op':'add','shape':'cube','name':'%c','position':[%d,0.5,0]}",
                 'A' + i, 2 * i - 2);
    desk_run(easel.desk, "{'op':'select','target':[]}");
    return easel;
}

static size_t step_count(const Easel *easel)
{
    return easel->desk->history.applied_count;
}

TEST(clicks_select_and_shift_or_ctrl_toggle)
{
    Easel easel = three_cubes();
    easel_click(&easel, VEC3(-2, 1, 0));
    assert_string_equal(easel_selection(&easel), "A");
    easel.keys = shift;
    easel_click(&easel, VEC3(2, 1, 0));
    easel_click(&easel, VEC3(0, 0, 4));
    assert_string_equal(easel_selection(&easel), "A,C");
    easel.keys = mod;
    easel_click(&easel, VEC3(-2, 1, 0));
    assert_string_equal(easel_selection(&easel), "C");
    easel.keys = "";
    easel_click(&easel, VEC3(0, 0, 4));
    assert_string_equal(easel_selection(&easel), "");
    easel_free(&easel);
}

TEST(a_click_that_wobbles_moves_nothing)
{
    Easel easel = three_cubes();
    Vec2 pixel = easel_pixel(&easel, VEC3(0, 1, 0));
    for (int i = 0; i < 2; i++)
        easel_drag(&easel, pixel, glms_vec2_add(pixel, VEC2(3, -3)));
    assert_string_equal(easel_selection(&easel), "B");
    assert_int_equal(step_count(&easel), 3);
    easel_free(&easel);
}

TEST(a_click_on_the_gizmo_does_not_select_what_is_behind_it)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'plane','name':'Floor','scale':[40,1,40]}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Box','scale':[0.2,0.2,0.2]}");
    Vec2 origin = easel_pixel(&easel, VEC3(0, 0, 0));
    Vec2 arrow = glms_vec2_add(origin, VEC2(0, -60));
    for (int is_double = 0; is_double < 2; is_double++) {
        easel_pointer(&easel, "down", arrow);
        easel_pointer(&easel, "up", arrow);
        if (is_double)
            easel_pointer(&easel, "double", arrow);
        assert_string_equal(easel_selection(&easel), "Box");
    }
    Vec2 beside = glms_vec2_add(origin, VEC2(-200, -60));
    easel_drag(&easel, beside, beside);
    assert_string_equal(easel_selection(&easel), "Floor");
    easel_free(&easel);
}

TEST(a_drag_slides_the_pressed_point_along_the_ground_in_one_step)
{
    Easel easel = three_cubes();
    easel_drag(&easel, easel_pixel(&easel, VEC3(0.2F, 1, 0.3F)),
               easel_pixel(&easel, VEC3(1.2F, 1, 2.3F)));
    assert_vec3_near(desk_world_position(easel.desk, "B"), VEC3(1, 0.5F, 2), 1e-4);
    assert_near(desk_world_position(easel.desk, "B").y, 0.5, 0);
    assert_int_equal(step_count(&easel), 4);
    desk_run(easel.desk, "{'op':'undo'}");
    assert_string_equal(desk_field(easel.desk, "B", "transform.position"), "[0,0.5,0]");
    easel_free(&easel);
}

TEST(a_drag_that_is_cancelled_or_overtaken_leaves_nothing)
{
    static const char *const interruptions[] = {
        "{'op':'escape'}", "{'op':'input.pointer','event':'cancel'}", "{'op':'redo'}",
        "{'op':'set','target':'A','field':'name','value':'A'}"};
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        Easel easel = three_cubes();
        easel.keys = i % 2 ? ",'alt':true" : "";
        easel_pointer(&easel, "down", easel_pixel(&easel, VEC3(0, 1, 0)));
        easel_pointer(&easel, "move", VEC2(500, 400));
        desk_run(easel.desk, "%s", interruptions[i]);
        easel_pointer(&easel, "move", VEC2(520, 420));
        easel_pointer(&easel, "up", VEC2(520, 420));
        assert_string_equal(desk_field(easel.desk, "B", "transform.position"), "[0,0.5,0]");
        assert_int_equal(desk_object_count(easel.desk), 3);
        assert_string_equal(easel_selection(&easel), "B");
        assert_int_equal(step_count(&easel), 3);
        easel_free(&easel);
    }
}

TEST(alt_drags_a_copy)
{
    Easel easel = three_cubes();
    easel.keys = ",'alt':true";
    easel_drag(&easel, easel_pixel(&easel, VEC3(0, 1, 0)), easel_pixel(&easel, VEC3(0, 1, 2)));
    assert_string_equal(easel_selection(&easel), "B 2");
    assert_vec3_near(desk_world_position(easel.desk, "B"), VEC3(0, 0.5F, 0), 0);
    assert_vec3_near(desk_world_position(easel.desk, "B 2"), VEC3(0, 0.5F, 2), 1e-4);
    assert_int_equal(step_count(&easel), 4);
    easel_free(&easel);
}

TEST(a_box_replaces_adds_or_subtracts_and_takes_icons)
{
    Easel easel = three_cubes();
    desk_run(easel.desk, "{'op':'add','shape':'point_light','name':'Lamp','position':[0,2,0]}");
    desk_run(easel.desk, "{'op':'select','target':'C'}");
    desk_run(easel.desk, "{'op':'view.look','from':'front'}");
    easel_drag(&easel, VEC2(10, 590), easel_pixel(&easel, VEC3(1, 3, 0)));
    assert_string_equal(easel_selection(&easel), "A,B,Lamp");
    easel.keys = mod;
    easel_drag(&easel, VEC2(10, 590), easel_pixel(&easel, VEC3(-1, 3, 0)));
    assert_string_equal(easel_selection(&easel), "B,Lamp");
    easel.keys = shift;
    easel_drag(&easel, easel_pixel(&easel, VEC3(2, 0.5F, 0)), VEC2(5000, -5000));
    assert_string_equal(easel_selection(&easel), "B,C,Lamp");
    easel_free(&easel);
}

static void double_click(const Easel *easel, Vec3 point)
{
    easel_click(easel, point);
    easel_click(easel, point);
    easel_pointer(easel, "double", easel_pixel(easel, point));
}

TEST(a_click_takes_the_root_and_each_double_click_goes_a_level_inside)
{
    Easel easel = three_cubes();
    desk_run(easel.desk, "{'op':'prefab.create','target':['A','B'],'name':'Pair'}");
    desk_run(easel.desk, "{'op':'set','field':'name','value':'Inner'}");
    desk_run(easel.desk, "{'op':'prefab.create','target':['Inner','C'],'name':'Row'}");
    desk_run(easel.desk, "{'op':'set','field':'name','value':'Outer'}");
    desk_run(easel.desk,
             "{'op':'add','shape':'cube','name':'Added','parent':'Outer','position':[0,0,3]}");

    easel_click(&easel, VEC3(-2, 1, 0));
    assert_string_equal(easel_selection(&easel), "Outer");
    double_click(&easel, VEC3(-2, 1, 0));
    assert_string_equal(easel_selection(&easel), "Inner");
    double_click(&easel, VEC3(-2, 1, 0));
    assert_string_equal(easel_selection(&easel), "A");
    easel_click(&easel, VEC3(0, 1, 0));
    assert_string_equal(easel_selection(&easel), "B");
    easel_click(&easel, desk_world_position(easel.desk, "Added"));
    assert_string_equal(easel_selection(&easel), "Added");

    desk_run(easel.desk, "{'op':'select.all'}");
    assert_string_equal(easel_selection(&easel), "Outer,Added");
    desk_run(easel.desk, "{'op':'prefab.edit','prefab':'Row'}");
    easel_click(&easel, desk_world_position(easel.desk, "A"));
    assert_string_equal(easel_selection(&easel), "Inner");
    easel_free(&easel);
}

TEST(the_cube_tool_builds_on_the_ground_and_on_faces_even_locked_ones)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'tool','tool':'add_cube'}");
    easel_click(&easel, VEC3(1, 0, 2));
    assert_vec3_near(desk_world_position(easel.desk, "Cube"), VEC3(1, 0.5F, 2), 1e-4);
    desk_run(easel.desk, "{'op':'lock'}");
    easel_click(&easel, VEC3(1, 1, 2));
    assert_vec3_near(desk_world_position(easel.desk, "Cube 2"), VEC3(1, 1.5F, 2), 1e-4);
    easel_click(&easel, VEC3(1.5F, 1.5F, 2));
    assert_vec3_near(desk_world_position(easel.desk, "Cube 3"), VEC3(2, 1.5F, 2), 1e-4);
    easel_drag(&easel, easel_pixel(&easel, VEC3(-3, 0, 1)), easel_pixel(&easel, VEC3(-1, 0, 3)));
    assert_vec3_near(desk_world_position(easel.desk, "Cube 4"), VEC3(-1, 0.5F, 3), 1e-3);
    assert_int_equal(step_count(&easel), 4);
    easel_free(&easel);
}

TEST(hidden_and_locked_objects_are_out_of_reach_and_no_edit)
{
    Easel easel = three_cubes();
    desk_run(easel.desk, "{'op':'hide','target':'A'}");
    desk_run(easel.desk, "{'op':'lock','target':'B'}");
    easel_click(&easel, VEC3(-2, 1, 0));
    easel.keys = shift;
    easel_click(&easel, VEC3(0, 1, 0));
    assert_string_equal(easel_selection(&easel), "");
    desk_run(easel.desk, "{'op':'select.all'}");
    assert_string_equal(easel_selection(&easel), "C");
    desk_run(easel.desk, "{'op':'select','target':'B'}");
    assert_false(editor_gizmo(easel.editor, &(Gizmo){0}));

    /* Ending an isolation leaves hidden what was hidden before it. */
    desk_run(easel.desk, "{'op':'unlock_all'}");
    desk_run(easel.desk, "{'op':'isolate'}");
    desk_run(easel.desk, "{'op':'select.all'}");
    assert_string_equal(easel_selection(&easel), "B");
    desk_run(easel.desk, "{'op':'isolate'}");
    desk_run(easel.desk, "{'op':'select.invert'}");
    assert_string_equal(easel_selection(&easel), "C");
    desk_run(easel.desk, "{'op':'show_all'}");
    desk_run(easel.desk, "{'op':'select.invert'}");
    assert_string_equal(easel_selection(&easel), "A,B");
    assert_int_equal(step_count(&easel), 3);
    easel_free(&easel);
}

TEST(selecting_by_material_and_by_kin)
{
    Easel easel = three_cubes();
    desk_run(easel.desk, "{'op':'material.create','name':'Oak','target':['A','C']}");
    desk_run(easel.desk, "{'op':'select.material','material':'Oak'}");
    assert_string_equal(easel_selection(&easel), "A,C");
    desk_run(easel.desk, "{'op':'select.material','target':'B'}");
    assert_string_equal(easel_selection(&easel), "B");
    desk_run(easel.desk, "{'op':'group','target':['A','B']}");
    desk_run(easel.desk, "{'op':'select.children'}");
    assert_string_equal(easel_selection(&easel), "A,B");
    desk_run(easel.desk, "{'op':'select.parent'}");
    assert_string_equal(easel_selection(&easel), "Group");

    /* Members that were deleted are still linked to their parent, but are no children. */
    desk_run(easel.desk, "{'op':'prefab.create','target':'Group','name':'Pair'}");
    desk_run(easel.desk, "{'op':'delete','target':['A','B']}");
    desk_run(easel.desk, "{'op':'select.children','target':'Group'}");
    assert_string_equal(easel_selection(&easel), "Group");
    easel_free(&easel);
}

TEST(dropped_assets_go_to_what_is_under_the_pointer)
{
    Easel easel = three_cubes();
    desk_run(easel.desk, "{'op':'material.create','name':'Oak'}");
    desk_run(easel.desk, "{'op':'prefab.create','target':'A','name':'Crate'}");
    Vec2 top = easel_pixel(&easel, VEC3(2, 1, 0));
    desk_run(easel.desk, "{'op':'view.drop_asset','material':'Oak','x':%g,'y':%g}", top.x, top.y);
    desk_run(easel.desk, "{'op':'view.drop_asset','prefab':'Crate','x':%g,'y':%g}", top.x, top.y);
    assert_vec3_near(desk_world_position(easel.desk, easel_selection(&easel)), VEC3(2, 1.5F, 0),
                     1e-3);
    desk_run(easel.desk, "{'op':'select.material','material':'Oak'}");
    assert_string_equal(easel_selection(&easel), "C");
    Vec2 middle = easel_pixel(&easel, VEC3(0, 1, 0));
    desk_run(easel.desk, "{'op':'view.drop_asset','image':'00000000000000ab','x':%g,'y':%g}",
             middle.x, middle.y);
    assert_string_equal(desk_field(easel.desk, "B", "material.base_color_map.image"),
                        "'00000000000000ab'");
    desk_run(easel.desk, "{'op':'view.drop_asset','image':'00000000000000ab','x':1,'y':1}");
    assert_int_equal(easel.desk->scene.frame.environment.sky, SKY_IMAGE);
    assert_int_equal(easel.desk->scene.frame.environment.image, 0xAB);
    assert_refused(easel.desk, "none there",
                   "{'op':'view.drop_asset','material':'Oak','x':1,'y':1}");
    easel_free(&easel);
}

static const char *action_for(const Easel *easel, const char *press)
{
    const Json *action = desk_run(easel->desk, "{'op':'action.for_key',%s}", press);
    return json_string_or(json_get(action, "label"), "none");
}

TEST(a_new_light_hangs_in_sight_and_lights_the_ground_the_same)
{
    Easel easel = easel_create();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'view.add','shape':'point_light'}");
    assert_near(desk_world_position(desk, "Point Light").y, 2.5, 0);
    desk_run(desk, "{'op':'undo'}");

    desk_run(desk, "{'op':'add','shape':'cube','position':[0,0.25,0],'scale':[0.1,0.5,0.1]}");
    desk_run(desk, "{'op':'view.frame'}");
    desk_run(desk, "{'op':'view.add','shape':'point_light'}");
    Vec3 position = desk_world_position(desk, "Point Light");
    assert_true(position.y > 0.5F && position.y < 2.5F);
    assert_true(easel_pixel(&easel, position).y > 0);
    double candela = desk_run(desk, "{'op':'get','field':'light.intensity'}")->number;
    assert_near(candela / (position.y * position.y), light_defaults.intensity / (2.5 * 2.5), 1e-4);
    assert_int_equal(step_count(&easel), 2);
    easel_free(&easel);
}

TEST(keys_work_on_any_layout)
{
    Easel easel = easel_create();
    assert_string_equal(action_for(&easel, "'key':'w','code':'KeyW'"), "Translate");
    assert_string_equal(action_for(&easel, "'key':'W','code':'KeyW'"), "Translate");
    assert_string_equal(action_for(&easel, "'key':'z','code':'KeyY','mod':true"), "Undo");
    assert_string_equal(action_for(&easel, "'key':'я','code':'KeyZ','mod':true"), "Undo");
    assert_string_equal(action_for(&easel, "'key':'˙','code':'KeyH','alt':true"), "Show All");
    assert_string_equal(action_for(&easel, "'key':'!','code':'Digit1','shift':true"), "Back");
    assert_string_equal(action_for(&easel, "'key':'?','code':'Slash','shift':true"),
                        "Keyboard Shortcuts");
    assert_string_equal(action_for(&easel, "'key':'r','code':'KeyR','mod':true"), "none");
    assert_string_equal(action_for(&easel, "'key':'','code':''"), "none");
    easel_free(&easel);
}

static void assert_is_new(IdMap *seen, Bytes text)
{
    if (id_map_get(seen, bytes_hash(text)))
        fail_msg("\"%.*s\" is used twice", BYTES_ARGUMENTS(text));
    id_map_put(seen, bytes_hash(text), 1);
}

TEST(no_two_actions_share_a_label_or_a_key)
{
    IdMap labels = {0};
    IdMap shortcuts = {0};
    for (size_t i = 0; i < action_count; i++) {
        assert_is_new(&labels, bytes_of(actions[i].label));
        for (Bytes rest = bytes_of(actions[i].shortcuts); rest.size;)
            assert_is_new(&shortcuts, bytes_take_until(&rest, ' '));
    }
    id_map_free(&labels);
    id_map_free(&shortcuts);
}

TEST(every_action_runs_when_it_is_enabled)
{
    for (size_t i = 0; i < action_count; i++) {
        /* The File menu's are the App's, and an easel has none. */
        if (actions[i].deed[0] != '{' || strcmp(actions[i].menu, "File") == 0 ||
            strstr(actions[i].deed, "clip.borrow") || strstr(actions[i].deed, "variant.remove"))
            continue;
        Easel easel = three_cubes();
        for (int k = 0; k < 2; k++)
            desk_run(easel.desk, "{'op':'camera.create'}");
        desk_run(easel.desk, "{'op':'prefab.create','target':['A','B'],'name':'Pair'}");
        desk_run(easel.desk, "{'op':'key'}");
        desk_run(easel.desk, "{'op':'key','field':'transform.position.x','time':1,'value':2}");
        if (strstr(actions[i].deed, "origin") || strstr(actions[i].deed, "transform.apply"))
            desk_run(easel.desk, "{'op':'key.clear'}");
        if (actions[i].need == NEEDS_WALL || strstr(actions[i].deed, "gaps"))
            desk_run(easel.desk, "{'op':'room','size':[20,3,20]}");
        if (strstr(actions[i].deed, "gaps"))
            desk_run(easel.desk, "{'op':'select','target':'Pair'}");
        if (actions[i].need == NEEDS_TWO || actions[i].need == NEEDS_THREE)
            desk_run(easel.desk, "{'op':'select.all'}");
        bool was_checked = json_bool_or(
            json_get(json_at(desk_run(easel.desk, "{'op':'actions'}"), i), "checked"), false);
        desk_run(easel.desk, "%s", actions[i].deed);
        const Json *after = json_at(desk_run(easel.desk, "{'op':'actions'}"), i);
        if (actions[i].checked_when && !was_checked)
            assert_true(json_bool_or(json_get(after, "checked"), false));
        editor_update(easel.editor, 1);
        easel_free(&easel);
    }
}

TEST(a_handle_sizes_an_area_light_in_one_step)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'area_light','name':'Panel','scale':[3,3,3]}");
    desk_run(easel.desk, "{'op':'set','field':'light','value':{'width':5,'height':1}}");
    easel.keys = mod;
    easel_drag(&easel, easel_pixel(&easel, VEC3(-2.5F, 0, 0)),
               easel_pixel(&easel, VEC3(-1.52F, 0, 0)));
    assert_string_equal(desk_field(easel.desk, "Panel", "light.width"), "3");
    assert_string_equal(desk_field(easel.desk, "Panel", "light.height"), "1");
    assert_string_equal(desk_field(easel.desk, "Panel", "transform.position"), "[0,0,0]");
    desk_run(easel.desk, "{'op':'undo'}");
    assert_string_equal(desk_field(easel.desk, "Panel", "light.width"), "5");

    desk_run(easel.desk, "{'op':'lock','target':'Panel'}");
    desk_run(easel.desk, "{'op':'select','target':'Panel'}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(-2.5F, 0, 0)), easel_pixel(&easel, VEC3(-1, 0, 0)));
    assert_string_equal(desk_field(easel.desk, "Panel", "light.width"), "5");
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_select_and_shift_or_ctrl_toggle),
        cmocka_unit_test(a_click_that_wobbles_moves_nothing),
        cmocka_unit_test(a_click_on_the_gizmo_does_not_select_what_is_behind_it),
        cmocka_unit_test(a_drag_slides_the_pressed_point_along_the_ground_in_one_step),
        cmocka_unit_test(a_drag_that_is_cancelled_or_overtaken_leaves_nothing),
        cmocka_unit_test(alt_drags_a_copy),
        cmocka_unit_test(a_box_replaces_adds_or_subtracts_and_takes_icons),
        cmocka_unit_test(a_click_takes_the_root_and_each_double_click_goes_a_level_inside),
        cmocka_unit_test(the_cube_tool_builds_on_the_ground_and_on_faces_even_locked_ones),
        cmocka_unit_test(hidden_and_locked_objects_are_out_of_reach_and_no_edit),
        cmocka_unit_test(selecting_by_material_and_by_kin),
        cmocka_unit_test(dropped_assets_go_to_what_is_under_the_pointer),
        cmocka_unit_test(a_new_light_hangs_in_sight_and_lights_the_ground_the_same),
        cmocka_unit_test(keys_work_on_any_layout),
        cmocka_unit_test(no_two_actions_share_a_label_or_a_key),
        cmocka_unit_test(every_action_runs_when_it_is_enabled),
        cmocka_unit_test(a_handle_sizes_an_area_light_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
