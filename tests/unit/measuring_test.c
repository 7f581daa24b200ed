/* Sizes, units, gaps, dimensions and snapping. */
#include "edit/command/numbers.h"
#include "scene/drafting/dimensions.h"
#include "support/easel.h"
#include "support/solids.h"

static const Field length_field = {.type = FIELD_FLOAT, .unit = "m", .min = -1e6F, .max = 1e6F};

static double typed(LengthUnit unit, const char *text)
{
    double value = NAN;
    Error error;
    if (!number_from_typing(&length_field, unit, text, 1, &value, &error))
        fail_msg("%s: %s", text, error.message);
    return value;
}

TEST(a_length_is_typed_in_the_scenes_unit_or_in_any_that_is_named)
{
    assert_near(typed(UNIT_CENTIMETRES, "420"), 4.2, 1e-6);
    assert_near(typed(UNIT_MILLIMETRES, "4.2 m"), 4.2, 1e-6);
    assert_near(typed(UNIT_CENTIMETRES, "+=50"), 1.5, 1e-6);
    assert_near(typed(UNIT_CENTIMETRES, "*=2"), 2, 1e-6);
    assert_near(typed(UNIT_CENTIMETRES, "2m+30"), 2.3, 1e-6);
    assert_near(typed(UNIT_CENTIMETRES, "2m/4"), 0.5, 1e-6);
    assert_near(typed(UNIT_FEET, "10"), 3.048, 1e-6);
    assert_near(typed(UNIT_METRES, "5' 6\""), 1.6764, 1e-6);
    assert_near(typed(UNIT_FEET, "5'-6\""), 1.6764, 1e-6);
    assert_near(typed(UNIT_FEET, "5' - 6\""), 1.3716, 1e-6);
    assert_near(typed(UNIT_FEET, "5'-2'"), 0.9144, 1e-6);
    assert_near(typed(UNIT_FEET, "1m 20cm"), 1.2, 1e-6);
    assert_near(typed(UNIT_METRES, "5ft 6in"), 1.6764, 1e-6);
    assert_near(typed(UNIT_FEET, "-5' 6 1/2\""), -1.6891, 1e-6);
    assert_near(typed(UNIT_FEET, "3/8\""), 0.009525, 1e-7);
}

TEST(what_a_field_shows_reads_back_as_the_same_length)
{
    Random random = {1};
    Arena arena = {0};
    for (int round = 0; round < 2000; round++) {
        LengthUnit unit = (LengthUnit)(round % 4);
        float metres = random_between(&random, -1, 1) * powf(10, random_between(&random, -2, 2));
        Buffer label = {0};
        length_append(&label, metres, unit);
        assert_near(typed(unit, number_display_in(&length_field, unit, metres, &arena)), metres,
                    1e-3 + 1e-3 * fabsf(metres));
        assert_near(typed(UNIT_METRES, buffer_string(&label)), metres, 1e-3);
        buffer_free(&label);
    }
    arena_free(&arena);
}

TEST(anything_takes_the_size_that_it_is_given_along_its_own_axes)
{
    static const char *const shapes[] = {"cube", "sphere", "cone", "stairs", "outline", "wall"};
    Random random = {2};
    for (int round = 0; round < 60; round++) {
        Desk *desk = desk_create(1);
        desk_run(desk, "{'op':'add','shape':'%s','name':'A','angles':[%d,20,0],'scale':[1,2,3]}",
                 shapes[round % 6], 7 * round);
        if (round % 4 == 1)
            desk_run(desk, "{'op':'group','target':'A','name':'G'}");
        const char *target = round % 4 == 1 ? "G" : "A";
        Vec3 size = random_vec3(&random, 0.1F, 5), before = desk_size(desk, target, "");
        desk_run(desk, "{'op':'resize','target':'%s','size':[%f,%f,%f]}", target, (double)size.x,
                 (double)size.y, (double)size.z);
        assert_vec3_near(desk_size(desk, target, ""), size, 1e-4);
        desk_run(desk, "{'op':'resize','target':'%s','size':[null,%f,null],'proportional':true}",
                 target, 2 * (double)size.y);
        assert_vec3_near(desk_size(desk, target, ""), glms_vec3_scale(size, 2), 2e-4);
        desk_run(desk, "{'op':'undo','steps':2}");
        assert_vec3_near(desk_size(desk, target, ""), before, 0);
        desk_free(desk);
    }
}

