/* Hidden and locked objects are safe from edits of the selection. */
#include "panels/panels.h"
#include "support/easel.h"

static const char *const guards[] = {"lock", "hide"};

/* The group "Set" holds "Kept" and "Free", and "Other" stands beside it. */
static Easel small_set(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'empty','name':'Set'}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Kept','parent':'Set',"
                         "'position':[-2,3,0],'angles':[0,10,0]}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Free','parent':'Set'}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'Other','position':[2,0.5,1]}");
    return easel;
}

static const char *all_names(Desk *desk)
{
    const Json *list = desk_run(desk, "{'op':'list'}");
    const char *names = "";
    for (size_t i = 0; i < json_length(list); i++)
        names = arena_format(&desk->arena, "%s%s%s", names, i ? "," : "",
                             json_get(json_at(list, i), "name")->string);
    return names;
}

static void hear(void *heard, const char *text)
{
    buffer_append(heard, text, strlen(text));
}

static void listen_to_warnings(Desk *desk, Buffer *heard)
{
    desk->commands.on_warning = hear;
    desk->commands.warning_context = heard;
}

TEST(an_undo_that_selects_a_guarded_object_does_not_expose_it)
{
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        Easel easel = small_set();
        desk_run(easel.desk, "{'op':'move','by':[1,0,0]}");
        desk_run(easel.desk, "{'op':'%s'}", guards[i]);
        desk_run(easel.desk, "{'op':'undo'}");
        assert_string_equal(easel_selection(&easel), "Other");
        assert_refused(easel.desk, i == 0 ? "\"Other\" is locked" : "\"Other\" is hidden",
                       "{'op':'delete'}");
        assert_string_equal(all_names(easel.desk), "Set,Kept,Free,Other");
        easel_free(&easel);
    }
}

TEST(every_edit_of_the_selection_refuses_a_guarded_object)
{
    static const char *const edits[] = {
        "'delete'",
        "'cut'",
        "'duplicate'",
        "'group'",
        "'parent','parent':null",
        "'move','by':[1,0,0]",
        "'rotate','degrees':30",
        "'scale','by':[2,2,2]",
        "'align','axis':'x'",
        "'drop'",
        "'array','pattern':'line'",
        "'view.place'",
        "'set','field':'name','value':'Renamed'",
        "'reset','field':'transform.position'",
        "'inspector.type','field':'transform.position.x','text':'+=1'",
        "'inspector.scrub','field':'transform.position.x','steps':9",
        "'component.add','component':'light'",
        "'component.remove','component':'mesh'",
        "'material.assign','material':'Paint'",
        "'material.create','assign':true",
        "'material.make_unique'",
        "'prefab.create'",
        "'prefab.replace','prefab':'Other'",
    };
    /* The guard is its own, or its group's. */
    for (size_t i = 0; i < 2 * COUNT_OF(guards); i++) {
        Easel easel = small_set();
        Panels *panels = panels_create(&easel.desk->commands);
        desk_run(easel.desk, "{'op':'material.create','name':'Paint'}");
        desk_run(easel.desk, "{'op':'prefab.create','target':'Other'}");
        desk_run(easel.desk, "{'op':'%s','target':'%s'}", guards[i / 2], i % 2 ? "Set" : "Kept");
        desk_run(easel.desk, "{'op':'select','target':'Kept'}");
        uint64_t before = history_state(&easel.desk->history);
        for (size_t j = 0; j < COUNT_OF(edits); j++) {
            assert_refused(easel.desk, "\"Kept\" is ", "{'op':%s}", edits[j]);
            assert_int_equal(history_state(&easel.desk->history), before);
        }
        panels_destroy(panels);
        easel_free(&easel);
    }
}

TEST(select_all_and_delete_leave_a_guarded_child_with_its_group)
{
    for (size_t i = 0; i < 2 * COUNT_OF(guards); i++) {
        Easel easel = small_set();
        Buffer heard = {0};
        listen_to_warnings(easel.desk, &heard);
        desk_run(easel.desk, "{'op':'%s','target':'Kept'}", guards[i / 2]);
        desk_run(easel.desk, "{'op':'select.all'}");
        desk_run(easel.desk, "{'op':'%s'}", i % 2 ? "cut" : "delete");
        assert_string_equal(all_names(easel.desk), "Set,Kept");
        assert_contains(buffer_string(&heard), "\"Kept\" is ");
        desk_run(easel.desk, "{'op':'undo'}");
        assert_string_equal(all_names(easel.desk), "Set,Kept,Free,Other");
        buffer_free(&heard);
        easel_free(&easel);
    }
}

TEST(a_guarded_group_keeps_its_children)
{
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        Easel easel = small_set();
        desk_run(easel.desk, "{'op':'%s','target':'Set'}", guards[i]);
        desk_run(easel.desk, "{'op':'select.all'}");
        desk_run(easel.desk, "{'op':'delete'}");
        assert_string_equal(all_names(easel.desk), "Set,Kept,Free");
        easel_free(&easel);
    }
}

