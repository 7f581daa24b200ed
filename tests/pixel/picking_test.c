/* Ids, the selection's outline and the overlay, in the viewport. */
#include "support/render_rig.h"

static const Vec3 yellow = {{255, 230, 0}};
static const Vec3 blue = {{0, 0, 255}};

static MaterialHandle blue_material(RenderRig *rig)
{
    return rig_material(rig, unlit_material(VEC3(0, 0, 1)));
}

static Vec3 shown_at(RenderRig *rig, Vec3 point)
{
    return bytes_at(rig_screen(rig), rig_project(rig, point));
}

static int count_yellow(RenderRig *rig)
{
    Pixels screen = rig_screen(rig);
    int count = 0;
    for (uint32_t y = 0; y < screen.height; y++)
        for (uint32_t x = 0; x < screen.width; x++)
            count += glms_vec3_eqv(bytes_at(screen, VEC2(x, y)), yellow);
    return count;
}

/* At 128 pixels a metre, the 3% of a 3 m cube is a rim of 5.76 pixels. */
static uint32_t add_large_selected_cube(RenderRig *rig, Vec3 position)
{
    rig->size = (RenderSize){512, 512, 1};
    uint32_t slot =
        rig_add(rig, SHAPE_CUBE, placed(position, VEC3(3, 3, 3)), blue_material(rig), 7);
    rig_set_flags(rig, slot, RENDERABLE_SELECTED);
    return slot;
}

RIG_TEST(each_pixel_has_its_objects_id_and_the_background_none)
{
    assert_int_equal(renderer_pick(rig->renderer, 0, 0), PICK_NOTHING);
    static const int32_t ids[] = {0, 40000, 16777217, INT32_MAX};
    for (int i = 0; i < 4; i++)
        rig_add(rig, SHAPE_CUBE, placed(VEC3(i % 2 ? 1 : -1, i < 2 ? 1 : -1, 0), ONE),
                (MaterialHandle){0}, ids[i]);

    for (uint32_t flags = 0; flags <= RENDERABLE_SELECTED; flags++) {
        for (uint32_t slot = 0; slot < 4; slot++)
            rig_set_flags(rig, slot, flags);
        rig_draw(rig);
        for (int i = 0; i < 4; i++)
            assert_int_equal(rig_pick(rig, VEC3(i % 2 ? 1 : -1, i < 2 ? 1 : -1, 0)), ids[i]);
        assert_int_equal(rig_pick(rig, ORIGIN), PICK_NOTHING);
    }
    assert_int_equal(renderer_pick(rig->renderer, -1, 32), PICK_NOTHING);
    assert_int_equal(renderer_pick(rig->renderer, 32, RIG_SIZE), PICK_NOTHING);
}

RIG_TEST(ids_stay_exact_while_samples_accumulate)
{
    /* The cube's right edge lies a tenth of a pixel past the centre of pixel 80. */
    rig_add(rig, SHAPE_CUBE, placed(VEC3(0.6F / 32, 0, 0), ONE), blue_material(rig), 3);
    do {
        rig_draw(rig);
        assert_int_equal(renderer_pick(rig->renderer, 80, 64), 3);
        assert_int_equal(renderer_pick(rig->renderer, 81, 64), PICK_NOTHING);
        assert_int_equal(renderer_pick(rig->renderer, 48, 64), PICK_NOTHING);
    } while (renderer_wants_draw(rig->renderer, &rig->frame, rig->size));
    assert_near(bytes_at(rig_screen(rig), VEC2(80, 64)).z, 255 * sqrt(0.6), 15);
}

RIG_TEST(glass_takes_clicks_but_holes_and_unpickable_objects_do_not)
{
    Material glass = unlit_material(ONE);
    glass.alpha_mode = ALPHA_BLEND;
    glass.base_color.w = 0.3F;
    Material hole = glass;
    hole.alpha_mode = ALPHA_MASK;
    rig_add(rig, SHAPE_CUBE, placed(VEC3(-1.2F, 0, 1), ONE), rig_material(rig, glass), 2);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 0, 1), ONE), rig_material(rig, hole), 3);
    uint32_t ghost = rig_add(rig, SHAPE_CUBE, placed(VEC3(1.2F, 0, 1), ONE), blue_material(rig), 4);
    rig_set_flags(rig, ghost, RENDERABLE_UNPICKABLE);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 0, -1), VEC3(4, 1, 1)),
            rig_material(rig, unlit_material(ONE)), 1);
    rig_draw(rig);

    assert_int_equal(rig_pick(rig, VEC3(-1.2F, 0, 0)), 2);
    assert_int_equal(rig_pick(rig, ORIGIN), 1);
    assert_int_equal(rig_pick(rig, VEC3(1.2F, 0, 0)), 1);
    assert_vec3_near(shown_at(rig, VEC3(1.2F, 0, 0)), blue, 0);
}

