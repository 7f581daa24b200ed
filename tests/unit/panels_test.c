/* The Objects, Inspector and Materials panels, through the commands that the page uses. */
#include "editor/panels/asset_names.h"
#include "editor/panels/panels.h"
#include "support/desk.h"

typedef struct {
    Desk *desk;
    Panels *panels;
} Fixture;

/* Table, Chair { Seat, Leg { Foot } }, Lamp. */
static int set_up(void **state)
{
    Fixture *fixture = *state = NEW(Fixture, 1);
    Desk *desk = fixture->desk = desk_create(1);
    fixture->panels = panels_create(&desk->commands);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Table','position':[1,2,3]}");
    desk_run(desk, "{'op':'add','shape':'empty','name':'Chair'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Seat','parent':'Chair','position':[4,2,0]}");
    desk_run(desk, "{'op':'add','shape':'cylinder','name':'Leg','parent':'Chair'}");
    desk_run(desk, "{'op':'add','shape':'sphere','name':'Foot','parent':'Leg'}");
    desk_run(desk, "{'op':'add','shape':'point_light','name':'Lamp'}");
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    panels_destroy(fixture->panels);
    desk_free(fixture->desk);
    memory_free(fixture);
    return 0;
}

#define PANEL_TEST(name)                                                                           \
    static void name##_body(Desk *desk);                                                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_body(((Fixture *)*state)->desk);                                                    \
    }                                                                                              \
    static void name##_body(Desk *desk)

static const char *text_of(const Json *object, const char *key)
{
    return json_string_or(json_get(object, key), "?");
}

static bool flag_of(const Json *object, const char *key)
{
    return json_bool_or(json_get(object, key), false);
}

/* One key of each item, joined by spaces, after a dot for each level of its depth. */
static const char *joined(Desk *desk, const Json *items, const char *key)
{
    const char *text = "";
    for (size_t i = 0; i < json_length(items); i++) {
        const Json *item = json_at(items, i);
        text = arena_format(&desk->arena, "%s%s%.*s%s", text, i ? " " : "",
                            (int)json_number_or(json_get(item, "depth"), 0), ".....",
                            text_of(item, key));
    }
    return text;
}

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

static const char *numbers_shown(Desk *desk, size_t row)
{
    const Json *rows = desk_run(desk, "{'op':'inspector.rows','component':'transform'}");
    return joined(desk, json_get(json_at(rows, row), "parts"), "text");
}

PANEL_TEST(only_values_that_differ_are_mixed)
{
    desk_run(desk, "{'op':'set','target':'Table','field':'transform.angles.y','value':370}");
    desk_run(desk, "{'op':'select','target':'Table'}");
    assert_string_equal(numbers_shown(desk, 1), "0 370 0");
    desk_run(desk, "{'op':'select','target':['Table','Seat']}");
    assert_string_equal(numbers_shown(desk, 0), "? 2 ?");
    assert_string_equal(numbers_shown(desk, 1), "0 ? 0");
    assert_string_equal(numbers_shown(desk, 2), "1 1 1");

    desk_run(desk, "{'op':'set','target':'Table','field':'transform.position.z','value':-0.0}");
    assert_string_equal(numbers_shown(desk, 0), "? 2 0");
}

PANEL_TEST(typing_and_dragging_change_each_object_in_one_step)
{
    desk_run(desk, "{'op':'select','target':['Table','Seat']}");
    size_t steps = desk->history.steps.count;
    desk_run(desk, "{'op':'inspector.type','field':'transform.position.x','text':'*=1,5'}");
    for (int i = 1; i <= 5; i++)
        desk_run(desk,
                 "{'op':'inspector.scrub','field':'transform.position.x','steps':%d,'preview':%s}",
                 i * 10, i < 5 ? "true" : "false");
    assert_string_equal(desk_field(desk, "Table", "transform.position"), "[2,2,3]");
    assert_string_equal(desk_field(desk, "Seat", "transform.position"), "[6.5,2,0]");
    assert_int_equal(desk->history.steps.count, steps + 2);

    /* It fits one of the two, so neither changes. */
    assert_refused(desk, "the most it can be",
                   "{'op':'inspector.type','field':'transform.position.x','text':'*=3e11'}");
    assert_string_equal(desk_field(desk, "Table", "transform.position"), "[2,2,3]");
    assert_refused(desk, "not one number", "{'op':'inspector.type','field':'mesh','text':'1'}");

    desk_run(desk, "{'op':'select','target':'Lamp'}");
    desk_run(desk, "{'op':'inspector.scrub','field':'light.intensity','steps':-9999}");
    assert_string_equal(desk_field(desk, "Lamp", "light.intensity"), "0");
}

