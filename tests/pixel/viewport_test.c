/* When the viewport draws, what that costs, and its grid. */
#include "support/render_rig.h"

static bool wants_draw(const RenderRig *rig)
{
    return renderer_wants_draw(rig->renderer, &rig->frame, rig->size);
}

/* Also that it wants nothing more once it has drawn. */
static void assert_redraws(RenderRig *rig)
{
    assert_true(wants_draw(rig));
    assert_true(rig_draw(rig).has_drawn_scene);
    rig_settle(rig);
}

static void replace_renderer(RenderRig *rig)
{
    Error error;
    renderer_destroy(rig->renderer);
    rig->renderer = renderer_create(&error);
    assert_non_null(rig->renderer);
}

RIG_TEST(an_idle_viewport_draws_nothing_and_every_change_wakes_it)
{
    Frame *frame = &rig->frame;
    rig->size = (RenderSize){32, 32, 1};
    uint32_t slot =
        rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, rig_material(rig, material_defaults), 1);
    assert_redraws(rig);
    rig_move(rig, slot, placed(ONE, ONE));
    assert_redraws(rig);
    rig_look(rig, VEC3(1, 1, 5), ORIGIN);
    assert_redraws(rig);
    frame->environment.sky = SKY_STUDIO;
    assert_redraws(rig);
    array_push(&frame->lights, (PlacedLight){light_defaults, VEC3(0, 3, 0)});
    assert_redraws(rig);
    frame->lights.items[0].light.intensity = 3;
    assert_redraws(rig);
    library_set_material(&rig->library, rig->last_id, &material_defaults);
    assert_redraws(rig);
    frame->shows_grid = true;
    assert_redraws(rig);
    frame->view_mode = VIEW_IDS;
    assert_redraws(rig);
    rig->size.width = 40;
    assert_redraws(rig);

    array_push(&frame->overlay, (OverlayShape){OVERLAY_LINE, .width = 9, .color = 0xFFFFFFFF});
    assert_true(wants_draw(rig));
    assert_false(rig_draw(rig).has_drawn_scene);
    assert_false(wants_draw(rig));

    rig->size.height = 0;
    assert_false(wants_draw(rig));
    assert_false(rig_draw(rig).has_drawn_scene);
}

RIG_TEST(edges_are_smooth_at_once_and_true_to_their_coverage_at_rest)
{
    Pose pose = {ORIGIN, glms_quatv(0.2F, vec3_axis(2)), VEC3(2, 2, 1)};
    rig_add(rig, SHAPE_CUBE, pose_matrix(pose), rig_material(rig, unlit_material(ONE)), 1);
    for (int is_at_rest = 0; is_at_rest < 2; is_at_rest++) {
        is_at_rest ? rig_settle(rig) : rig_draw(rig);
        Pixels screen = rig_screen(rig);
        int partial_count = 0;
        double area = 0;
        for (int y = 0; y < RIG_SIZE; y++) {
            for (int x = 0; x < RIG_SIZE; x++) {
                float value = linear_at(screen, VEC2(x, y)).x;
                partial_count += value > 0.02F && value < 0.9F;
                area += value;
            }
        }
        assert_in_range(partial_count, 130, 520);
        assert_near(area, 64 * 64, is_at_rest ? 20 : 90);
    }
}

RIG_TEST(instances_share_a_call_and_what_is_out_of_view_costs_nothing)
{
    rig->frame.camera.lens.projection = PROJECTION_PERSPECTIVE;
    MaterialHandle materials[] = {{0}, rig_material(rig, material_defaults)};
    for (int i = 0; i < 5000; i++) {
        Vec3 position = VEC3(i < 3000 ? i / 3000.0F : 100 + i, 0, 0);
        rig_add(rig, SHAPE_CUBE, placed(position, VEC3(0.001F, 0.1F, 0.1F)), materials[i % 2], i);
    }
    rig_move(rig, 4999, placed(VEC3(-1, 0, 0), ONE));
    RenderStats stats = rig_draw(rig);
    assert_int_equal(stats.draw_calls, 2);
    assert_int_equal(stats.triangles, 3001 * 12);
    assert_int_equal(rig_pick(rig, VEC3(-1, 0, 0)), 4999);
}

static void edit_at_random(RenderRig *rig, Random *random, GeometryHandle changing)
{
    Frame *frame = &rig->frame;
    Pose pose = {random_vec3(random, -2.5F, 2.5F), random_rotation(random),
                 random_vec3(random, -0.4F, 0.4F)};
    Renderable renderable = {pose_matrix(pose),
                             random_below(random, 3) ? rig_shape(rig, SHAPE_CUBE) : changing,
                             {random_below(random, rig->library.materials.count)},
                             (int32_t)random_below(random, 99999),
                             random_below(random, 8) == 0};
    uint32_t slot = random_below(random, frame->renderables.count + 1);
    if (slot == frame->renderables.count || !frame->renderables.items[slot].geometry.index ||
        random_below(random, 2))
        frame_add(frame, &renderable);
    else if (random_below(random, 2))
        frame_set(frame, slot, &renderable);
    else
        frame_remove(frame, slot);
}

