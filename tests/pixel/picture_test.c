/* Pictures that are drawn apart from the viewport: in steps, in tiles, or not at all. */
#include "render/renderer_state.h"
#include "support/render_rig.h"

RIG_TEST(a_picture_of_another_frame_leaves_the_viewport_alone)
{
    rig->frame.environment = environment_defaults;
    array_push(&rig->frame.lights, (PlacedLight){light_defaults, VEC3(1, 2, 2)});
    rig_set_flags(rig, rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, (MaterialHandle){0}, 4),
                  RENDERABLE_SELECTED);
    rig_settle(rig);
    Pixels before = rig_screen(rig);

    Frame swatch;
    frame_init(&swatch, &rig->library);
    frame_add(&swatch, &(Renderable){MAT4_IDENTITY, rig_shape(rig, SHAPE_SPHERE)});
    array_push(&swatch.lights, (PlacedLight){light_defaults, VEC3(-1, 2, 2)});

    /* It comes between two samples of the same view. */
    rig_set_flags(rig, 0, RENDERABLE_SELECTED);
    rig_draw(rig);
    Pixels picture;
    Error error;
    assert_true(renderer_picture(rig->renderer, &swatch, 48, 32, 4, &picture, &error));
    assert_true(bytes_at(picture, VEC2(24, 16)).x > 150);
    assert_int_equal(rig_settle(rig).shadow_views_drawn, 0);
    assert_int_equal(pixels_difference(before, rig_screen(rig)), 0);
    assert_int_equal(rig_pick(rig, ORIGIN), 4);
    memory_free(picture.data);
    frame_free(&swatch);
}

RIG_TEST(a_picture_drawn_in_steps_is_the_same_and_can_be_cut_short)
{
    rig_add(rig, SHAPE_SPHERE, MAT4_IDENTITY, (MaterialHandle){0}, 1);
    array_push(&rig->frame.lights, (PlacedLight){light_defaults, VEC3(-1, 2, 2)});
    Pixels whole = rig_picture(rig, 4);
    PictureDesc desc = {RIG_SIZE, RIG_SIZE, 4, PIXELS_RGBA8};
    Pixels picture;
    Error error;

    /* Between the steps, the viewport looks elsewhere. */
    Camera camera = rig->frame.camera;
    assert_true(renderer_picture_begin(rig->renderer, desc, &error));
    for (int i = 0; renderer_picture_step(rig->renderer, &rig->frame) < 1; i++) {
        rig_look(rig, VEC3(5, i, 1), ORIGIN);
        rig_draw(rig);
        rig->frame.camera = camera;
    }
    assert_true(renderer_picture_end(rig->renderer, &picture, &error));
    assert_int_equal(pixels_difference(whole, picture), 0);
    memory_free(picture.data);

    assert_true(renderer_picture_begin(rig->renderer, desc, &error));
    assert_true(renderer_picture_step(rig->renderer, &rig->frame) < 1);
    assert_true(renderer_picture_end(rig->renderer, &picture, &error));
    Vec2 middle = rig_project(rig, ORIGIN);
    assert_vec3_near(bytes_at(picture, middle), bytes_at(whole, middle), 3);
    assert_true(pixels_difference(whole, picture) > 0);
    memory_free(picture.data);
}

RIG_TEST(a_picture_past_the_gl_limit_is_tiled_without_seams)
{
    /* A ramp from one end to the other, in which a misplaced tile would be a step. */
    enum { LENGTH = 20001 };
    rig->frame.view_mode = VIEW_UVS;
    uint32_t slot = rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, (MaterialHandle){0}, 1);
    for (int axis = 0; axis < 2; axis++) {
        rig->size = axis ? (RenderSize){3, LENGTH, 1} : (RenderSize){LENGTH, 3, 1};
        rig->frame.camera.lens.height = rig->size.height;
        rig_move(rig, slot, placed(ORIGIN, VEC3(rig->size.width, rig->size.height, 1)));
        Pixels picture = rig_picture(rig, 1);
        for (int i = 0; i < LENGTH; i++) {
            Vec3 color = bytes_at(picture, axis ? VEC2(1, i) : VEC2(i, 1));
            assert_near(color.raw[axis] / color.z, 4.0 * (i + 0.5) / LENGTH, 0.04);
        }
    }
}

RIG_TEST(an_impossible_size_is_refused)
{
    static const int sizes[][2] = {{0, 10}, {10, -1}, {65536, 1}, {20000, 20000}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Pixels picture = {0};
        Error error;
        assert_false(renderer_picture(rig->renderer, &rig->frame, sizes[i][0], sizes[i][1], 1,
                                      &picture, &error));
        assert_contains(error.message, "cannot draw");
        assert_null(picture.data);
    }
}

RIG_TEST(a_mesh_past_the_limit_of_one_draw_is_drawn_in_several)
{
    rig->frame.environment = environment_defaults;
    rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(3, 3, 3)), (MaterialHandle){0}, 4);
    Pixels whole = rig_picture(rig, 1);
    uint32_t calls = rig_draw(rig).draw_calls;
    rig->renderer->resources.gpu.max_draw_indices = 600;
    assert_int_equal(pixels_difference(whole, rig_picture(rig, 1)), 0);
    rig_move(rig, 0, MAT4_IDENTITY);
    assert_true(rig_draw(rig).draw_calls > calls + 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_picture_of_another_frame_leaves_the_viewport_alone),
        rig_test(a_picture_drawn_in_steps_is_the_same_and_can_be_cut_short),
        rig_test(a_picture_past_the_gl_limit_is_tiled_without_seams),
        rig_test(a_mesh_past_the_limit_of_one_draw_is_drawn_in_several),
        rig_test(an_impossible_size_is_refused),
    };
    return rig_run(tests);
}
