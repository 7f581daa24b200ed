/* Instances and their overrides: applying, reverting and unpacking. */
#include "scene/file/document_write.h"
#include "support/two_chairs.h"

TEST(apply_reaches_every_instance_but_for_its_overrides_and_own_fields)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Seat/Leg", "transform.scale", "[3,3,3]");
    desk_set(desk, "Guest/Leg", "transform.scale", "[2,2,2]");
    desk_set(desk, "Guest/Leg", "transform.position", "[0,-4,0]");
    desk_set(desk, "Guest", "transform.position", "[0,0,9]");
    desk_run(desk, "{'op':'prefab.apply','target':'Guest'}");
    assert_vec3_near(desk_world_position(desk, "Seat/Leg"), VEC3(5, -4, 0), 0);
    assert_string_equal(desk_field(desk, "Seat/Leg", "transform.scale"), "[3,3,3]");
    assert_string_equal(differences_of(desk, "Guest"), "");

    desk_run(desk, "{'op':'prefab.revert','target':'Seat'}");
    assert_string_equal(desk_field(desk, "Seat/Leg", "transform.scale"), "[2,2,2]");
    assert_vec3_near(desk_world_position(desk, "Seat"), VEC3(5, 0, 0), 0);
    desk_run(desk, "{'op':'undo','steps':2}");
    assert_vec3_near(desk_world_position(desk, "Seat/Leg"), VEC3(5, -1, 0), 0);
    assert_string_equal(differences_of(desk, "Guest"), "field,field");
    desk_free(desk);
}

TEST(structure_applies_and_reverts_and_ids_stay)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'sphere','name':'Foot','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'component.add','target':'Guest/Leg','component':'light'}");
    desk_run(desk, "{'op':'component.remove','target':'Guest','component':'mesh'}");
    assert_string_equal(differences_of(desk, "Guest"),
                        "removed_component,added_component,added_object");
    Id foot = desk_id(desk, "Foot");
    desk_run(desk, "{'op':'prefab.apply','target':'Guest'}");
    assert_int_equal(desk_id(desk, "Guest/Leg/Foot"), foot);
    assert_int_not_equal(desk_id(desk, "Seat/Leg/Foot"), foot);
    assert_int_equal(desk->scene.frame.lights.count, 2);
    assert_null(mesh_renderer_get(&desk->scene.world, desk_object(desk, "Seat")));

    desk_run(desk, "{'op':'delete','target':'Guest/Leg'}");
    assert_string_equal(differences_of(desk, "Guest"), "deleted_object");
    assert_int_equal(desk->scene.frame.lights.count, 1);
    desk_run(desk, "{'op':'prefab.revert','target':'Guest'}");
    assert_int_equal(desk_id(desk, "Guest/Leg/Foot"), foot);
    desk_free(desk);
}

TEST(overrides_survive_changes_inside_the_prefab)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest/Leg", "transform.scale", "[2,2,2]");
    desk_run(desk, "{'op':'select','target':['Seat','Guest']}");
    desk_run(desk, "{'op':'prefab.edit'}"); /* the active object's */
    assert_int_equal(desk_object_count(desk), 2);
    desk_set(desk, "Leg", "name", "'Post'");
    desk_run(desk, "{'op':'group','target':'Post','name':'Legs'}");
    desk_run(desk, "{'op':'prefab.create','target':'Legs','name':'Base'}");
    assert_refused(desk, "root of the prefab", "{'op':'delete','target':'Chair'}");
    desk_run(desk, "{'op':'prefab.close'}");
    desk_run(desk, "{'op':'duplicate','target':'Guest'}");
    desk_run(desk, "{'op':'parent','target':'Guest 2','parent':'Seat'}");

    Desk *reopened = desk_reopen(desk);
    assert_string_equal(desk_field(reopened, "Guest 2/Legs/Post", "transform.scale"), "[2,2,2]");
    assert_string_equal(desk_field(reopened, "Seat/Legs/Post", "transform.scale"), "[1,1,1]");
    desk_free(reopened);
    desk_free(desk);
}

