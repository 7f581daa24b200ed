/* What `set` refuses, and which other fields follow the one that it sets. */
#include "support/panel_desk.h"

#define set(target, field, value)                                                                  \
    desk_run(desk, "{'op':'set','target':'%s','field':'%s','value':%s}", target, field, value)

#define assert_field(target, field, value)                                                         \
    assert_string_equal(desk_field(desk, target, field), value)

#define IMAGE "'00000000000000aa'"

PANEL_TEST(near_and_far_can_be_set_in_either_order)
{
    desk_run(desk, "{'op':'add','shape':'camera','name':'Eye'}");
    set("Eye", "camera.near", "2000");
    assert_field("Eye", "camera.far", "4000");
    set("Eye", "camera.far", "2500");
    assert_field("Eye", "camera.near", "2000");

    set("Eye", "camera.far", "8");
    assert_field("Eye", "camera.near", "4");
    set("Eye", "camera.near", "7");
    assert_field("Eye", "camera.far", "8");
    set("Eye", "camera.near", "8");
    assert_field("Eye", "camera.far", "16");
    desk_run(desk, "{'op':'undo'}");
    assert_field("Eye", "camera.far", "8");

    set("Eye", "camera", "{'near':100,'far':101}");
    assert_refused(desk, "near (5) must be less than far (1)",
                   "{'op':'set','field':'camera','value':{'near':5,'far':1}}");
}

PANEL_TEST(each_selected_light_keeps_its_cones_in_order)
{
    desk_run(desk, "{'op':'add','shape':'spot_light','name':'Wide'}");
    set("Wide", "light.outer_cone", "80");
    desk_run(desk, "{'op':'select','target':['Lamp','Wide']}");
    desk_run(desk, "{'op':'inspector.type','field':'light.inner_cone','text':'60'}");
    assert_gives(desk, "[60,80]",
                 "{'op':'get','target':['Lamp','Wide'],'field':'light.outer_cone'}");
    desk_run(desk, "{'op':'reset','field':'light.outer_cone'}");
    assert_gives(desk, "[45,45]", "{'op':'get','field':'light.inner_cone'}");
}

PANEL_TEST(a_new_map_raises_the_factor_that_would_hide_it)
{
    desk_run(desk, "{'op':'material.create','name':'Sign'}");
    set("Sign", "material.emissive_map.image", IMAGE);
    assert_field("Sign", "material.emissive", "[1,1,1]");
    desk_run(desk, "{'op':'undo'}");
    assert_field("Sign", "material.emissive", "[0,0,0]");
    assert_field("Sign", "material.emissive_map.image", "null");

    set("Sign", "material.clearcoat_roughness_map", "{'image':" IMAGE "}");
    assert_field("Sign", "material.clearcoat_roughness", "1");
    set("Sign", "material", "{'transmission_map':{'image':" IMAGE "}}");
    assert_field("Sign", "material.transmission", "1");
}

PANEL_TEST(a_factor_that_was_chosen_stays)
{
    desk_run(desk, "{'op':'material.create','name':'Off','values':"
                   "{'emissive':[0,0,0],'emissive_map':{'image':" IMAGE "}}}");
    set("Off", "material.emissive_map.scale", "[2,2]");
    assert_field("Off", "material.emissive", "[0,0,0]");

    desk_run(desk, "{'op':'material.create','name':'Red','values':{'emissive':[1,0,0]}}");
    set("Red", "material.emissive_map.image", IMAGE);
    assert_field("Red", "material.emissive", "[1,0,0]");
}

PANEL_TEST(a_metal_rough_map_raises_metallic_from_the_inspector_only)
{
    desk_run(desk, "{'op':'material.create','name':'Steel'}");
    set("Steel", "material.metallic_roughness_map.image", IMAGE);
    assert_field("Steel", "material.metallic", "0");
    desk_run(desk, "{'op':'undo'}");
    desk_run(desk, "{'op':'inspector.map','target':'Steel',"
                   "'field':'material.metallic_roughness_map.image','value':" IMAGE "}");
    assert_field("Steel", "material.metallic", "1");
}

PANEL_TEST(a_name_cannot_be_blank)
{
    const char *material = desk_run(desk, "{'op':'material.create','name':'Oak'}")->string;
    static const char *const blanks[] = {"", "  ", "\\t\\n", "\\u00a0", "\\u200b\\u3000"};
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        assert_refused(desk, "blank", "{'op':'set','field':'name','value':'%s'}", blanks[i]);
        assert_refused(desk, "blank", "{'op':'set','target':'%s','field':'name','value':'%s'}",
                       material, blanks[i]);
        assert_refused(desk, "blank", "{'op':'add','shape':'cube','name':'%s'}", blanks[i]);
        assert_refused(desk, "blank", "{'op':'material.create','name':'%s'}", blanks[i]);
        assert_refused(desk, "blank", "{'op':'prefab.create','name':'%s'}", blanks[i]);
    }
    assert_refused(desk, "blank", "{'op':'reset','field':'name'}");
    set("Lamp", "name", "'.'");
}

PANEL_TEST(a_member_is_switched_off_and_on_again)
{
    desk_run(desk, "{'op':'prefab.create','target':'Chair'}");
    size_t count = desk_object_count(desk);
    set("Leg", "enabled", "false");
    assert_int_equal(desk_object_count(desk), count - 2);
    assert_field("Leg", "enabled", "false");
    set("Leg", "enabled", "true");
    assert_int_equal(desk_object_count(desk), count);
    const Json *listed = desk_run(desk, "{'op':'prefab.differences','target':'Chair'}");
    assert_int_equal(json_get(listed, "count")->number, 0);
}

PANEL_TEST(a_plain_object_is_never_out_of_reach)
{
    set("Table", "enabled", "true");
    assert_refused(desk, "use `hide` or `delete`", "{'op':'set','field':'enabled','value':false}");
    const Json *enabled = json_at(desk_run(desk, "{'op':'fields'}"), COMPONENT_ENABLED);
    assert_contains(text_of(enabled, "restriction"), "only a member");

    /* As a file written by hand may have it. */
    size_t count = desk_object_count(desk);
    world_put(&desk->scene.world, desk_object(desk, "Table"), COMPONENT_ENABLED, &(Enabled){false});
    assert_int_equal(desk_object_count(desk), count - 1);
    set("Table", "enabled", "true");
    assert_int_equal(desk_object_count(desk), count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        panel_test(near_and_far_can_be_set_in_either_order),
        panel_test(each_selected_light_keeps_its_cones_in_order),
        panel_test(a_new_map_raises_the_factor_that_would_hide_it),
        panel_test(a_factor_that_was_chosen_stays),
        panel_test(a_metal_rough_map_raises_metallic_from_the_inspector_only),
        panel_test(a_name_cannot_be_blank),
        panel_test(a_member_is_switched_off_and_on_again),
        panel_test(a_plain_object_is_never_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