RIG_TEST(a_rectangle_lists_each_visible_id_once)
{
    for (int i = 0; i < 3; i++)
        rig_add(rig, SHAPE_SPHERE, placed(VEC3(1.2F * (i - 1), 1, 0), ONE), (MaterialHandle){0}, i);
    rig_add(rig, SHAPE_SPHERE, placed(VEC3(0, 1, -2), VEC3(0.5F, 0.5F, 0.5F)), (MaterialHandle){0},
            8);
    rig_add(rig, SHAPE_SPHERE, placed(VEC3(0, -1, 0), ONE), (MaterialHandle){0}, 9);
    rig_set_flags(rig, 1, RENDERABLE_SELECTED);
    rig_draw(rig);

    U32Array ids = {0};
    renderer_pick_rectangle(rig->renderer, -50, -50, 120, 114, &ids);
    assert_int_equal(ids.count, 2);
    assert_int_equal(ids.items[0] + ids.items[1], 1);
    renderer_pick_rectangle(rig->renderer, 0, 64, INT32_MAX, INT32_MAX, &ids);
    renderer_pick_rectangle(rig->renderer, 64, 32, 0, 0, &ids);
    assert_int_equal(ids.count, 3);
    assert_int_equal(ids.items[2], 9);
    array_free(&ids);
}

RIG_TEST(the_rim_is_three_percent_about_the_pivot_and_takes_clicks)
{
    Vec3 pivot = VEC3(100, 50, 0);
    uint32_t slot = add_large_selected_cube(rig, pivot);
    rig_look(rig, VEC3(100, 50, 5), pivot);
    rig->frame.environment.tonemap = TONEMAP_NEUTRAL;
    rig->frame.environment.exposure_stops = -3;

    /* A mirrored object's winding is turned around, in its hull too. */
    for (int sign = 1; sign >= -1; sign -= 2) {
        rig_move(rig, slot, placed(pivot, VEC3(3 * sign, 3, 3)));
        rig_draw(rig);
        for (int side = 0; side < 4; side++) {
            Vec3 out = glms_vec3_scale(vec3_axis(side / 2), side % 2 ? -1 : 1);
            assert_vec3_near(shown_at(rig, vec3_along(pivot, out, 1.51F)), yellow, 0);
            assert_int_equal(rig_pick(rig, vec3_along(pivot, out, 1.535F)), 7);
            assert_int_equal(rig_pick(rig, vec3_along(pivot, out, 1.555F)), PICK_NOTHING);
            assert_true(shown_at(rig, vec3_along(pivot, out, 1.48F)).x == 0);
        }
    }
    rig_settle(rig);
    assert_vec3_near(shown_at(rig, VEC3(101.52F, 50, 0)), yellow, 0);

    rig_set_flags(rig, slot, 0);
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 0);
}

RIG_TEST(a_nearer_object_hides_the_rim)
{
    add_large_selected_cube(rig, ORIGIN);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(1.5F, 0, 2.5F), ONE), blue_material(rig), 8);
    rig_draw(rig);
    Pixels screen = rig_screen(rig);
    for (int step = 0; step < 120; step++)
        assert_vec3_near(bytes_at(screen, rig_project(rig, VEC3(1.03F + step / 128.0F, 0, 0))),
                         blue, 0);
    assert_int_equal(rig_pick(rig, VEC3(1.52F, 0, 0)), 8);
    assert_vec3_near(shown_at(rig, VEC3(1.52F, 1, 0)), yellow, 0);
}

RIG_TEST(a_flat_object_is_outlined_as_wide_as_the_pixel_ratio_says)
{
    rig_set_flags(rig, rig_add(rig, SHAPE_PLANE, MAT4_IDENTITY, blue_material(rig), 1),
                  RENDERABLE_SELECTED);
    rig_look(rig, VEC3(0, 5, 0), ORIGIN);
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 32 * 32 - 28 * 28);
    rig->size.pixel_ratio = 2;
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 32 * 32 - 24 * 24);

    /* Its back is not drawn, and must not turn into a yellow sheet. */
    rig_look(rig, VEC3(0, -5, 0), ORIGIN);
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 0);
}