TEST(several_objects_are_sized_as_one_and_a_locked_one_is_not)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'A'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'B','position':[3,0,0]}");
    desk_run(desk, "{'op':'resize','target':['A','B'],'size':[8,null,null]}");
    assert_gives(desk, "[8,1,1]", "{'op':'size','target':['A','B']}");
    assert_gives(desk, "[2,1,1]", "{'op':'size','target':'A'}");
    desk_run(desk, "{'op':'add','shape':'empty','name':'E'}");
    assert_refused(desk, "nothing here that has a size",
                   "{'op':'resize','target':'E','size':[1,1,1]}");
    desk_free(desk);
}

static Easel with_sofa(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'room','size':[4,2.5,3]}");
    desk_run(easel.desk,
             "{'op':'add','shape':'cube','name':'Sofa','size':[2,0.8,1],'position':[0.5,0.4,0]}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    editor_update(easel.editor, 1);
    return easel;
}

TEST(gaps_say_whether_it_fits)
{
    Easel easel = with_sofa();
    Desk *desk = easel.desk;
    assert_gives(desk, "{'left':1.5,'right':0.5,'back':1,'front':1,'overlaps':null}",
                 "{'op':'gaps','target':'Sofa'}");
    desk_run(desk, "{'op':'move','target':'Sofa','by':[0.5,0,0]}");
    assert_gives(desk, "{'left':2,'right':0,'back':1,'front':1,'overlaps':null}",
                 "{'op':'gaps','target':'Sofa'}");
    desk_run(desk, "{'op':'move','target':'Sofa','by':[0.02,0,0]}");
    const char *overlapped =
        json_string_or(json_get(desk_run(desk, "{'op':'gaps','target':'Sofa'}"), "overlaps"), "");
    assert_int_equal(desk_object(desk, overlapped), desk_object(desk, "Wall 2"));
    easel_free(&easel);
}

static double reading(const Desk *desk, const char *dimension)
{
    Measurement measurement;
    assert_true(dimension_measure(&desk->scene, desk_object(desk, dimension), &measurement));
    return measurement_value(&measurement);
}

TEST(kept_dimensions_follow_moves_and_resizes)
{
    Easel easel = with_sofa();
    Desk *desk = easel.desk;
    const char *left =
        json_at(desk_run(desk, "{'op':'dimension.gaps','target':'Sofa'}"), 0)->string;
    const char *width =
        json_at(desk_run(desk, "{'op':'dimension.size','target':'Sofa'}"), 0)->string;
    desk_run(desk, "{'op':'move','target':'Sofa','by':[-1,0,0.3]}");
    assert_near(reading(desk, left), 0.5, 1e-5);
    desk_run(desk, "{'op':'resize','target':'Sofa','size':[2.4,null,null]}");
    assert_near(reading(desk, left), 0.3, 1e-5);
    assert_near(reading(desk, width), 2.4, 1e-5);
    easel_free(&easel);
}

static void drag_by(const Easel *easel, Vec3 grip, Vec3 shift)
{
    easel_drag(easel, easel_pixel(easel, grip), easel_pixel(easel, glms_vec3_add(grip, shift)));
}

TEST(a_dragged_object_stops_at_a_wall_and_slides_along_it)
{
    Easel easel = with_sofa();
    drag_by(&easel, VEC3(0.5F, 0.8F, 0), VEC3(-1, 0, -3));
    assert_vec3_near(desk_world_position(easel.desk, "Sofa"), VEC3(-0.5F, 0.4F, -1), 0.02);
    assert_near(desk_world_position(easel.desk, "Sofa").z, -1, 1e-4);
    desk_run(easel.desk, "{'op':'undo'}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    desk_run(easel.desk, "{'op':'tool','drag':'free'}");
    drag_by(&easel, VEC3(0.5F, 0.8F, 0), VEC3(-1, 0, -3));
    assert_near(desk_world_position(easel.desk, "Sofa").z, -3, 0.02);
    easel_free(&easel);
}

TEST(a_stuck_object_stands_on_the_surface_along_its_normal)
{
    Easel easel = with_sofa();
    desk_run(easel.desk, "{'op':'tool','drag':'stick'}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(0.5F, 0.8F, 0)),
               easel_pixel(&easel, VEC3(0, 1.5F, -1.5F)));
    assert_vec3_near(desk_world_position(easel.desk, "Sofa"), VEC3(0, 1.5F, -1.1F), 0.02);
    assert_string_equal(desk_field(easel.desk, "Sofa", "transform.angles"), "[90,0,0]");
    easel_free(&easel);
}

static Easel two_cubes(void)
{
    Easel easel = easel_create();
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'A','position':[-1.13,0.5,0.21]}");
    desk_run(easel.desk, "{'op':'add','shape':'cube','name':'B','position':[1.87,0.5,0.21]}");
    desk_run(easel.desk, "{'op':'select','target':[]}");
    editor_update(easel.editor, 1);
    return easel;
}

