/* Moving, lining up, dropping, arrays and the clipboard. */
#include "support/desk.h"

static void add_cube(Desk *desk, const char *name, Vec3 position, Vec3 scale)
{
    desk_run(desk,
             "{'op':'add','shape':'cube','name':'%s','position':[%g,%g,%g],'scale':[%g,%g,%g]}",
             name, position.x, position.y, position.z, scale.x, scale.y, scale.z);
}

#define UNIT VEC3(1, 1, 1)
#define assert_stands_at(desk, name, x, y, z)                                                      \
    assert_vec3_near(desk_world_position(desk, name), VEC3(x, y, z), 1e-4)

TEST(move_rotate_and_scale_work_in_the_world_or_along_own_axes)
{
    Desk *desk = desk_create(1);
    desk_run(desk,
             "{'op':'add','shape':'empty','name':'RenderRig','angles':[0,90,0],'scale':[2,2,2]}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'A','parent':'RenderRig'}");
    desk_run(desk, "{'op':'move','by':[1,0,0]}");
    desk_run(desk, "{'op':'move','by':[1,0,0],'local':true}");
    assert_stands_at(desk, "A", 1, 0, -1);
    desk_run(desk, "{'op':'scale','by':[3,1,1]}");
    desk_run(desk, "{'op':'scale','by':2}");
    assert_string_equal(desk_field(desk, "A", "transform.scale"), "[2,2,6]");
    desk_run(desk, "{'op':'rotate','degrees':-90}");
    assert_vec3_near(mat4_column(world_matrix(&desk->scene, desk_object(desk, "A")), 0),
                     VEC3(4, 0, 0), 1e-5);

    /* A child selected with its parent moves once. */
    desk_run(desk, "{'op':'move','target':['A','RenderRig'],'by':[0,1,0]}");
    assert_stands_at(desk, "A", 1, 1, -1);
    desk_free(desk);
}

TEST(align_and_distribute_use_the_true_outline)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "A", VEC3(0, 0, 0), UNIT);
    add_cube(desk, "B", VEC3(1, 5, 0), VEC3(1, 3, 1));
    add_cube(desk, "C", VEC3(10, 2, 0), VEC3(5, 1, 1));
    desk_run(desk, "{'op':'select','target':['C','A','B']}");
    desk_run(desk, "{'op':'align','axis':'y','edge':'min'}");
    desk_run(desk, "{'op':'distribute','axis':'x'}");
    assert_stands_at(desk, "B", 5, 1, 0);
    desk_run(desk, "{'op':'distribute','axis':'x','gaps':true}");
    assert_stands_at(desk, "B", 4, 1, 0);
    assert_stands_at(desk, "C", 10, 0, 0);
    assert_refused(desk, "three objects", "{'op':'distribute','axis':'x','target':['A','B']}");

    desk_run(desk, "{'op':'add','shape':'sphere','name':'Ball','angles':[0,0,45]}");
    desk_run(desk, "{'op':'align','axis':'y','edge':'max','to':'B'}");
    assert_near(desk_world_position(desk, "Ball").y, 2, 0.01);
    desk_free(desk);
}

TEST(drop_finds_narrow_supports_and_passes_walls_and_ceilings)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "Post", VEC3(0.37F, 0.5F, 0.21F), VEC3(0.01F, 1, 0.01F));
    add_cube(desk, "Wall", VEC3(1.5F, 2, 0), VEC3(1, 4, 4));
    add_cube(desk, "Ceiling", VEC3(0, 9, 0), VEC3(20, 1, 20));
    add_cube(desk, "Top", VEC3(0, 6, 0), VEC3(2, 0.2F, 2));
    add_cube(desk, "Sunk", VEC3(5, 0, 0), UNIT);
    for (int i = 0; i < 2; i++) {
        desk_run(desk, "{'op':'drop','target':['Sunk','Top']}");
        assert_stands_at(desk, "Top", 0, 1.1F, 0);
        assert_stands_at(desk, "Sunk", 5, 0.5F, 0);
    }
    desk_free(desk);
}

TEST(a_ring_finds_the_table_and_turns_each_chair_to_it)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "Floor", VEC3(0, 0, 0), VEC3(20, 0.1F, 20));
    add_cube(desk, "Wall", VEC3(3, 1, 4), VEC3(8, 2, 0.1F));
    add_cube(desk, "Table", VEC3(3, 0.5F, 1), VEC3(2, 1, 2));
    add_cube(desk, "Chair", VEC3(3, 0.5F, 3), VEC3(0.5F, 1, 0.5F));
    desk_run(desk, "{'op':'prefab.create'}");
    const Json *ring = desk_run(desk, "{'op':'array','pattern':'ring'}");
    assert_int_equal(json_length(json_get(ring, "copies")), 11);
    assert_stands_at(desk, "Chair 4", 5, 0.5F, 1);
    for (size_t i = 0; i < 11; i++)
        assert_near(desk_world_position(desk, json_at(json_get(ring, "copies"), i)->string).y, 0.5,
                    0);
    assert_vec3_near(mat4_column(world_matrix(&desk->scene, desk_object(desk, "Chair 4")), 2),
                     VEC3(0.5F, 0, 0), 1e-5);
    desk_run(desk, "{'op':'undo'}");
    assert_int_equal(desk_object_count(desk), 4);

    desk_run(
        desk,
        "{'op':'array','pattern':'ring','center':'Floor','count':3,'degrees':180,'turn':false}");
    assert_stands_at(desk, "Chair 3", -3, 0.5F, -3);
    assert_string_equal(desk_field(desk, "Chair 3", "transform.rotation"), "[0,0,0,1]");
    desk_free(desk);
}

