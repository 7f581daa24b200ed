/* Custom properties, scattering and placing. */
#include "scene/measure.h"
#include "support/easel.h"

static Easel with_ground_and_rock(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk,
             "{'op':'add','shape':'cube','name':'Ground','size':[8,1,8],'position':[0,-0.25,0]}");
    desk_run(easel.desk,
             "{'op':'add','shape':'cube','name':'Rock','size':[0.4,0.2,0.1],'position':[9,0,0]}");
    desk_run(easel.desk, "{'op':'prefab.create','target':'Rock'}");
    editor_update(easel.editor, 1);
    return easel;
}

static EntityArray children_of(const Desk *desk, const char *target)
{
    EntityArray children = {0};
    for (Entity e = scene_node(&desk->scene, desk_object(desk, target))->first_child; e;
         e = scene_node(&desk->scene, e)->next)
        array_push(&children, e);
    return children;
}

static Vec3 place_of(const Desk *desk, Entity entity)
{
    return mat4_translation(world_matrix(&desk->scene, entity));
}

TEST(a_property_is_typed_renamed_and_removed_and_the_others_stay)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'empty','name':'Spawn'}");
    desk_run(desk, "{'op':'property','name':'team','typed':'red'}");
    desk_run(desk, "{'op':'property','name':'lives','typed':' 3 '}");
    desk_run(desk, "{'op':'property','name':'loot','value':{'keys':[1,true]}}");
    desk_run(desk, "{'op':'property','name':'team','rename':'side'}");
    assert_string_equal(desk_field(desk, "Spawn", "properties"),
                        "{'side':'red','lives':3,'loot':{'keys':[1,true]}}");
    assert_refused(desk, "already", "{'op':'property','name':'side','rename':'lives'}");
    assert_refused(desk, "", "{'op':'property','name':'loot','typed':'[1,'}");
    desk_run(desk, "{'op':'property','name':'loot','value':null}");
    assert_string_equal(desk_field(desk, "Spawn", "properties"), "{'side':'red','lives':3}");

    const char *prefab = desk_run(desk, "{'op':'prefab.create','target':'Spawn'}")->string;
    desk_run(desk, "{'op':'prefab.place','prefab':'%s','name':'Other'}", prefab);
    desk_run(desk, "{'op':'property','target':'Other','name':'side','value':'blue'}");
    Desk *reopened = desk_reopen(desk);
    assert_string_equal(desk_field(reopened, "Spawn", "properties"), "{'side':'red','lives':3}");
    assert_string_equal(desk_field(reopened, "Other", "properties"), "{'side':'blue','lives':3}");
    desk_free(reopened);
    desk_free(desk);
}

TEST(scattered_instances_stand_on_the_surface_apart_and_by_their_seed)
{
    Easel easel = with_ground_and_rock();
    Desk *desk = easel.desk;
    Vec3 firsts[3];
    for (int round = 0; round < 3; round++) {
        const char *group =
            desk_run(
                desk,
                "{'op':'scatter','target':['Rock','Ground'],'count':60,'spacing':0.5,'seed':%d}",
                1 + round / 2)
                ->string;
        EntityArray rocks = children_of(desk, group);
        assert_int_equal(rocks.count, 60);
        for (size_t i = 0; i < rocks.count; i++) {
            Box box = measure_exact_bounds(&desk->scene, rocks.items[i]);
            assert_true(is_inheriting(&desk->scene.world, rocks.items[i]));
            assert_near(box.min.y, 0.25, 1e-5);
            assert_near(box_size(box).y, 0.2, 0.04 + 1e-5);
            assert_vec3_near(box_center(box), VEC3(0, 0, 0), 4);
            for (size_t k = 0; k < i; k++)
                assert_true(glms_vec3_distance(place_of(desk, rocks.items[i]),
                                               place_of(desk, rocks.items[k])) >= 0.5F);
        }
        firsts[round] =
            place_of(desk, scene_node(&desk->scene, desk_object(desk, group))->first_child);
        array_free(&rocks);
        desk_run(desk, "{'op':'undo'}");
        assert_int_equal(desk_object_count(desk), 2);
    }
    assert_true(glms_vec3_eqv(firsts[0], firsts[1]) && !glms_vec3_eqv(firsts[1], firsts[2]));
    assert_refused(desk, "the ground too", "{'op':'scatter','target':'Ground'}");
    easel_free(&easel);
}

TEST(a_scatters_preview_can_be_made_again_from_the_selection)
{
    Easel easel = with_ground_and_rock();
    desk_run(easel.desk, "{'op':'select','target':['Rock','Ground']}");
    for (int count = 5; count <= 7; count++)
        desk_run(easel.desk, "{'op':'scatter','count':%d,'preview':'keep'}", count);
    desk_run(easel.desk, "{'op':'confirm'}");
    assert_int_equal(desk_object_count(easel.desk), 2 + 1 + 7);
    easel_free(&easel);
}

