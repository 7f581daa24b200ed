/* Edits of instances that would lose something unless they told the user, or asked. */
#include "support/two_chairs.h"

#include "edit/edit.h"
#include "scene/file/document_write.h"

static void note_warning(void *heard, const char *text)
{
    buffer_append_string(heard, text);
}

static void listen_to(Desk *desk, Buffer *heard)
{
    desk->commands.on_warning = note_warning;
    desk->commands.warning_context = heard;
}

static bool is_instance(const Desk *desk, const char *target)
{
    return is_instance_root(&desk->scene.world, desk_object(desk, target));
}

TEST(every_edit_that_cuts_a_prefab_link_says_so)
{
    static const char *const edits[] = {
        "{'op':'parent','target':'Guest/Leg','parent':null}",
        "{'op':'parent','target':'Guest/Leg','parent':'Guest'}",
        "{'op':'group','target':'Guest/Leg'}",
        "{'op':'ungroup','target':'Guest'}",
        "{'op':'prefab.create','target':'Guest/Leg'}",
    };
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'cube','name':'Cushion','parent':'Guest'}");
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Buffer heard = {0};
        listen_to(desk, &heard);
        desk_run(desk, "%s", edits[i]);
        assert_contains(buffer_string(&heard),
                        "\"Guest\" was unpacked, and no longer follows \"Chair\"");
        assert_false(is_instance(desk, "Guest"));
        desk_run(desk, "{'op':'undo'}");
        assert_true(is_instance(desk, "Guest"));
        buffer_free(&heard);
    }
    desk_free(desk);
}

TEST(a_move_that_is_refused_or_changes_nothing_keeps_the_link_and_a_variant_is_named)
{
    Desk *desk = two_chairs();
    Buffer heard = {0};
    listen_to(desk, &heard);
    desk_run(desk, "{'op':'parent','target':'Guest/Leg','parent':'Guest'}");
    assert_refused(desk, "cycle", "{'op':'parent','target':'Guest/Leg','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Cushion','parent':'Guest'}");
    desk_run(desk, "{'op':'parent','parent':'Guest','before':'Guest/Leg'}");
    assert_true(is_instance(desk, "Guest"));
    assert_int_equal(heard.size, 0);

    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Armchair'}");
    desk_run(desk, "{'op':'prefab.edit','prefab':'Armchair'}");
    desk_run(desk, "{'op':'parent','target':'Leg','parent':'Cushion'}");
    assert_contains(buffer_string(&heard), "is no longer a variant of \"Chair\"");
    buffer_free(&heard);
    desk_free(desk);
}

#define APPLY_BOTH "{'op':'prefab.apply','target':['Seat','Guest']"

TEST(applying_from_instances_that_disagree_needs_a_choice)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'prefab.place','prefab':'Chair','name':'Third'}");
    desk_set(desk, "Seat/Leg", "transform.scale", "[2,2,2]");
    desk_set(desk, "Guest/Leg", "transform.scale", "[3,3,3]");
    desk_set(desk, "Guest/Leg", "transform.position", "[0,-4,0]");
    assert_refused(desk, "\"Seat\" and \"Guest\" disagree about Scale of \"Leg\"", APPLY_BOTH "}");
    assert_refused(desk, "disagree", APPLY_BOTH ",'prefer':'Third'}");
    const Json *question = desk_run(desk, "{'op':'prefab.conflicts','target':['Seat','Guest']}");
    assert_string_equal(json_join(&desk->arena, json_get(question, "instances"), "name", ","),
                        "Seat,Guest");

    desk_run(desk, APPLY_BOTH ",'prefer':'Seat'}");
    assert_string_equal(desk_field(desk, "Third/Leg", "transform.scale"), "[2,2,2]");
    assert_string_equal(desk_field(desk, "Third/Leg", "transform.position"), "[0,-4,0]");
    assert_string_equal(desk_field(desk, "Guest/Leg", "transform.scale"), "[3,3,3]");
    assert_string_equal(differences_of(desk, "Seat"), "");

    desk_set(desk, "Seat/Leg", "transform.scale", "[3,3,3]");
    assert_gives(desk, "null", "{'op':'prefab.conflicts','target':['Seat','Guest']}");
    desk_run(desk, APPLY_BOTH "}");
    assert_string_equal(desk_field(desk, "Third/Leg", "transform.scale"), "[3,3,3]");
    desk_free(desk);
}