RIG_TEST(following_edits_gives_the_same_picture_as_starting_afresh)
{
    Random random = {11};
    array_push(&rig->frame.lights, (PlacedLight){light_defaults, VEC3(0, 1, 3)});
    for (int i = 0; i < 3; i++)
        rig_material(rig, matte_material(vec3_axis(i)));

    GeometryHandle changing = {0};
    for (int round = 0; round < 4; round++) {
        for (int step = 0; step < 6; step++) {
            Geometry shape = shape_built_in(step % 2 ? SHAPE_PLANE : SHAPE_CUBE, &rig->arena);
            if (step % 3 == 0)
                changing = library_set_geometry(&rig->library, 1, &shape);
            if (step == 2 && round % 2)
                library_clear_geometry(&rig->library, changing);
            for (int count = step == 0 ? 400 : 3; count > 0; count--)
                edit_at_random(rig, &random, changing);

            /* Once, the list of changes is dropped before the renderer has seen it. */
            if (step == 4 && round == 2)
                frame_forget_changes(&rig->frame);
            else
                rig_draw(rig);
        }
        Pixels followed = rig_screen(rig);
        replace_renderer(rig);
        rig_draw(rig);
        assert_int_equal(pixels_difference(followed, rig_screen(rig)), 0);
    }
}

RIG_TEST(a_renderer_can_be_abandoned_and_another_takes_over)
{
    rig->frame.environment = environment_defaults;
    rig_add(rig, SHAPE_TORUS, MAT4_IDENTITY, (MaterialHandle){0}, 1);
    rig_settle(rig);
    Pixels before = rig_screen(rig);
    renderer_abandon(rig->renderer);
    rig->renderer = NULL;
    replace_renderer(rig);
    rig_settle(rig);
    assert_int_equal(pixels_difference(before, rig_screen(rig)), 0);
}

RIG_TEST(a_matrix_that_is_not_finite_draws_nothing_and_harms_nothing)
{
    MaterialHandle white = rig_material(rig, unlit_material(ONE));
    rig_add(rig, SHAPE_CUBE, placed(VEC3(NAN, 0, 0), ONE), white, 1);
    rig_add(rig, SHAPE_CUBE, placed(ORIGIN, VEC3(1, INFINITY, 1)), white, 2);
    rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, white, 3);
    array_push(&rig->frame.lights, (PlacedLight){light_defaults, VEC3(NAN, 0, 0)});
    assert_int_equal(rig_settle(rig).triangles, 12);
    assert_int_equal(rig_pick(rig, ORIGIN), 3);
}

static int count_lines_in_row(Pixels screen, int y)
{
    int count = 0;
    for (uint32_t x = 1; x < screen.width; x++)
        count += bytes_at(screen, VEC2(x, y)).z > 6 && bytes_at(screen, VEC2(x - 1, y)).z <= 6;
    return count;
}

RIG_TEST(the_grid_looks_the_same_around_a_millimetre_and_ten_kilometres)
{
    rig->frame.shows_grid = true;
    rig->size = (RenderSize){256, 256, 1};
    Pixels first = {0};
    for (int power = -3; power <= 4; power += 7) {
        float size = powf(10, power);
        rig->frame.camera.lens = lens_defaults;
        rig->frame.camera.lens.near_clip = size / 100;
        rig->frame.camera.lens.far_clip = size * 100;
        rig_look(rig, VEC3(size, size, 2 * size), ORIGIN);
        rig_draw(rig);
        first = first.data ? first : rig_screen(rig);
    }
    assert_in_range(count_lines_in_row(first, 200), 2, 40);
    assert_in_range(pixels_difference(first, rig_screen(rig)), 0, 16);
    assert_int_equal(renderer_pick(rig->renderer, 128, 128), PICK_NOTHING);
}

RIG_TEST(side_views_get_a_grid_behind_the_scene_with_coloured_axes)
{
    rig->frame.shows_grid = true;
    rig_add(rig, SHAPE_CUBE, placed(VEC3(-1, 1, -1), ONE),
            rig_material(rig, unlit_material(ORIGIN)), 1);
    for (int axis = 0; axis <= 2; axis += 2) {
        rig_look(rig, glms_vec3_scale(vec3_axis(2 - axis), 5), ORIGIN);
        rig_draw(rig);
        Pixels screen = rig_screen(rig);
        Vec3 across = bytes_at(screen, VEC2(110, 64));
        Vec3 up = bytes_at(screen, VEC2(64, 110));
        assert_true(across.raw[axis] > 1.5F * across.y && up.y > 1.5F * up.x);
        assert_int_equal(count_lines_in_row(screen, 110), 4);
        assert_vec3_near(bytes_at(screen, rig_project(rig, VEC3(-1, 1, -1))), ORIGIN, 0);
    }
}

