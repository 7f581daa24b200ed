/* Walls, what cuts them, what they enclose, and plans of it. */
#include "scene/drafting/dimensions.h"
#include "support/easel.h"
#include "support/solids.h"

static const char *const inside = ",'inside':true";

/* Of the meshes of all walls. */
static Solid solid_of_walls(Desk *desk)
{
    Solid all = {0};
    for (Query q = world_query(&desk->scene.world, COMPONENT_WALL); query_next(&q);) {
        Solid one = solid_of(desk, id_format(world_id(&desk->scene.world, q.entity)).text);
        all.volume += one.volume;
        all.open_edges += one.open_edges + one.wrong_normals;
    }
    assert_int_equal(all.open_edges, 0);
    return all;
}

static Easel in_a_room(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'room','size':[4.2,2.5,3.5]}");
    desk_run(easel.desk, "{'op':'view.frame'}");
    editor_update(easel.editor, 10);
    editor_update(easel.editor, 20);
    return easel;
}

TEST(an_opening_cuts_its_wall_and_follows_every_edit)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'wall','name':'North'}");
    desk_run(desk, "{'op':'set','target':'North','field':'wall','value':{'length':4,'height':2.5,'"
                   "thickness':0.2}}");
    desk_run(desk,
             "{'op':'add','shape':'opening','name':'Gap','parent':'North','position':[0,1,0]}");
    desk_run(desk, "{'op':'set','target':'Gap','field':'opening','value':{'width':1,'height':1}}");
    assert_solid(solid_of(desk, "North"), 18 + 0.2 * 17, 1.8, 1e-5);
    assert_int_equal(solid_of(desk, "Gap").triangles, 0);

    static const char *const removals[] = {"'move','target':'Gap','by':[9,0,0]",
                                           "'delete','target':'Gap'",
                                           "'parent','target':'Gap','parent':null"};
    for (size_t i = 0; i < COUNT_OF(removals); i++) {
        desk_run(desk, "{'op':%s}", removals[i]);
        assert_near(solid_of(desk, "North").volume, 2, 1e-5);
        desk_run(desk, "{'op':'undo'}");
        assert_near(solid_of(desk, "North").volume, 1.8, 1e-5);
    }

    desk_run(desk, "{'op':'set','target':'Gap','field':'opening','value':{'width':9,'height':9}}");
    assert_solid(solid_of(desk, "North"), 8 + 0.2 * 10, 0.8, 1e-5);
    desk_run(desk, "{'op':'move','target':'Gap','by':[0,-2,0]}");
    assert_int_equal(solid_of(desk, "North").triangles, 0);
    desk_free(desk);
}

TEST(an_instance_of_a_wall_has_its_own_holes)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'wall','name':'A'}");
    desk_run(desk, "{'op':'add','shape':'door','parent':'A'}");
    double with_door = solid_of(desk, "A").volume;
    const char *prefab = desk_run(desk, "{'op':'prefab.create','target':'A'}")->string;
    desk_run(desk, "{'op':'prefab.place','prefab':'%s','name':'B','position':[0,0,5]}", prefab);
    desk_run(desk, "{'op':'delete','target':'B/Door'}");
    Desk *reopened = desk_reopen(desk);
    assert_near(solid_of(reopened, "A").volume, with_door, 1e-6);
    assert_true(solid_of(reopened, "B").volume > with_door + 0.1);
    desk_free(reopened);
    desk_free(desk);
}

/* With clean joins, walls fill the band between two polygons: its area is the middle line's length
 * times the thickness. */
TEST(walls_meet_without_gap_or_overlap_around_a_floor_of_the_drawn_outline)
{
    Random random = {1};
    for (int round = 0; round < 40; round++) {
        Desk *desk = desk_create(1);
        Vec2 corners[8];
        size_t count = 4 + random_below(&random, 5);
        const char *list = "";
        for (size_t i = 0; i < count; i++) {
            float angle = (round % 2 ? 2 : -2) * GLM_PIf *
                          ((float)i + random_between(&random, 0, 0.3F)) / (float)count;
            corners[i] =
                glms_vec2_scale(VEC2(cosf(angle), sinf(angle)), random_between(&random, 3, 5));
            list = arena_format(&desk->arena, "%s%s[%f,%f]", list, i ? "," : "",
                                (double)corners[i].x, (double)corners[i].y);
        }
        desk_run(desk, "{'op':'walls','corners':[%s],'closed':true,'height':2,'thickness':0.2}",
                 list);
        double length = 0;
        for (Query q = world_query(&desk->scene.world, COMPONENT_WALL); query_next(&q);)
            length += ((const Wall *)q.value)->length;
        assert_near(solid_of_walls(desk).volume, length * 2 * 0.2, 1e-3);
        Solid floor = solid_of(desk, "Floor");
        assert_int_equal(floor.open_edges, 0);
        assert_near(floor.volume / 0.1, fabs(loop_area(corners, count)) + length * 0.2, 1e-2);
        desk_free(desk);
    }
}