TEST(a_move_snaps_to_the_absolute_grid_or_to_a_vertex)
{
    Easel easel = two_cubes();
    desk_run(easel.desk, "{'op':'tool','snap_move':true,'snap_to':'grid','move_step':0.5}");
    drag_by(&easel, VEC3(-1.13F, 1, 0.21F), VEC3(0.2F, 0, 0.9F));
    assert_vec3_near(desk_world_position(easel.desk, "A"), VEC3(-1, 0.5F, 1), 1e-6);
    desk_run(easel.desk, "{'op':'select','target':[]}");
    desk_run(easel.desk, "{'op':'tool','snap_to':'points'}");
    easel_drag(&easel, easel_pixel(&easel, VEC3(-0.52F, 1, 1.48F)),
               easel_pixel(&easel, VEC3(1.39F, 1, 0.69F)));
    assert_vec3_near(desk_world_position(easel.desk, "A"), VEC3(0.87F, 0.5F, 0.21F), 1e-5);
    easel_free(&easel);
}

TEST(the_tape_and_the_protractor_snap_to_corners)
{
    Easel easel = two_cubes();
    desk_run(easel.desk, "{'op':'tool','tool':'tape'}");
    easel_click(&easel, VEC3(-0.65F, 1, 0.69F));
    assert_refused(easel.desk, "click 2 points", "{'op':'input.key','key':'Enter'}");
    easel_click(&easel, VEC3(1.39F, 1, 0.69F));
    desk_run(easel.desk, "{'op':'input.key','key':'Enter'}");
    assert_near(reading(easel.desk, "Dimension"), 2, 1e-5);

    desk_run(easel.desk, "{'op':'tool','tool':'angle'}");
    easel_click(&easel, VEC3(1.39F, 1, 0.69F));
    easel_click(&easel, VEC3(2.35F, 1, 0.69F));
    easel_click(&easel, VEC3(1.39F, 1, -0.27F));
    desk_run(easel.desk, "{'op':'input.key','key':'Enter'}");
    assert_near(reading(easel.desk, "Angle"), 45, 1e-3);
    easel_free(&easel);
}

TEST(a_size_handle_moves_one_face_in_one_step)
{
    Easel easel = two_cubes();
    desk_run(easel.desk, "{'op':'select','target':'B'}");
    desk_run(easel.desk, "{'op':'tool','tool':'size'}");
    editor_update(easel.editor, 2);
    drag_by(&easel, VEC3(2.37F, 0.5F, 0.21F), VEC3(1, 0, 0));
    assert_vec3_near(desk_size(easel.desk, "B", ""), VEC3(2, 1, 1), 0.011);
    assert_near(desk_world_position(easel.desk, "B").x - desk_size(easel.desk, "B", "").x / 2, 1.37,
                1e-5);
    assert_int_equal(easel.desk->history.applied_count, 3);
    easel_free(&easel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_length_is_typed_in_the_scenes_unit_or_in_any_that_is_named),
        cmocka_unit_test(what_a_field_shows_reads_back_as_the_same_length),
        cmocka_unit_test(anything_takes_the_size_that_it_is_given_along_its_own_axes),
        cmocka_unit_test(several_objects_are_sized_as_one_and_a_locked_one_is_not),
        cmocka_unit_test(gaps_say_whether_it_fits),
        cmocka_unit_test(kept_dimensions_follow_moves_and_resizes),
        cmocka_unit_test(a_dragged_object_stops_at_a_wall_and_slides_along_it),
        cmocka_unit_test(a_stuck_object_stands_on_the_surface_along_its_normal),
        cmocka_unit_test(a_move_snaps_to_the_absolute_grid_or_to_a_vertex),
        cmocka_unit_test(the_tape_and_the_protractor_snap_to_corners),
        cmocka_unit_test(a_size_handle_moves_one_face_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