TEST(randomised_objects_stay_on_their_feet)
{
    Easel easel = with_ground_and_rock();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'randomise','target':['Rock','Ground'],'scale':0.5,'move':1,'seed':3}");
    Box box = measure_exact_bounds(&desk->scene, desk_object(desk, "Rock"));
    assert_near(box.min.y, -0.1, 1e-6);
    assert_vec3_near(box_center(box), VEC3(9, 0, 0), 1);
    assert_string_not_equal(desk_field(desk, "Rock", "transform.scale"),
                            desk_field(desk, "Ground", "transform.scale"));
    easel_free(&easel);
}

TEST(objects_in_one_place_are_set_side_by_side)
{
    Desk *desk = desk_create(1);
    for (int i = 0; i < 4; i++)
        desk_run(desk, "{'op':'add','shape':'cube','name':'%c','position':[5,%d,0]}", 'A' + i, i);
    desk_run(desk, "{'op':'spread','target':['A','B','C','D'],'gap':1}");
    assert_vec3_near(desk_world_position(desk, "A"), VEC3(4, 0, -1), 1e-6);
    assert_vec3_near(desk_world_position(desk, "D"), VEC3(6, 3, 1), 1e-6);
    desk_free(desk);
}

TEST(a_stroke_of_the_brush_is_one_step)
{
    Easel easel = with_ground_and_rock();
    size_t steps = easel.desk->history.applied_count;
    desk_run(easel.desk, "{'op':'tool','tool':'brush','brush_count':4}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(-2, 0.25F, 0)),
               easel_pixel(&easel, VEC3(2, 0.25F, 0)));
    assert_true(desk_object_count(easel.desk) >= 2 + 1 + 8);
    assert_int_equal(easel.desk->history.applied_count, steps + 1);
    desk_run(easel.desk, "{'op':'undo'}");
    assert_int_equal(desk_object_count(easel.desk), 2);
    easel_free(&easel);
}

TEST(a_piece_is_placed_again_and_again_and_turns_with_a_key)
{
    Easel easel = with_ground_and_rock();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'tool','tool':'place','snap_move':true,'move_step':1}");
    easel_click(&easel, VEC3(1.1F, 0.25F, 0.2F));
    desk_run(desk, "{'op':'input.key','key':'r'}");
    easel_click(&easel, VEC3(-2.2F, 0.25F, 0.9F));
    easel_pointer(&easel, "move", easel_pixel(&easel, VEC3(0, 0, 0)));
    desk_run(desk, "{'op':'tool','tool':'select'}");
    assert_int_equal(desk_object_count(desk), 4);
    assert_vec3_near(desk_world_position(desk, "Rock 2"), VEC3(1, 0.35F, 0), 1e-5);
    assert_vec3_near(desk_world_position(desk, "Rock 3"), VEC3(-2, 0.35F, 1), 1e-5);
    assert_string_equal(desk_field(desk, "Rock 3", "transform.angles"), "[0,90,0]");
    easel_free(&easel);
}

TEST(copies_that_are_kept_apart_never_overlap)
{
    Easel easel = with_ground_and_rock();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'add','shape':'cube','name':'Fence','size':[0.1,50,50]}");
    EntityArray rocks = children_of(
        desk, desk_run(desk, "{'op':'scatter','target':['Rock','Ground'],'count':100,'apart':true}")
                  ->string);
    assert_int_equal(rocks.count, 100);
    for (size_t i = 0; i < rocks.count; i++) {
        assert_true(fabsf(place_of(desk, rocks.items[i]).x) > 0.2F);
        for (size_t k = 0; k < i; k++) {
            float scales = transform_get(&desk->scene.world, rocks.items[i])->pose.scale.x +
                           transform_get(&desk->scene.world, rocks.items[k])->pose.scale.x;
            float scale =
                transform_get(&desk->scene.world, desk_object(desk, "Rock"))->pose.scale.x;
            assert_true(glms_vec3_distance(place_of(desk, rocks.items[i]),
                                           place_of(desk, rocks.items[k])) >=
                        scales / scale * hypotf(0.2F, 0.05F) - 1e-4F);
        }
    }
    array_free(&rocks);
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_property_is_typed_renamed_and_removed_and_the_others_stay),
        cmocka_unit_test(scattered_instances_stand_on_the_surface_apart_and_by_their_seed),
        cmocka_unit_test(a_scatters_preview_can_be_made_again_from_the_selection),
        cmocka_unit_test(randomised_objects_stay_on_their_feet),
        cmocka_unit_test(objects_in_one_place_are_set_side_by_side),
        cmocka_unit_test(a_stroke_of_the_brush_is_one_step),
        cmocka_unit_test(a_piece_is_placed_again_and_again_and_turns_with_a_key),
        cmocka_unit_test(copies_that_are_kept_apart_never_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