TEST(corners_that_make_no_room_are_refused_and_crossing_walls_stay_closed)
{
    Desk *desk = desk_create(1);
    assert_refused(desk, "10 cm", "{'op':'room','size':[0,2,3]}");
    assert_refused(desk, "enclose no room",
                   "{'op':'walls','corners':[[0,0],[1,0],[2,0]],'closed':true}");
    assert_refused(desk, "1 cm apart", "{'op':'walls','corners':[[1,1],[1,1]]}");
    assert_refused(desk, "number 2", "{'op':'walls','corners':[[1,1],'x']}");
    assert_int_equal(desk_object_count(desk), 0);
    desk_run(desk, "{'op':'walls','corners':[[0,0],[6,4],[6,0],[0,2]],'closed':true}");
    desk_run(desk, "{'op':'walls','corners':[[0,9],[4,9],[0,9.01],[4,9.02]]}");
    assert_true(solid_of_walls(desk).volume > 0);
    assert_int_equal(solid_of(desk, "Floor").open_edges, 0);
    desk_free(desk);
}

TEST(a_room_is_resized_by_its_inside_and_keeps_its_walls_and_doors)
{
    Easel easel = in_a_room();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'view.add','shape':'door'}");
    assert_vec3_near(desk_size(desk, "Room", inside), VEC3(4.2F, 2.5F, 3.5F), 1e-5);
    Vec3 door = desk_size(desk, "Door", "");
    desk_run(desk, "{'op':'resize','target':'Room','size':[6,3,2],'inside':true}");
    assert_vec3_near(desk_size(desk, "Room", inside), VEC3(6, 3, 2), 1e-4);
    assert_vec3_near(desk_size(desk, "Door", ""), door, 1e-5);
    assert_string_equal(desk_field(desk, "Wall", "wall.thickness"), "0.1");
    assert_near(solid_of(desk, "Floor").volume, 6.2 * 2.2 * 0.1, 1e-3);
    easel_free(&easel);
}

TEST(a_floor_and_a_ceiling_stay_with_their_walls_wherever_their_origins_go)
{
    static const char *const edits[] = {"'ungroup'", "'origin','at':'center'", "'transform.apply'"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        Desk *desk = desk_create(1);
        desk_run(desk, "{'op':'room','position':[3,1,0]}");
        desk_run(desk, "{'op':'rotate','axis':'y','degrees':30}");
        Box before = measure_exact_bounds(&desk->scene, desk_object(desk, "Ceiling"));
        desk_run(desk, "{'op':%s}", edits[i]);
        Box after = measure_exact_bounds(&desk->scene, desk_object(desk, "Ceiling"));
        assert_vec3_near(after.min, before.min, 1e-4);
        assert_vec3_near(after.max, before.max, 1e-4);
        desk_free(desk);
    }
}

TEST(what_is_on_a_rooms_floor_stays_there)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'room'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'A','parent':'Room','position':[1,0.5,0]}");
    desk_run(desk, "{'op':'resize','target':'Room','size':[8,3,3],'inside':true}");
    assert_near(desk_world_position(desk, "A").y, 0.5, 0);
    desk_run(desk, "{'op':'scatter','target':'A','over':'Room','count':1,'scale':0}");
    assert_near(desk_world_position(desk, "A 2").y, 0.5, 1e-5);
    desk_free(desk);
}

static bool has_dimension(const Desk *desk, double metres)
{
    Measurement measurement;
    for (Query q = world_query(&desk->scene.world, COMPONENT_DIMENSION); query_next(&q);)
        if (dimension_measure(&desk->scene, q.entity, &measurement) &&
            fabs(measurement_value(&measurement) - metres) < 1e-4)
            return true;
    return false;
}

TEST(a_plan_has_the_rooms_sides_and_they_follow_a_wall_that_moves)
{
    Easel easel = in_a_room();
    Desk *desk = easel.desk;
    size_t steps = desk->history.applied_count;
    desk_run(desk, "{'op':'plan'}");
    assert_int_equal(desk->history.applied_count, steps + 1);
    assert_true(has_dimension(desk, 4.2) && has_dimension(desk, 3.5));
    desk_run(desk, "{'op':'move','target':'Wall','by':[0,0,-1],'joined':true}");
    assert_vec3_near(desk_size(desk, "Room", inside), VEC3(4.2F, 2.5F, 4.5F), 1e-5);
    Desk *reopened = desk_reopen(desk);
    assert_true(has_dimension(reopened, 4.2) && has_dimension(reopened, 4.5));
    desk_free(reopened);
    easel_free(&easel);
}