TEST(an_override_whose_target_has_gone_is_kept_and_reported)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest/Leg", "transform.scale", "[2,2,2]");
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'delete','target':'Seat/Leg'}");
    desk_run(desk, "{'op':'prefab.apply','target':'Seat'}");
    Desk *reopened = desk_reopen(desk);
    assert_string_equal(differences_of(reopened, "Guest"), "added_object,lost_object");
    assert_int_equal(desk_id(reopened, "Guest/Cone"), desk_id(desk, "Cone"));

    desk_run(desk, "{'op':'undo'}");
    assert_string_equal(desk_field(desk, "Guest/Leg", "transform.scale"), "[2,2,2]");
    assert_int_equal(desk_id(desk, "Guest/Leg/Cone"), desk_id(reopened, "Cone"));
    desk_free(reopened);
    desk_free(desk);
}

TEST(a_child_of_a_lost_member_comes_back_where_it_was)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'delete','target':'Seat/Leg'}");
    desk_run(desk, "{'op':'prefab.apply','target':'Seat'}");
    desk_run(desk, "{'op':'delete','target':['Cone','Seat']}");
    desk_run(desk, "{'op':'undo'}");
    assert_int_equal(desk_id(desk, "Guest/Cone"), desk_id(desk, "Cone"));
    desk_free(desk);
}

TEST(a_missing_prefab_is_a_placeholder_that_keeps_its_overrides)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest/Leg", "transform.scale.y", "2");
    Buffer before = {0};
    Buffer after = {0};
    document_write(&desk->scene, SCENE_DOCUMENT, (Pooled){0}, &before);
    scene_clear_document(&desk->scene,
                         instance_get(&desk->scene.world, desk_object(desk, "Guest"))->prefab);
    scene_update(&desk->scene);
    assert_true(scene_is_placeholder(&desk->scene, desk_object(desk, "Guest")));
    assert_refused(desk, "missing", "{'op':'prefab.unpack','target':'Guest'}");
    document_write(&desk->scene, SCENE_DOCUMENT, (Pooled){0}, &after);
    assert_string_equal(buffer_string(&after), buffer_string(&before));
    buffer_free(&before);
    buffer_free(&after);
    desk_free(desk);
}

TEST(moving_a_member_unpacks_and_replacing_keeps_the_place)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'parent','target':'Seat/Leg','parent':null}");
    assert_false(is_inheriting(&desk->scene.world, desk_object(desk, "Seat")));
    assert_vec3_near(desk_world_position(desk, "Leg"), VEC3(5, -1, 0), 0);
    desk_run(desk, "{'op':'prefab.replace','target':'Leg','prefab':'Chair'}");
    assert_vec3_near(desk_world_position(desk, "Chair/Leg"), VEC3(5, -2, 0), 0);
    desk_free(desk);
}

TEST(a_prefab_of_several_objects_is_called_after_the_first)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Seat'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Back'}");
    desk_run(desk, "{'op':'prefab.create','target':['Seat','Back']}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Seat Group'}");
    assert_string_equal(json_join(&desk->arena, desk_run(desk, "{'op':'list'}"), "name", ","),
                        "Seat Group,Seat,Back,Seat Group 2,Seat,Back");
    desk_free(desk);
}

TEST(the_way_an_instance_faces_is_its_own)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest", "transform.angles", "[0,90,0]");
    assert_string_equal(differences_of(desk, "Guest"), "");
    desk_set(desk, "Guest", "transform.scale", "[2,2,2]");
    desk_run(desk, "{'op':'prefab.apply','target':'Guest'}");
    desk_run(desk, "{'op':'prefab.revert','target':'Guest'}");
    assert_string_equal(desk_field(desk, "Guest", "transform.angles"), "[0,90,0]");
    assert_string_equal(desk_field(desk, "Seat", "transform.angles"), "[0,0,0]");
    assert_string_equal(desk_field(desk, "Seat", "transform.scale"), "[2,2,2]");
    desk_free(desk);
}

TEST(an_added_component_stays_the_instances_own_when_the_prefab_gets_one)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'component.add','target':['Seat/Leg','Guest/Leg'],'component':'light'}");
    desk_set(desk, "Seat/Leg", "light.intensity", "99");
    desk_run(desk, "{'op':'prefab.apply','target':'Seat'}");
    assert_string_equal(desk_field(desk, "Guest/Leg", "light.intensity"), "10");
    desk_run(desk, "{'op':'prefab.revert','target':'Guest'}");
    assert_string_equal(desk_field(desk, "Guest/Leg", "light.intensity"), "99");
    desk_free(desk);
}