TEST(taking_away_what_another_instance_changes_is_a_conflict)
{
    static const char *const pairs[][2] = {
        {"{'op':'delete','target':'Seat/Leg'}", "{'op':'move','target':'Guest/Leg','by':[1,0,0]}"},
        {"{'op':'delete','target':'Seat/Leg'}", "{'op':'add','shape':'cone','parent':'Guest/Leg'}"},
        {"{'op':'component.remove','target':'Seat/Leg','component':'mesh'}",
         "{'op':'material.create','target':'Guest/Leg'}"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Desk *desk = two_chairs();
        desk_run(desk, "%s", pairs[i][0]);
        desk_run(desk, "%s", pairs[i][1]);
        assert_refused(desk, "disagree", APPLY_BOTH "}");
        desk_run(desk, APPLY_BOTH ",'prefer':'Guest'}");
        assert_string_equal(differences_of(desk, "Guest"), "");
        assert_string_not_equal(differences_of(desk, "Seat"), "");
        desk_free(desk);
    }
}

TEST(two_nested_instances_can_disagree_too)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'prefab.create','target':['Seat','Guest'],'name':'Pair'}");
    desk_set(desk, "Seat/Leg", "transform.angles", "[0,10,0]");
    desk_set(desk, "Guest/Leg", "transform.angles", "[0,20,0]");
    assert_refused(desk, "Rotation of", APPLY_BOTH ",'prefab':'Chair'}");
    desk_run(desk, APPLY_BOTH "}");
    assert_string_equal(differences_of(desk, "Pair"), "");
    desk_free(desk);
}

TEST(making_one_material_unique_leaves_the_others_shared)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'material.create','name':'Oak'}");
    desk_run(desk, "{'op':'material.create','name':'Wool'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Leg','material':'Oak'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Pad','material':'Wool'}");
    const char *oak = desk_field(desk, "Leg", "mesh.materials");
    const char *wool = desk_field(desk, "Pad", "mesh.materials");
    assert_refused(desk, "nothing there uses \"Oak\"",
                   "{'op':'material.make_unique','material':'Oak'}");
    const Json *copies =
        desk_run(desk, "{'op':'material.make_unique','target':['Leg','Pad'],'material':'Wool'}");
    assert_int_equal(json_length(copies), 1);
    assert_string_equal(desk_field(desk, "Leg", "mesh.materials"), oak);
    assert_string_not_equal(desk_field(desk, "Pad", "mesh.materials"), wool);
    desk_free(desk);
}

static void remove_prefab(Desk *desk, Id prefab)
{
    IdArray ids = {0};
    document_list(&desk->scene, prefab, &ids);
    history_begin(&desk->history, "Remove");
    for (size_t i = 0; i < ids.count; i++)
        edit_destroy(&desk->history, ids.items[i]);
    assert_true(history_commit(&desk->history, &desk->error));
    scene_update(&desk->scene);
    array_free(&ids);
}

static void assert_hangs_from_seat(const Desk *desk, const char *child, Vec3 position)
{
    Entity parent = scene_node(&desk->scene, desk_object(desk, child))->parent;
    assert_contains(scene_name(&desk->scene, parent), "Seat");
    assert_vec3_near(desk_world_position(desk, child), position, 1e-5);
}