RIG_TEST(a_far_pivot_a_speck_and_a_view_from_inside_all_look_right)
{
    Geometry cube = shape_built_in(SHAPE_CUBE, &rig->arena);
    Vec3 *positions = arena_copy(&rig->arena, cube.positions, cube.vertex_count * sizeof(Vec3));
    for (uint32_t i = 0; i < cube.vertex_count; i++)
        positions[i].x += 20;
    cube.positions = positions;
    cube.bounds = geometry_find_bounds(&cube);
    Renderable far_pivot = {placed(VEC3(-20, 0, 0), ONE),
                            library_set_geometry(&rig->library, 1, &cube), blue_material(rig), 1,
                            RENDERABLE_SELECTED};
    uint32_t slot = frame_add(&rig->frame, &far_pivot);
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 32 * 32 - 28 * 28);

    frame_remove(&rig->frame, slot);
    slot = rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(0.01F, 0.01F, 0.01F)), blue_material(rig),
                   2);
    rig_set_flags(rig, slot, RENDERABLE_SELECTED);
    rig_draw(rig);
    assert_in_range(count_yellow(rig), 4, 16);

    rig_move(rig, slot, placed(ORIGIN, VEC3(30, 30, 30)));
    rig_draw(rig);
    assert_int_equal(count_yellow(rig), 0);
}

RIG_TEST(a_huge_selection_is_outlined_without_drawing_it_twice)
{
    MaterialHandle material = blue_material(rig);
    for (int i = 0; i < 400; i++) {
        Vec3 position = VEC3((i % 20 - 9.5F) / 5, (floorf(i / 20.0F) - 9.5F) / 5, 0);
        uint32_t slot =
            rig_add(rig, SHAPE_CUBE, placed(position, VEC3(0.1F, 0.1F, 0.1F)), material, i);
        rig_set_flags(rig, slot, RENDERABLE_SELECTED);
    }
    RenderStats stats = rig_draw(rig);
    assert_int_equal(stats.draw_calls, 1);
    assert_int_equal(stats.triangles, 400 * 12);
    assert_true(count_yellow(rig) >= 400 * 8);
}

RIG_TEST(the_overlay_keeps_its_colours_has_no_seams_and_takes_clicks)
{
    rig_add(rig, SHAPE_CUBE, placed(ORIGIN, VEC3(4, 4, 1)), blue_material(rig), 1);
    Overlay *overlay = &rig->frame.overlay;
    const Vec2 corners[] = {VEC2(10.3F, 10), VEC2(50, 12.7F), VEC2(48, 51), VEC2(9, 47)};
    for (int i = 0; i < 2; i++)
        array_push(overlay, (OverlayShape){OVERLAY_TRIANGLE,
                                           {corners[0], corners[2], corners[1 + 2 * i]},
                                           .color = 0xFF000080});
    array_push(overlay,
               (OverlayShape){OVERLAY_LINE, {VEC2(90, 90), VEC2(90, 90)}, 12, 0x123456FF, 55});
    array_push(overlay, (OverlayShape){OVERLAY_LINE, {VEC2(70, 20), VEC2(120, 20)}, 3, 0xFFFFFFFF});
    rig_draw(rig);

    Pixels screen = rig_screen(rig);
    for (int y = 16; y < 44; y++)
        for (int x = 14; x < 45; x++)
            assert_vec3_near(bytes_at(screen, VEC2(x, y)), VEC3(128, 0, 127), 1);
    assert_vec3_near(bytes_at(screen, VEC2(93, 92)), VEC3(0x12, 0x34, 0x56), 0);
    assert_vec3_near(bytes_at(screen, VEC2(95, 95)), blue, 0);
    assert_near(bytes_at(screen, VEC2(100, 20)).x, 255, 0);
    assert_near(bytes_at(screen, VEC2(100, 21)).x, 128, 2);
    assert_int_equal(renderer_pick(rig->renderer, 93, 92), 55);
    assert_int_equal(renderer_pick(rig->renderer, 95, 95), 1);
    assert_int_equal(renderer_pick(rig->renderer, 30, 30), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_pixel_has_its_objects_id_and_the_background_none),
        rig_test(ids_stay_exact_while_samples_accumulate),
        rig_test(glass_takes_clicks_but_holes_and_unpickable_objects_do_not),
        rig_test(a_rectangle_lists_each_visible_id_once),
        rig_test(the_rim_is_three_percent_about_the_pivot_and_takes_clicks),
        rig_test(a_nearer_object_hides_the_rim),
        rig_test(a_flat_object_is_outlined_as_wide_as_the_pixel_ratio_says),
        rig_test(a_far_pivot_a_speck_and_a_view_from_inside_all_look_right),
        rig_test(a_huge_selection_is_outlined_without_drawing_it_twice),
        rig_test(the_overlay_keeps_its_colours_has_no_seams_and_takes_clicks),
    };
    return rig_run(tests);
}