static void type_keys(const Easel *easel, const char *text)
{
    for (; *text; text++)
        desk_run(easel->desk, "{'op':'input.key','key':'%c'}", *text);
}

TEST(walls_are_drawn_by_pointing_and_typing_lengths_as_one_step)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'tool','tool':'walls'}");
    easel_click(&easel, VEC3(-2, 0, -2));
    static const Vec3 towards[] = {{{1, 0, -1.95F}}, {{2.25F, 0, 1}}, {{0, 0, 1.55F}}};
    static const char *const lengths[] = {"4.2", "350cm", "4,2"};
    for (int i = 0; i < 3; i++) {
        easel_pointer(&easel, "move", easel_pixel(&easel, towards[i]));
        type_keys(&easel, lengths[i]);
        desk_run(easel.desk, "{'op':'input.key','key':'Enter'}");
    }
    type_keys(&easel, "c");
    assert_vec3_near(desk_size(easel.desk, "Room", inside), VEC3(4.2F, 2.5F, 3.5F), 1e-4);
    assert_int_equal(easel.desk->history.applied_count, 1);
    easel_free(&easel);
}

TEST(a_dragged_door_stays_in_its_wall)
{
    Easel easel = in_a_room();
    desk_run(easel.desk, "{'op':'add','shape':'door','parent':'Wall'}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    editor_update(easel.editor, 30);
    Vec3 start = VEC3(0, 1.7F, -1.78F);
    easel_drag(&easel, easel_pixel(&easel, start), easel_pixel(&easel, VEC3(1, 2, -1.75F)));
    assert_vec3_near(desk_world_position(easel.desk, "Door"), VEC3(1, 0, -1.8F), 0.06);
    assert_near(desk_world_position(easel.desk, "Door").z, -1.8, 1e-5);
    easel_free(&easel);
}

TEST(a_door_without_a_wall_goes_into_the_one_that_it_is_dragged_to)
{
    Easel easel = in_a_room();
    double whole = solid_of(easel.desk, "Wall").volume;
    desk_run(easel.desk, "{'op':'add','shape':'door','position':[0,0,1]}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    editor_update(easel.editor, 30);
    easel_drag(&easel, easel_pixel(&easel, VEC3(0, 1, 1)),
               easel_pixel(&easel, VEC3(0.5F, 2, -1.75F)));
    assert_near(whole - solid_of(easel.desk, "Wall").volume, 0.9 * 2.1 * 0.1, 1e-4);
    easel_free(&easel);
}

TEST(a_drag_across_the_floor_leaves_it_under_its_walls)
{
    Easel easel = in_a_room();
    desk_run(easel.desk, "{'op':'select','target':[]}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(1, 0, 1)), easel_pixel(&easel, VEC3(0, 0, 1)));
    assert_int_equal(easel.desk->history.applied_count, 1);
    easel_free(&easel);
}

TEST(a_wall_that_the_eye_is_in_fades)
{
    Easel easel = in_a_room();
    desk_run(easel.desk, "{'op':'tool','fade_walls':true}");
    editor_update(easel.editor, 40);
    Vec3 shift = glms_vec3_sub(camera_position(&easel.editor->view.shown),
                               desk_world_position(easel.desk, "Wall"));
    desk_run(easel.desk, "{'op':'move','target':'Room','by':[%f,%f,%f]}", shift.x, shift.y - 1,
             shift.z - 0.01F);
    editor_update(easel.editor, 41);
    assert_true(scene_node(&easel.desk->scene, desk_object(easel.desk, "Wall"))->flags &
                NODE_FADED);
    easel_free(&easel);
}

TEST(walls_between_the_eye_and_the_room_fade)
{
    Easel easel = in_a_room();
    const char *const names[] = {"Wall", "Wall 2", "Wall 3", "Wall 4", "Floor", "Ceiling"};
    for (int fades = 1; fades >= 0; fades--) {
        desk_run(easel.desk, "{'op':'tool','fade_walls':%s}", fades ? "true" : "false");
        editor_update(easel.editor, 40);
        char faded[7] = "";
        for (size_t i = 0; i < COUNT_OF(names); i++)
            faded[i] = scene_node(&easel.desk->scene, desk_object(easel.desk, names[i]))->flags &
                               NODE_FADED
                           ? 'x'
                           : '-';
        assert_string_equal(faded, fades ? "-xx--x" : "------");
    }
    easel_free(&easel);
}

TEST(a_walker_keeps_eye_height_and_leaves_only_by_the_door)
{
    Easel easel = in_a_room();
    desk_run(easel.desk, "{'op':'view.look','from':'front'}");
    for (int has_door = 0; has_door < 2; has_door++) {
        editor_update(easel.editor, 50 + 20 * has_door);
        editor_update(easel.editor, 60 + 20 * has_door);
        desk_run(easel.desk, "{'op':'view.walk','forward':9}");
        editor_update(easel.editor, 65 + 20 * has_door);
        Vec3 eye = mat4_translation(easel.editor->view.shown.world_from_view);
        assert_near(eye.y, 1.6, 1e-3);
        assert_true(has_door ? eye.z < -9 : eye.z > -1.75F && eye.z < -1.5F);
        desk_run(easel.desk, "{'op':'add','shape':'door','parent':'Wall'}");
    }
    easel_free(&easel);
}

TEST(a_scaled_door_stops_with_its_edge_in_the_corner)
{
    Easel easel = in_a_room();
    desk_run(easel.desk, "{'op':'add','shape':'door','parent':'Wall','scale':[2,1,1]}");
    desk_run(easel.desk, "{'op':'set','target':'Door','field':'opening.width','value':0.8}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    editor_update(easel.editor, 30);
    easel_drag(&easel, easel_pixel(&easel, VEC3(0, 1.7F, -1.78F)),
               easel_pixel(&easel, VEC3(1.9F, 2, -1.75F)));
    assert_near(desk_world_position(easel.desk, "Door").x, 2.1 - 0.8, 1e-3);
    easel_free(&easel);
}

TEST(a_plan_says_how_far_a_door_is_from_its_corner)
{
    Easel easel = in_a_room();
    Desk *desk = easel.desk;
    desk_run(desk, "{'op':'add','shape':'door','parent':'Wall','position':[1,0,0]}");
    desk_run(desk, "{'op':'set','target':'Door','field':'opening.width','value':0.8}");
    desk_run(desk, "{'op':'plan'}");
    assert_true(has_dimension(desk, 0.8) && has_dimension(desk, 0.7) && has_dimension(desk, 2.7));
    desk_run(desk, "{'op':'set','target':'Door','field':'transform.position.x','value':0.45}");
    assert_true(has_dimension(desk, 1.25));
    Measurement swing;
    assert_true(dimension_measure(&desk->scene, desk_object(desk, "Swing"), &swing));
    assert_float_equal(glms_vec3_distance(swing.from, swing.corner), 0.8, 1e-4);
    assert_float_equal(swing.to.x, swing.corner.x, 1e-4);
    assert_true(fabsf(swing.to.z) < fabsf(swing.corner.z));

    desk_run(desk, "{'op':'set','target':'Door','field':'transform.scale.x','value':-1}");
    desk_run(desk, "{'op':'plan'}");
    for (int i = 0; i < 2; i++) {
        Measurement mirrored;
        assert_true(
            dimension_measure(&desk->scene, desk_object(desk, i ? "Swing 2" : "Swing"), &mirrored));
        assert_vec3_near(mirrored.corner, swing.from, 1e-4);
        assert_vec3_near(mirrored.from, swing.corner, 1e-4);
    }
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opening_cuts_its_wall_and_follows_every_edit),
        cmocka_unit_test(an_instance_of_a_wall_has_its_own_holes),
        cmocka_unit_test(walls_meet_without_gap_or_overlap_around_a_floor_of_the_drawn_outline),
        cmocka_unit_test(corners_that_make_no_room_are_refused_and_crossing_walls_stay_closed),
        cmocka_unit_test(a_room_is_resized_by_its_inside_and_keeps_its_walls_and_doors),
        cmocka_unit_test(a_floor_and_a_ceiling_stay_with_their_walls_wherever_their_origins_go),
        cmocka_unit_test(what_is_on_a_rooms_floor_stays_there),
        cmocka_unit_test(a_plan_has_the_rooms_sides_and_they_follow_a_wall_that_moves),
        cmocka_unit_test(walls_are_drawn_by_pointing_and_typing_lengths_as_one_step),
        cmocka_unit_test(a_dragged_door_stays_in_its_wall),
        cmocka_unit_test(a_door_without_a_wall_goes_into_the_one_that_it_is_dragged_to),
        cmocka_unit_test(a_drag_across_the_floor_leaves_it_under_its_walls),
        cmocka_unit_test(a_wall_that_the_eye_is_in_fades),
        cmocka_unit_test(walls_between_the_eye_and_the_room_fade),
        cmocka_unit_test(a_walker_keeps_eye_height_and_leaves_only_by_the_door),
        cmocka_unit_test(a_scaled_door_stops_with_its_edge_in_the_corner),
        cmocka_unit_test(a_plan_says_how_far_a_door_is_from_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