PANEL_TEST(only_fields_that_apply_are_shown)
{
    const char *query = "{'op':'inspector.rows','component':'light'}";
    assert_string_equal(joined(desk, desk_run(desk, "%s", query), "label"),
                        "Kind Color Intensity Range Radius Shadows");
    desk_run(desk, "{'op':'set','field':'light.kind','value':'directional'}");
    assert_string_equal(joined(desk, desk_run(desk, "%s", query), "label"),
                        "Kind Color Intensity Softness Shadows");

    desk_run(desk, "{'op':'select','target':['Lamp','Table']}");
    const Json *sections = json_get(desk_run(desk, "{'op':'inspector.selection'}"), "sections");
    for (size_t i = 0; i < json_length(sections); i++)
        assert_int_equal(json_get(json_at(sections, i), "rows") != NULL, i == 0);
}

PANEL_TEST(a_material_shows_its_maps_and_opacity_when_they_count)
{
    const char *query = "{'op':'inspector.rows','component':'material','target':'Oak'}";
    desk_run(desk, "{'op':'material.create','name':'Oak','values':{'base_color':[1,0.216,0]}}");
    const Json *rows = desk_run(desk, "%s", query);
    assert_string_equal(text_of(json_at(rows, 0), "text"), "#ff8000");
    assert_null(json_get(json_at(rows, 1), "details"));
    assert_null(strstr(joined(desk, rows, "label"), "Opacity"));

    desk_run(desk, "{'op':'set','target':'Oak','field':'material','value':{'alpha_mode':'blend',"
                   "'base_color_map':{'image':'00000000000000aa','scale':[2,3]}}}");
    rows = desk_run(desk, "%s", query);
    assert_contains(joined(desk, rows, "label"), "Alpha Opacity");
    assert_string_equal(text_of(json_at(rows, 1), "text"), "Missing");
    const Json *tiling = json_at(json_get(json_at(rows, 1), "details"), 2);
    assert_string_equal(text_of(tiling, "path"), "material.base_color_map.scale");
    assert_string_equal(joined(desk, json_get(tiling, "parts"), "text"), "2 3");
}

static int users_of_first(Desk *desk)
{
    const Json *rows = json_get(desk_run(desk, "{'op':'materials.rows','search':'oak'}"), "rows");
    return (int)json_get(json_at(rows, 0), "users")->number;
}

PANEL_TEST(materials_are_sorted_and_their_users_counted)
{
    desk_run(desk, "{'op':'material.create','name':'oak 10'}");
    desk_run(desk, "{'op':'material.create','name':'Oak 9','target':['Table','Seat','Leg']}");
    desk_run(desk, "{'op':'select','target':'Foot'}");
    desk_run(desk, "{'op':'material.create','name':'Brass','assign':true}");
    assert_string_equal(
        joined(desk, json_get(desk_run(desk, "{'op':'materials.rows'}"), "rows"), "name"),
        "Brass Oak 9 oak 10");
    assert_int_equal(users_of_first(desk), 3);

    desk_run(desk, "{'op':'select','target':['Table','Leg']}");
    const char *query = "{'op':'inspector.rows','component':'mesh'}";
    assert_string_equal(joined(desk, desk_run(desk, "%s", query), "text"), "? Oak 9");
    desk_run(desk, "{'op':'select','target':['Table','Foot']}");
    assert_string_equal(joined(desk, desk_run(desk, "%s", query), "text"), "? ?");

    desk_run(desk, "{'op':'prefab.create','target':'Chair'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Chair','name':'Guest'}");
    assert_int_equal(users_of_first(desk), 5);
    desk_run(desk, "{'op':'delete','target':'Guest/Seat'}");
    assert_int_equal(users_of_first(desk), 4);
    desk_run(desk, "{'op':'prefab.edit','prefab':'Chair'}");
    assert_int_equal(users_of_first(desk), 2);
}