TEST(an_instance_with_a_locked_member_stays_whole)
{
    Easel easel = small_set();
    desk_run(easel.desk, "{'op':'prefab.create','target':'Set'}");
    desk_run(easel.desk, "{'op':'prefab.create','target':'Other'}");
    desk_run(easel.desk, "{'op':'lock','target':'Kept'}");
    desk_run(easel.desk, "{'op':'select','target':'Set'}");
    assert_refused(easel.desk, "\"Kept\" is locked", "{'op':'prefab.replace','prefab':'Other'}");
    desk_run(easel.desk, "{'op':'select.all'}");
    desk_run(easel.desk, "{'op':'delete'}");
    assert_string_equal(all_names(easel.desk), "Set,Kept,Free");
    easel_free(&easel);
}

TEST(edits_that_reach_down_from_a_group_skip_a_locked_child)
{
    Easel easel = small_set();
    desk_run(easel.desk, "{'op':'lock','target':'Kept'}");
    desk_run(easel.desk, "{'op':'select','target':'Set'}");
    desk_run(easel.desk, "{'op':'material.create','assign':true}");
    assert_string_equal(desk_field(easel.desk, "Kept", "mesh.materials"), "[]");
    assert_string_not_equal(desk_field(easel.desk, "Free", "mesh.materials"), "[]");

    desk_run(easel.desk, "{'op':'ungroup'}");
    assert_string_equal(all_names(easel.desk), "Free,Set,Kept,Other");
    desk_object(easel.desk, "Set/Kept");
    easel_free(&easel);
}

TEST(a_drag_moves_the_rest_of_the_selection_and_says_so_once)
{
    Easel easel = small_set();
    Buffer heard = {0};
    listen_to_warnings(easel.desk, &heard);
    desk_run(easel.desk, "{'op':'lock','target':'Kept'}");
    desk_run(easel.desk, "{'op':'select','target':['Kept','Other']}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(2.4F, 1, 1.4F)),
               easel_pixel(&easel, VEC3(3.4F, 1, 1.4F)));
    assert_true(desk_world_position(easel.desk, "Other").x > 2.5F);
    assert_vec3_near(desk_world_position(easel.desk, "Kept"), VEC3(-2, 3, 0), 0);
    assert_string_equal(buffer_string(&heard), "\"Kept\" is locked, and was left alone.");
    buffer_free(&heard);
    easel_free(&easel);
}

TEST(a_named_target_is_edited_unless_the_command_asks_to_spare_it)
{
    Easel easel = small_set();
    desk_run(easel.desk, "{'op':'lock','target':'Other'}");
    assert_refused(easel.desk, "is locked", "{'op':'delete','target':'Other','spare':true}");
    desk_run(easel.desk, "{'op':'delete','target':'Other'}");
    assert_string_equal(all_names(easel.desk), "Set,Kept,Free");
    easel_free(&easel);
}

TEST(a_guard_outlasts_its_object)
{
    /* Each takes the object out of the world, and brings it back. */
    static const char *const round_trips[][2] = {
        {"{'op':'delete','target':'Other'}", "{'op':'undo'}"},
        {"{'op':'undo'}", "{'op':'redo'}"},
    };
    for (size_t i = 0; i < COUNT_OF(round_trips) * COUNT_OF(guards); i++) {
        Easel easel = small_set();
        desk_run(easel.desk, "{'op':'%s'}", guards[i / 2]);
        desk_run(easel.desk, "%s", round_trips[i % 2][0]);
        assert_string_equal(all_names(easel.desk), "Set,Kept,Free");
        desk_run(easel.desk, "%s", round_trips[i % 2][1]);
        desk_run(easel.desk, "{'op':'select.all'}");
        desk_run(easel.desk, "{'op':'delete'}");
        assert_string_equal(all_names(easel.desk), "Other");
        easel_free(&easel);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undo_that_selects_a_guarded_object_does_not_expose_it),
        cmocka_unit_test(every_edit_of_the_selection_refuses_a_guarded_object),
        cmocka_unit_test(select_all_and_delete_leave_a_guarded_child_with_its_group),
        cmocka_unit_test(a_guarded_group_keeps_its_children),
        cmocka_unit_test(an_instance_with_a_locked_member_stays_whole),
        cmocka_unit_test(edits_that_reach_down_from_a_group_skip_a_locked_child),
        cmocka_unit_test(a_drag_moves_the_rest_of_the_selection_and_says_so_once),
        cmocka_unit_test(a_named_target_is_edited_unless_the_command_asks_to_spare_it),
        cmocka_unit_test(a_guard_outlasts_its_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
