/* The Inspector and Materials panels, through the commands that the page uses. */
#include "support/panel_desk.h"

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
                        "Kind Color Temperature Intensity Range Radius Shadows");
    desk_run(desk, "{'op':'set','field':'light.kind','value':'directional'}");
    assert_string_equal(joined(desk, desk_run(desk, "%s", query), "label"),
                        "Kind Color Temperature Intensity Softness Shadows");

    desk_run(desk, "{'op':'select','target':['Lamp','Table']}");
    const Json *sections = json_get(desk_run(desk, "{'op':'inspector.selection'}"), "sections");
    for (size_t i = 0; i < json_length(sections); i++)
        assert_int_equal(json_get(json_at(sections, i), "rows") != NULL, i == 0);
}

PANEL_TEST(the_environment_shows_what_its_sky_and_background_use)
{
    const char *query = "{'op':'inspector.rows','component':'environment'}";
    desk_run(desk, "{'op':'set','field':'environment','value':{'sky':'image','background':'sky'}}");
    assert_string_equal(
        joined(desk, desk_run(desk, "%s", query), "path"),
        "environment.sky environment.image environment.strength environment.rotation "
        "environment.background environment.ground environment.exposure environment.tonemap "
        "environment.white_balance environment.bloom environment.quality");
    desk_run(desk,
             "{'op':'set','field':'environment','value':{'sky':'none','background':'color'}}");
    assert_string_equal(
        joined(desk, desk_run(desk, "%s", query), "path"),
        "environment.sky environment.background environment.background_color environment.ground "
        "environment.exposure environment.tonemap environment.white_balance environment.bloom "
        "environment.quality");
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
    const Json *rows = json_get(desk_run(desk, "{'op':'materials.rows','search':'óak'}"), "rows");
    return (int)json_get(json_at(rows, 0), "users")->number;
}

PANEL_TEST(materials_are_sorted_and_their_users_counted)
{
    desk_run(desk, "{'op':'material.create','name':'oak 10'}");
    desk_run(desk, "{'op':'material.create','name':'Oak 9','target':['Table','Seat','Leg']}");
    desk_run(desk, "{'op':'select','target':'Foot'}");
    const char *brass =
        desk_run(desk, "{'op':'material.create','name':'Brass','assign':true}")->string;
    assert_gives(desk, arena_format(&desk->arena, "{'id':'%s','name':'Brass','users':1}", brass),
                 "{'op':'materials.row','material':'%s'}", brass);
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

static const char *choices(Desk *desk, const char *kind)
{
    return json_join(&desk->arena, desk_run(desk, "{'op':'inspector.choices','kind':'%s'}", kind),
                     "name", ",");
}

PANEL_TEST(a_reference_offers_all_of_its_kind_in_the_order_of_their_names)
{
    desk_run(desk, "{'op':'material.create','name':'oak 10'}");
    desk_run(desk, "{'op':'material.create','name':'Oak 9'}");
    desk_run(desk, "{'op':'add','shape':'camera','name':'Wide'}");
    desk_run(desk, "{'op':'add','shape':'camera','name':'Near','parent':'Chair'}");
    const char *stool =
        desk_run(desk, "{'op':'prefab.create','target':'Chair','name':'Stool'}")->string;
    library_set_image(&desk->scene.library, 0xABCDE, "grain.png", (EncodedImage){0});

    assert_string_equal(choices(desk, "mesh"),
                        "Backdrop,Capsule,Cone,Cube,Cylinder,Plane,Sphere,Torus");
    assert_string_equal(choices(desk, "material"), "Oak 9,oak 10");
    assert_string_equal(choices(desk, "image"), "Built-in tile,grain.png");
    assert_string_equal(choices(desk, "object"), "Near,Wide"); /* and not the prefab's own camera */
    assert_gives(desk, arena_format(&desk->arena, "[{'id':'%s','name':'Stool','group':''}]", stool),
                 "{'op':'inspector.choices','kind':'prefab'}");
    assert_refused(desk, "kind", "{'op':'inspector.choices','kind':'sound'}");
}

PANEL_TEST(any_value_is_put_in_a_few_words)
{
    static const char *const cases[][3] = {
        {"transform.position", "[1,0.30000001,-2]", "1, 0.3, -2"},
        {"light.casts_shadows", "false", "Off"},
        {"light.color", "[1,0.216,0]", "#ff8000"},
        {"light.kind", "'spot'", "Spot"},
        {"render.samples", "12", "12"},
        {"name", "'<b>'", "<b>"},
        {"mesh.asset", "'0000000000000101'", "Sphere"},
        {"mesh.materials", "['00000000000000aa','00000000000000bb']", "Missing, …"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(desk_run(desk, "{'op':'inspector.text','field':'%s','value':%s}",
                                     cases[i][0], cases[i][1])
                                ->string,
                            cases[i][2]);
}

PANEL_TEST(a_missing_image_is_shown_by_its_name)
{
    library_set_missing_name(&desk->scene.library, 0xAA, "oak.png");
    assert_gives(desk, "'oak.png (missing)'",
                 "{'op':'inspector.text','field':'environment.image','value':'00000000000000aa'}");
}

PANEL_TEST(a_variant_and_its_instances_name_its_base)
{
    const char *query = "{'op':'inspector.selection'}";
    desk_run(desk, "{'op':'prefab.create','target':'Chair'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Chair','name':'Guest'}");
    assert_null(json_get(json_get(desk_run(desk, "%s", query), "instance"), "variant_of"));

    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Red chair'}");
    const Json *selection = desk_run(desk, "%s", query);
    assert_string_equal(text_of(json_get(selection, "instance"), "variant_of"), "Chair");
    assert_null(json_get(selection, "variant_of"));

    desk_run(desk, "{'op':'prefab.edit','prefab':'Red chair'}");
    desk_run(desk, "{'op':'select','target':'Red chair'}");
    assert_string_equal(text_of(desk_run(desk, "%s", query), "variant_of"), "Chair");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(only_values_that_differ_are_mixed),
        panel_test(typing_and_dragging_change_each_object_in_one_step),
        panel_test(only_fields_that_apply_are_shown),
        panel_test(the_environment_shows_what_its_sky_and_background_use),
        panel_test(a_material_shows_its_maps_and_opacity_when_they_count),
        panel_test(materials_are_sorted_and_their_users_counted),
        panel_test(a_reference_offers_all_of_its_kind_in_the_order_of_their_names),
        panel_test(any_value_is_put_in_a_few_words),
        panel_test(a_missing_image_is_shown_by_its_name),
        panel_test(a_variant_and_its_instances_name_its_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