TEST(touching_copies_run_along_the_edge_that_the_offset_points_out)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "A", VEC3(0, 0, 0), VEC3(2, 1, 0.1F));
    desk_run(desk, "{'op':'set','target':'A','field':'transform.angles','value':[0,90,0]}");
    desk_run(desk,
             "{'op':'array','pattern':'line','offset':[0,0,3],'touching':true,'preview':true}");
    assert_stands_at(desk, "A 2", 0, 0, 2);
    desk_run(desk, "{'op':'cancel'}");
    desk_run(desk, "{'op':'set','target':'A','field':'transform.angles','value':[0,30,0]}");
    desk_run(desk, "{'op':'array','pattern':'line','offset':[-5,0,0],'touching':true}");
    assert_stands_at(desk, "A 2", -sqrtf(3), 0, 1);
    desk_free(desk);
}

TEST(objects_that_are_set_side_by_side_can_be_stood_on_a_floor)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "A", VEC3(0, -3, 0), VEC3(1, 1, 1));
    add_cube(desk, "B", VEC3(0, 5, 0), VEC3(1, 4, 1));
    desk_run(desk, "{'op':'spread','target':['A','B'],'floor':1}");
    assert_float_equal(desk_world_position(desk, "A").y, 1.5, 1e-5);
    assert_float_equal(desk_world_position(desk, "B").y, 3, 1e-5);
    desk_free(desk);
}

TEST(previews_of_lines_and_grids_replace_each_other)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "A", VEC3(0, 0, 0), VEC3(2, 1, 4));
    desk_run(desk, "{'op':'array','pattern':'line','preview':true}");
    assert_stands_at(desk, "A 4", 7.5F, 0, 0);
    desk_run(desk, "{'op':'array','pattern':'grid','rows':2,'preview':true}");
    assert_int_equal(desk_object_count(desk), 6);
    assert_stands_at(desk, "A 6", 5, 0, 5);
    desk_run(desk, "{'op':'array','pattern':'grid','rows':2,'touching':true,'preview':true}");
    assert_stands_at(desk, "A 6", 4, 0, 4);
    desk_run(desk, "{'op':'cancel'}");
    desk_run(desk, "{'op':'array','pattern':'ring','count':1,'degrees':90}");
    assert_refused(desk, "limit", "{'op':'array','pattern':'grid','count':1000000,'rows':1000000}");
    assert_refused(desk, "count", "{'op':'array','pattern':'line','count':0}");
    assert_int_equal(desk_object_count(desk), 1);
    desk_free(desk);
}

static bool paste(Desk *desk, const char *text)
{
    Buffer command = {0};
    Buffer result = {0};
    buffer_append_string(&command, "{\"op\":\"paste\",\"text\":");
    json_write_string(&(JsonWriter){&command}, text);
    buffer_append_byte(&command, '}');
    bool ok = commands_run_text(&desk->commands, buffer_bytes(&command), &result, &desk->error);
    buffer_free(&command);
    buffer_free(&result);
    return ok;
}

TEST(objects_paste_into_another_scene_with_their_poses_and_materials)
{
    Desk *from = desk_create(1);
    add_cube(from, "Shelf", VEC3(1, 2, 3), VEC3(2, 2, 2));
    desk_run(from, "{'op':'add','shape':'cube','name':'Jar','parent':'Shelf','position':[0,1,0]}");
    desk_run(from, "{'op':'add','shape':'cone','name':'Lid','parent':'Jar','position':[0,1,0]}");
    desk_run(from,
             "{'op':'material.create','name':'Tin','target':'Lid','values':{'roughness':0.125}}");
    const char *text = desk_run(from, "{'op':'cut','target':'Jar'}")->string;
    assert_int_equal(desk_object_count(from), 1);

    Desk *to = desk_create(2);
    assert_true(paste(to, text) && paste(to, text));
    assert_stands_at(to, "Jar 2/Lid", 1, 6, 3);
    assert_string_equal(desk_field(to, "Tin", "material.roughness"), "0.125");
    Desk *reopened = desk_reopen(to);
    assert_string_equal(desk_field(reopened, "Jar/Lid", "material.roughness"), "0.125");
    desk_free(reopened);
    desk_free(to);
    desk_free(from);
}