PANEL_TEST(typed_numbers_are_worked_out)
{
    static const struct {
        const char *text;
        double value;
    } sums[] = {{" 1,5 ", 1.5},      {",5", 0.5},      {"1+2*3", 7}, {"(1+2)*3", 9},
                {"8/2/2", 2},        {"1-2-3", -4},    {"-2^2", -4}, {"2^3^2", 512},
                {"2*-3", -6},        {"−1e2", -100},   {"PI/pi", 1}, {"30 cm", 0.3},
                {"1m + 5mm", 1.005}, {"12in", 0.3048}, {"+=1", 11},  {"-= 1+1", 8},
                {"/=4", 2.5},        {"+3", 3}};
    const char *command = "{'op':'number.type','value':10,'unit':'m','text':'%s'}";
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        assert_near(desk_run(desk, command, sums[i].text)->number, sums[i].value, 1e-6);

    static const char *const mistakes[] = {"",    "abc", "1 2",     "1+",  "(1", "1)",
                                           "1^(", "0/0", "1,000.5", "nan", "+=", "3 deg"};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(desk, "type a number", command, mistakes[i]);
    char brackets[1000] = {0};
    memset(brackets, '(', sizeof brackets - 1);
    assert_refused(desk, "type a number", command, brackets);
    assert_refused(desk, "no finite value", command, "1/0");
    assert_refused(desk, "too large", command, "1e39");
    assert_refused(desk, "whole", "{'op':'number.type','value':0,'integer':true,'text':'7/2'}");
    assert_refused(desk, "least it can be is 1",
                   "{'op':'number.type','value':1,'min':1,'text':'0'}");
}

PANEL_TEST(numbers_are_shown_without_noise)
{
    static const char *const shown[][2] = {
        {"0.30000001", "0.3"}, {"-8.7e-8", "0"},     {"100", "100"},       {"-1.23456", "-1.235"},
        {"0.9999999", "1"},    {"1e-6", "0.000001"}, {"0.0125", "0.0125"}, {"1e12", "1e+12"}};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        assert_string_equal(
            desk_run(desk, "{'op':'number.format','value':%s}", shown[i][0])->string, shown[i][1]);
}

PANEL_TEST(colors_survive_each_conversion)
{
    Random random = {5};
    for (int i = 0; i < 200; i++) {
        const char *hex = arena_format(&desk->arena, "#%06x", random_below(&random, 1 << 24));
        float hsv[3];
        const Json *color = desk_run(desk, "{'op':'color.convert','hex':'%s'}", hex);
        assert_true(json_floats(json_get(color, "hsv"), hsv, 3));
        color = desk_run(desk, "{'op':'color.convert','hsv':[%.9g,%.9g,%.9g]}", (double)hsv[0],
                         (double)hsv[1], (double)hsv[2]);
        assert_string_equal(text_of(color, "hex"), hex);
    }
    const Json *orange = desk_run(desk, "{'op':'color.convert','hex':' F80 '}");
    assert_string_equal(text_of(orange, "hex"), "#ff8800");
    assert_near(json_at(json_get(orange, "linear"), 1)->number, 0.2462, 1e-4);
    assert_near(json_at(json_get(orange, "hsv"), 0)->number, 32 / 360.0, 1e-4);
    assert_refused(desk, "such as #ff8000", "{'op':'color.convert','hex':'#12345g'}");
}

PANEL_TEST(the_palette_puts_the_best_match_first)
{
    static const char *const cases[][2] = {{"", "0 1 2 3 4"}, {"cube", "1 0"}, {"add cu", "1 0"},
                                           {"group", "3 2"},  {"mp", "4"},     {"obj pre", "4"},
                                           {"cubes", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Json *found = desk_run(
            desk,
            "{'op':'palette.match','text':'%s','labels':[['Add Cube Tool','Tools'],"
            "['Cube','Add'],['Ungroup','Object'],['Group','Object'],['Make Prefab','Object']]}",
            cases[i][0]);
        const char *text = "";
        for (size_t k = 0; k < json_length(found); k++)
            text =
                arena_format(&desk->arena, "%s%s%g", text, k ? " " : "", json_at(found, k)->number);
        assert_string_equal(text, cases[i][1]);
    }
}

#define panel_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(rows_follow_folds_edits_and_undo),
        panel_test(a_search_shows_matches_under_their_ancestors),
        panel_test(the_active_object_is_revealed),
        panel_test(ranges_pivot_on_where_they_started),
        panel_test(arrows_open_enter_leave_and_close),
        panel_test(drops_reorder_and_reparent),
        panel_test(keys_move_objects_as_drags_do),
        panel_test(instances_and_their_overrides_are_marked),
        panel_test(only_values_that_differ_are_mixed),
        panel_test(typing_and_dragging_change_each_object_in_one_step),
        panel_test(only_fields_that_apply_are_shown),
        panel_test(a_material_shows_its_maps_and_opacity_when_they_count),
        panel_test(materials_are_sorted_and_their_users_counted),
        panel_test(typed_numbers_are_worked_out),
        panel_test(numbers_are_shown_without_noise),
        panel_test(colors_survive_each_conversion),
        panel_test(the_palette_puts_the_best_match_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