TEST(a_child_of_a_missing_member_stays_with_the_placeholder_in_prefabs_and_pastes)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'cone','name':'Cap','parent':'Seat/Leg'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Desk','position':[-9,0,3]}");
    remove_prefab(desk, instance_get(&desk->scene.world, desk_object(desk, "Seat"))->prefab);
    Vec3 position = desk_world_position(desk, "Cap");

    desk_run(desk, "{'op':'prefab.create','target':['Seat','Desk'],'name':'Corner'}");
    assert_hangs_from_seat(desk, "Cap", position);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Bed','position':[7,7,7]}");
    desk_run(desk, "{'op':'prefab.create','target':['Corner','Bed'],'name':'Room'}");
    assert_hangs_from_seat(desk, "Cap", position);
    Desk *reopened = desk_reopen(desk);
    assert_hangs_from_seat(reopened, "Cap", position);
    desk_free(reopened);

    for (int i = 0; i < 3; i++)
        desk_run(desk, "{'op':'undo'}");
    const Json *text = desk_run(desk, "{'op':'cut','target':'Seat'}");
    Buffer quoted = {0};
    json_write_string(&(JsonWriter){&quoted}, text->string);
    desk_run(desk, "{'op':'paste','text':%s}", buffer_string(&quoted));
    assert_hangs_from_seat(desk, "Cap", position);
    buffer_free(&quoted);
    desk_free(desk);
}

TEST(replacing_names_the_children_that_go)
{
    Desk *desk = two_chairs();
    Buffer heard = {0};
    listen_to(desk, &heard);
    desk_run(desk, "{'op':'prefab.replace','target':'Guest','prefab':'Chair'}");
    assert_int_equal(heard.size, 0);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Cushion','parent':'Seat/Leg'}");
    desk_run(desk, "{'op':'prefab.replace','target':'Seat','prefab':'Chair'}");
    assert_contains(buffer_string(&heard), "\"Cushion\" was replaced too");
    buffer_free(&heard);
    desk_free(desk);
}

TEST(a_moved_member_stays_in_place_when_its_prefab_is_regrouped)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'move','target':'Guest/Leg','by':[1,0,0]}");
    desk_run(desk, "{'op':'prefab.create','target':'Guest','name':'Stool'}");
    desk_run(desk, "{'op':'move','target':'Seat/Leg','by':[0,0,2]}");
    Entity legs[] = {desk_object(desk, "Guest/Leg"), desk_object(desk, "Seat/Leg")};
    Mat4 before[] = {world_matrix(&desk->scene, legs[0]), world_matrix(&desk->scene, legs[1])};
    desk_run(desk, "{'op':'prefab.edit','prefab':'Chair'}");
    desk_run(desk,
             "{'op':'add','shape':'empty','name':'Back','position':[0,5,0],'angles':[0,90,0]}");
    static const char *const edits[] = {"{'op':'group','target':'Leg'}",
                                        "{'op':'parent','target':'Leg','parent':'Back'}",
                                        "{'op':'undo'}"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        desk_run(desk, "%s", edits[i]);
        for (size_t k = 0; k < COUNT_OF(legs); k++)
            for (int n = 0; n < 16; n++)
                assert_float_equal(world_matrix(&desk->scene, legs[k]).raw[n / 4][n % 4],
                                   before[k].raw[n / 4][n % 4], 1e-5);
    }
    desk_free(desk);
}

TEST(switching_a_member_off_names_what_was_added_below_it)
{
    Desk *desk = two_chairs();
    Buffer heard = {0};
    listen_to(desk, &heard);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Pad','parent':'Seat/Leg'}");
    desk_set(desk, "Guest/Leg", "enabled", "false");
    assert_int_equal(heard.size, 0);
    desk_set(desk, "Seat/Leg", "enabled", "false");
    assert_contains(buffer_string(&heard), "\"Pad\" was added below \"Leg\"");
    buffer_free(&heard);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edit_that_cuts_a_prefab_link_says_so),
        cmocka_unit_test(
            a_move_that_is_refused_or_changes_nothing_keeps_the_link_and_a_variant_is_named),
        cmocka_unit_test(applying_from_instances_that_disagree_needs_a_choice),
        cmocka_unit_test(taking_away_what_another_instance_changes_is_a_conflict),
        cmocka_unit_test(two_nested_instances_can_disagree_too),
        cmocka_unit_test(making_one_material_unique_leaves_the_others_shared),
        cmocka_unit_test(
            a_child_of_a_missing_member_stays_with_the_placeholder_in_prefabs_and_pastes),
        cmocka_unit_test(replacing_names_the_children_that_go),
        cmocka_unit_test(a_moved_member_stays_in_place_when_its_prefab_is_regrouped),
        cmocka_unit_test(switching_a_member_off_names_what_was_added_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