TEST(a_pasted_instance_keeps_its_overrides_and_cannot_enter_itself)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "Shelf", VEC3(0, 5, 0), UNIT);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Jar','parent':'Shelf'}");
    desk_run(desk, "{'op':'add','shape':'cone','name':'Lid','parent':'Jar'}");
    desk_run(desk, "{'op':'prefab.create','target':'Jar','name':'Pot'}");
    desk_run(desk, "{'op':'move','target':'Lid','by':[1,0,0]}");
    const char *text = desk_run(desk, "{'op':'copy','target':'Jar'}")->string;
    assert_true(paste(desk, text));
    assert_stands_at(desk, "Jar 2/Lid", 1, 5, 0);
    assert_true(is_instance_root(&desk->scene.world, desk_object(desk, "Jar 2")));
    desk_run(desk, "{'op':'prefab.edit','prefab':'Pot'}");
    assert_false(paste(desk, text));
    assert_int_equal(desk_object_count(desk), 2);
    desk_free(desk);
}

static const char *clipboard_of(Desk *desk, const char *lines)
{
    return with_double_quotes(
        &desk->arena,
        arena_format(&desk->arena, "{'format':'firefly.clipboard','version':1,'objects':[%s]}",
                     lines));
}

TEST(bad_text_pastes_nothing)
{
    Desk *desk = desk_create(1);
    assert_false(paste(desk, "Dear Sir"));
    assert_contains(desk->error.message, "no copied objects");
    static const char *const refused[][2] = {
        {"", "no copied objects"},
        {"{'id':'0000000000000001'}", "neither"},
        {"{'id':'00000000000000aa'},{'id':'00000000000000aa'}", "twice"},
        {"{'id':'00000000000000bb','material':{}},\n{'id':'00000000000000aa','name':4}", "line 2"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(paste(desk, clipboard_of(desk, refused[i][0])));
        assert_contains(desk->error.message, refused[i][1]);
    }
    assert_false(world_find(&desk->scene.world, 0xBB));
    assert_int_equal(desk_object_count(desk), 0);

    /* Two lines that name each other as parent. */
    assert_true(paste(
        desk,
        clipboard_of(desk, "{'id':'00000000000000aa','hierarchy':{'parent':'00000000000000bb'}},"
                           "{'id':'00000000000000bb','hierarchy':{'parent':'00000000000000aa'}}")));
    assert_int_equal(desk_object_count(desk), 2);
    assert_int_equal(desk->scene.hierarchy.displaced.count, 0);
    assert_true(scene_node(&desk->scene, scene_first(&desk->scene, NO_ENTITY))->first_child);
    desk_free(desk);
}

TEST(damaged_text_either_pastes_or_changes_nothing)
{
    Desk *desk = desk_create(1);
    add_cube(desk, "A", VEC3(0, 1, 0), UNIT);
    desk_run(desk, "{'op':'add','shape':'cone','name':'B','parent':'A'}");
    desk_run(desk, "{'op':'prefab.create','target':'A'}");
    desk_run(desk, "{'op':'material.create','target':'B'}");
    desk_run(desk, "{'op':'add','shape':'point_light','parent':'B'}");
    Bytes text = bytes_of(desk_run(desk, "{'op':'copy','target':'A'}")->string);
    Buffer before = scene_files(&desk->scene);
    Random random = {5};
    size_t pasted_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        char *damaged = arena_string(&desk->arena, text);
        damaged[i] = "0123456789abcdef\"{},"[random_below(&random, 20)];
        if (paste(desk, damaged)) {
            desk_run(desk, "{'op':'undo'}");
            pasted_count++;
        }
    }
    assert_in_range(pasted_count, 10, text.size - 10); /* both ways were taken */
    Buffer after = scene_files(&desk->scene);
    assert_string_equal(buffer_string(&after), buffer_string(&before));
    buffer_free(&before);
    buffer_free(&after);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(move_rotate_and_scale_work_in_the_world_or_along_own_axes),
        cmocka_unit_test(align_and_distribute_use_the_true_outline),
        cmocka_unit_test(drop_finds_narrow_supports_and_passes_walls_and_ceilings),
        cmocka_unit_test(a_ring_finds_the_table_and_turns_each_chair_to_it),
        cmocka_unit_test(touching_copies_run_along_the_edge_that_the_offset_points_out),
        cmocka_unit_test(objects_that_are_set_side_by_side_can_be_stood_on_a_floor),
        cmocka_unit_test(previews_of_lines_and_grids_replace_each_other),
        cmocka_unit_test(objects_paste_into_another_scene_with_their_poses_and_materials),
        cmocka_unit_test(a_pasted_instance_keeps_its_overrides_and_cannot_enter_itself),
        cmocka_unit_test(bad_text_pastes_nothing),
        cmocka_unit_test(damaged_text_either_pastes_or_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
