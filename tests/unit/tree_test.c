/* The Objects panel, through the commands that the page uses. */
#include "support/panel_desk.h"

static const Json *tree_rows(Desk *desk, const char *search)
{
    return json_get(desk_run(desk, "{'op':'tree.rows','search':'%s'}", search), "rows");
}

#define assert_tree(search, expected)                                                              \
    assert_string_equal(joined(desk, tree_rows(desk, search), "name"), expected)
#define assert_selection(expected)                                                                 \
    assert_string_equal(joined(desk, desk_run(desk, "{'op':'selection'}"), "name"), expected)

static void open_all(Desk *desk)
{
    desk_run(desk, "{'op':'tree.fold','open':true,'deep':true}");
}

/* Runs the move that a query offers. False if it offers none. */
static bool run_move(Desk *desk, const Json *move)
{
    Buffer result = {0};
    const Json *command = json_get(move, "command");
    assert_true(!command || commands_run(&desk->commands, command, &result, &desk->error));
    buffer_free(&result);
    return command;
}

static bool drop(Desk *desk, const char *dragged, const char *target, double height)
{
    desk_run(desk, "{'op':'select','target':'%s'}", dragged);
    return run_move(desk,
                    desk_run(desk, "{'op':'tree.drop','target':'%s','height':%g}", target, height));
}

PANEL_TEST(rows_follow_folds_edits_and_undo)
{
    assert_tree("", "Table Chair Lamp");
    desk_run(desk, "{'op':'tree.fold','target':'Chair','open':true}");
    assert_tree("", "Table Chair .Seat .Leg Lamp");
    open_all(desk);
    desk_run(desk, "{'op':'delete','target':'Seat'}");
    assert_tree("", "Table Chair .Leg ..Foot Lamp");
    desk_run(desk, "{'op':'undo'}");

    const Json *page = desk_run(desk, "{'op':'tree.rows','first':2,'count':3}");
    assert_string_equal(joined(desk, json_get(page, "rows"), "name"), ".Seat .Leg ..Foot");
    assert_near(json_get(page, "total")->number, 6, 0);
    assert_int_equal(json_length(json_get(desk_run(desk, "{'op':'tree.rows','first':9}"), "rows")),
                     0);
}

PANEL_TEST(a_search_shows_matches_under_their_ancestors)
{
    assert_tree(" fOO ", "Chair .Leg ..Foot");
    assert_tree("föot", "Chair .Leg ..Foot");
    assert_true(flag_of(json_at(tree_rows(desk, "foo"), 1), "context"));
    assert_tree("zzz", "");
    desk_run(desk, "{'op':'tree.step','rows':1}");
    assert_selection("Lamp");

    assert_tree("e", "Table Chair .Seat .Leg");
    desk_run(desk, "{'op':'tree.step','rows':1}");
    desk_run(desk, "{'op':'tree.step','rows':1,'extend':true}");
    assert_selection("Table Seat");
    assert_tree("", "Table Chair Lamp");
}

PANEL_TEST(select_all_in_a_search_takes_the_matches_within_reach)
{
    World *world = &desk->scene.world;
    tags_set(&desk->scene.tags, world, world_id(world, desk_object(desk, "Table")), TAG_LOCKED,
             true);
    assert_tree("e", "Table Chair .Seat .Leg");
    desk_run(desk, "{'op':'tree.select_matches'}");
    assert_selection("Seat Leg");
}

PANEL_TEST(the_active_object_is_revealed)
{
    desk_run(desk, "{'op':'select','target':'Foot'}");
    assert_near(desk_run(desk, "{'op':'tree.reveal'}")->number, 4, 0);
    desk_run(desk, "{'op':'select','target':[]}");
    assert_near(desk_run(desk, "{'op':'tree.reveal'}")->number, -1, 0);
}

PANEL_TEST(ranges_pivot_on_where_they_started)
{
    open_all(desk);
    desk_run(desk, "{'op':'tree.select','target':'Seat'}");
    desk_run(desk, "{'op':'tree.select','target':'Lamp','extend':true}");
    assert_selection("Seat Leg Foot Lamp");
    desk_run(desk, "{'op':'tree.select','target':'Table','extend':true}");
    assert_selection("Table Chair Seat");
    desk_run(desk, "{'op':'select','target':'Foot'}");
    desk_run(desk, "{'op':'tree.step','rows':50,'extend':true}");
    assert_selection("Foot Lamp");
}