TEST(undoing_a_change_to_the_scene_closes_the_prefab_that_would_hide_it)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'prefab.edit','prefab':'Chair'}");
    desk_set(desk, "Leg", "name", "'Post'");
    desk_run(desk, "{'op':'undo'}");
    assert_int_not_equal(scene_stage(&desk->scene), SCENE_DOCUMENT);
    desk_run(desk, "{'op':'undo'}");
    assert_int_equal(scene_stage(&desk->scene), SCENE_DOCUMENT);
    desk_free(desk);
}

TEST(unpacking_drops_the_overrides_of_members_that_are_gone)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest/Leg", "transform.scale", "[7,7,7]");
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'delete','target':'Seat/Leg'}");
    desk_run(desk, "{'op':'prefab.apply','target':'Seat'}");
    desk_run(desk, "{'op':'prefab.unpack','target':'Guest'}");
    Buffer files = scene_files(&desk->scene);
    assert_null(strstr(buffer_string(&files), "member_of"));
    assert_int_equal(parent_get(&desk->scene.world, desk_object(desk, "Cone"))->id,
                     desk_id(desk, "Guest"));
    buffer_free(&files);
    desk_free(desk);
}

TEST(one_field_or_one_object_is_applied_or_reverted_alone)
{
    Desk *desk = two_chairs();
    desk_set(desk, "Guest", "transform.scale", "[2,2,2]");
    desk_set(desk, "Guest/Leg", "transform", "{'position':[0,-4,0],'scale':[3,3,3]}");
    desk_run(desk, "{'op':'prefab.apply','target':'Guest/Leg','field':'transform.scale'}");
    assert_string_equal(desk_field(desk, "Seat/Leg", "transform.scale"), "[3,3,3]");
    assert_string_equal(desk_field(desk, "Seat/Leg", "transform.position"), "[0,-1,0]");

    desk_run(desk, "{'op':'prefab.revert','target':'Guest','only':true}");
    assert_string_equal(desk_field(desk, "Guest", "transform.scale"), "[1,1,1]");
    assert_string_equal(desk_field(desk, "Guest/Leg", "transform.position"), "[0,-4,0]");
    desk_free(desk);
}

TEST(reverting_removes_what_was_added)
{
    Desk *desk = two_chairs();
    desk_run(desk, "{'op':'add','shape':'cone','parent':'Guest/Leg'}");
    desk_run(desk, "{'op':'add','shape':'torus','parent':'Cone'}");
    assert_string_equal(differences_of(desk, "Guest"), "added_object");
    desk_run(desk, "{'op':'prefab.revert','target':'Guest'}");
    assert_int_equal(desk_object_count(desk), 4);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(apply_reaches_every_instance_but_for_its_overrides_and_own_fields),
        cmocka_unit_test(structure_applies_and_reverts_and_ids_stay),
        cmocka_unit_test(overrides_survive_changes_inside_the_prefab),
        cmocka_unit_test(an_override_whose_target_has_gone_is_kept_and_reported),
        cmocka_unit_test(a_child_of_a_lost_member_comes_back_where_it_was),
        cmocka_unit_test(a_missing_prefab_is_a_placeholder_that_keeps_its_overrides),
        cmocka_unit_test(moving_a_member_unpacks_and_replacing_keeps_the_place),
        cmocka_unit_test(a_prefab_of_several_objects_is_called_after_the_first),
        cmocka_unit_test(the_way_an_instance_faces_is_its_own),
        cmocka_unit_test(an_added_component_stays_the_instances_own_when_the_prefab_gets_one),
        cmocka_unit_test(undoing_a_change_to_the_scene_closes_the_prefab_that_would_hide_it),
        cmocka_unit_test(unpacking_drops_the_overrides_of_members_that_are_gone),
        cmocka_unit_test(one_field_or_one_object_is_applied_or_reverted_alone),
        cmocka_unit_test(reverting_removes_what_was_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