RIG_TEST(a_floor_at_height_zero_hides_the_grid_without_fighting_it)
{
    rig->frame.shows_grid = true;
    rig->frame.camera.lens = lens_defaults;
    Material black = unlit_material(ORIGIN);
    uint32_t floor =
        rig_add(rig, SHAPE_PLANE, placed(ORIGIN, VEC3(200, 1, 200)), rig_material(rig, black), 1);
    rig_look(rig, VEC3(3, 4, 5), ORIGIN);
    rig_draw(rig);
    assert_int_equal(pixels_difference(rig_screen(rig), rig_picture(rig, 1)), 0);

    rig_move(rig, floor, placed(VEC3(0, -0.2F, 0), VEC3(200, 1, 200)));
    rig_draw(rig);
    assert_true(pixels_difference(rig_screen(rig), rig_picture(rig, 1)) > 50);
}

RIG_TEST(a_traced_picture_shows_under_the_outline_without_drawing_the_scene_again)
{
    uint32_t slot =
        rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, rig_material(rig, material_defaults), 7);
    rig_set_flags(rig, slot, RENDERABLE_SELECTED);
    uint8_t top_and_bottom[] = {200, 0, 0, 255, 0, 0, 200, 255};
    rig->frame.view_mode = VIEW_TRACED;
    rig->frame.traced = (Pixels){top_and_bottom, PIXELS_RGBA8, 1, 2};
    rig_settle(rig);
    assert_vec3_near(bytes_at(rig_screen(rig), VEC2(9, 2)), VEC3(200, 0, 0), 0);
    Vec2 rim = rig_project(rig, VEC3(0.48F, 0, 0));
    assert_vec3_near(bytes_at(rig_screen(rig), rim), VEC3(255, 230, 0), 40);
    assert_int_equal(rig_pick(rig, ORIGIN), 7);

    top_and_bottom[0] = 90;
    rig->frame.traced_revision++;
    assert_true(wants_draw(rig));
    assert_false(rig_draw(rig).has_drawn_scene);
    assert_vec3_near(bytes_at(rig_screen(rig), VEC2(9, 2)), VEC3(90, 0, 0), 0);
}

RIG_TEST(the_skys_shadows_come_at_rest_and_outlast_an_orbit)
{
    MaterialHandle grey = rig_material(rig, matte_material(VEC3(0.5F, 0.5F, 0.5F)));
    rig_add(rig, SHAPE_PLANE, placed(ORIGIN, VEC3(9, 1, 9)), grey, 1);
    uint32_t roof = rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 6, 0), VEC3(30, 2, 30)), grey, 2);
    rig->frame.environment.sky = SKY_STUDIO;
    rig->frame.environment.quality = QUALITY_REFINED;
    rig_look(rig, VEC3(0, 2, 2), ORIGIN);
    Vec2 middle = rig_project(rig, ORIGIN);
    rig_draw(rig);
    float open = linear_at(rig_screen(rig), middle).y;
    rig_settle(rig);
    assert_true(linear_at(rig_screen(rig), middle).y < open / 2);
    rig_look(rig, VEC3(1, 2, 2), ORIGIN);
    rig_draw(rig);
    assert_true(linear_at(rig_screen(rig), middle).y < open / 2);
    frame_remove(&rig->frame, roof);
    rig_settle(rig);
    assert_near(linear_at(rig_screen(rig), middle).y, open, 0.06);
}

RIG_TEST(a_crease_is_occluded_in_the_very_first_frame)
{
    MaterialHandle grey = rig_material(rig, matte_material(VEC3(0.5F, 0.5F, 0.5F)));
    rig_add(rig, SHAPE_PLANE, placed(ORIGIN, VEC3(9, 1, 9)), grey, 1);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 0, -1), VEC3(9, 2, 2)), grey, 2);
    rig->frame.environment.sky = SKY_STUDIO;
    rig->frame.environment.quality = QUALITY_REFINED;
    rig_look(rig, VEC3(0, 3, 3), ORIGIN);
    rig_draw(rig);
    Pixels screen = rig_screen(rig);
    assert_true(linear_at(screen, rig_project(rig, VEC3(0, 0, 0.1F))).y <
                0.9F * linear_at(screen, rig_project(rig, VEC3(0, 0, 1.5F))).y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(an_idle_viewport_draws_nothing_and_every_change_wakes_it),
        rig_test(edges_are_smooth_at_once_and_true_to_their_coverage_at_rest),
        rig_test(instances_share_a_call_and_what_is_out_of_view_costs_nothing),
        rig_test(following_edits_gives_the_same_picture_as_starting_afresh),
        rig_test(a_renderer_can_be_abandoned_and_another_takes_over),
        rig_test(a_matrix_that_is_not_finite_draws_nothing_and_harms_nothing),
        rig_test(the_grid_looks_the_same_around_a_millimetre_and_ten_kilometres),
        rig_test(side_views_get_a_grid_behind_the_scene_with_coloured_axes),
        rig_test(a_floor_at_height_zero_hides_the_grid_without_fighting_it),
        rig_test(a_traced_picture_shows_under_the_outline_without_drawing_the_scene_again),
        rig_test(the_skys_shadows_come_at_rest_and_outlast_an_orbit),
        rig_test(a_crease_is_occluded_in_the_very_first_frame),
    };
    return rig_run(tests);
}