PANEL_TEST(arrows_open_enter_leave_and_close)
{
    static const char *const expected[] = {"Chair", "Seat", "Seat", "Chair", "Chair", "Chair"};
    desk_run(desk, "{'op':'select','target':'Chair'}");
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        desk_run(desk, "{'op':'tree.cross','inwards':%s}", i < 3 ? "true" : "false");
        assert_selection(expected[i]);
    }
    assert_tree("", "Table Chair Lamp");
}

PANEL_TEST(drops_reorder_and_reparent)
{
    open_all(desk);
    assert_true(drop(desk, "Lamp", "Table", 0.1));
    assert_true(drop(desk, "Table", "Leg", 0.5));
    assert_tree("", "Lamp Chair .Seat .Leg ..Foot ..Table");
    assert_true(drop(desk, "Lamp", "Chair", 0.9));
    assert_true(drop(desk, "Leg", "Seat", 0.9)); /* where it is already */
    assert_tree("", "Chair .Lamp .Seat .Leg ..Foot ..Table");
    assert_false(drop(desk, "Chair", "Foot", 0.1));
    assert_false(drop(desk, "Leg", "Leg", 0.5));
    assert_true(run_move(desk, desk_run(desk, "{'op':'tree.drop'}")));
    assert_tree("", "Chair .Lamp .Seat Leg .Foot .Table");
}

PANEL_TEST(keys_move_objects_as_drags_do)
{
    static const char *const steps[][2] = {{"in", "Table Chair .Seat .Leg .Lamp"},
                                           {"up", "Table Chair .Seat .Lamp .Leg"},
                                           {"down", "Table Chair .Seat .Leg .Lamp"},
                                           {"out", "Table Chair .Seat .Leg Lamp"}};
    desk_run(desk, "{'op':'tree.fold','target':'Chair','open':true}");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_true(run_move(desk, desk_run(desk, "{'op':'tree.nudge','way':'%s'}", steps[i][0])));
        assert_tree("", steps[i][1]);
    }
    assert_false(run_move(desk, desk_run(desk, "{'op':'tree.nudge','way':'out'}")));
}

PANEL_TEST(instances_and_their_overrides_are_marked)
{
    desk_run(desk, "{'op':'prefab.create','target':'Chair'}");
    desk_run(desk, "{'op':'set','target':'Chair','field':'transform.position.x','value':5}");
    desk_run(desk, "{'op':'set','target':'Leg','field':'transform.scale.y','value':2}");
    desk_run(desk, "{'op':'delete','target':'Foot'}");
    desk_run(desk, "{'op':'add','shape':'camera','parent':'Chair'}");
    open_all(desk);
    assert_tree("", "Table Chair .Seat .Leg .Camera Lamp");
    const Json *rows = tree_rows(desk, "");
    assert_string_equal(joined(desk, rows, "icon"), "mesh prefab .mesh .mesh .camera light");
    for (size_t i = 0; i < json_length(rows); i++) {
        assert_int_equal(flag_of(json_at(rows, i), "inherits"), i >= 1 && i <= 3);
        assert_int_equal(flag_of(json_at(rows, i), "overridden"), i == 3);
        assert_int_equal(flag_of(json_at(rows, i), "added"), i == 4);
    }
    assert_near(json_get(desk_run(desk, "{'op':'tree.counts'}"), "objects")->number, 6, 0);

    desk_run(desk, "{'op':'select','target':'Leg'}");
    rows = desk_run(desk, "{'op':'inspector.rows','component':'transform'}");
    assert_false(flag_of(json_at(rows, 0), "overridden"));
    assert_true(flag_of(json_at(rows, 2), "overridden"));
    const Json *instance = json_get(desk_run(desk, "{'op':'inspector.selection'}"), "instance");
    assert_near(json_get(instance, "differences")->number, 3, 0);

    desk_run(desk, "{'op':'prefab.edit','prefab':'Chair'}");
    assert_tree("", "Chair .Seat .Leg");
    assert_false(drop(desk, "Seat", "Chair", 0.1)); /* a prefab has one root */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(rows_follow_folds_edits_and_undo),
        panel_test(a_search_shows_matches_under_their_ancestors),
        panel_test(select_all_in_a_search_takes_the_matches_within_reach),
        panel_test(the_active_object_is_revealed),
        panel_test(ranges_pivot_on_where_they_started),
        panel_test(arrows_open_enter_leave_and_close),
        panel_test(drops_reorder_and_reparent),
        panel_test(keys_move_objects_as_drags_do),
        panel_test(instances_and_their_overrides_are_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
