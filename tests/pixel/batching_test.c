/* The renderer's short cuts draw what the plain way does. */
#include "support/render_rig.h"

enum { COLUMNS = 18, CUBE_COUNT = 300 /* four bundles and part of a fifth */ };

static Vec3 spot(int i)
{
    int row = i / COLUMNS;
    return VEC3(0.2F * (float)(i % COLUMNS) - 1.7F, 0.2F * (float)row - 1.7F, 0);
}

RIG_TEST(bundled_instances_look_and_pick_like_single_ones)
{
    Material red = matte_material(VEC3(1, 0.2F, 0.1F));
    MaterialHandle shared = rig_material(rig, red);
    rig_add(rig, SHAPE_CONE, placed(VEC3(0, 1.8F, 0), VEC3(0.2F, 0.2F, 0.2F)), shared, 9999);
    rig_draw(rig); /* so that the bundle does not start its page */
    for (int i = 0; i < CUBE_COUNT; i++)
        rig_add(rig, SHAPE_CUBE, placed(spot(i), VEC3(0.125F, 0.125F, 0.125F)), shared, i);
    RenderStats bundled = rig_settle(rig);
    Pixels picture = rig_screen(rig);
    assert_int_equal(bundled.draw_calls, 2);
    for (int i = 0; i < CUBE_COUNT; i++)
        assert_int_equal(rig_pick(rig, spot(i)), i);

    /* With two materials, each batch is too small for a bundle. */
    MaterialHandle twin = rig_material(rig, red);
    for (uint32_t slot = 1; slot <= CUBE_COUNT; slot += 2) {
        Renderable renderable = rig->frame.renderables.items[slot];
        renderable.material = twin;
        frame_set(&rig->frame, slot, &renderable);
    }
    RenderStats plain = rig_settle(rig);
    assert_int_equal(plain.triangles, bundled.triangles);
    assert_int_equal(pixels_difference(rig_screen(rig), picture), 0);
}

/* A square of 2 m, as a fine grid. */
static Geometry fine_square(Arena *arena)
{
    enum { SIDE = 400 };
    Vec3 *positions = ARENA_NEW(arena, Vec3, (size_t)SIDE * SIDE);
    uint32_t *indices = ARENA_NEW(arena, uint32_t, (size_t)6 * SIDE * SIDE);
    Geometry square = {.positions = positions,
                       .indices = indices,
                       .vertex_count = SIDE * SIDE,
                       .topology = TOPOLOGY_TRIANGLES};
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t row = i / SIDE;
        positions[i] = VEC3(2.0F * (i % SIDE) / (SIDE - 1) - 1, 2.0F * row / (SIDE - 1) - 1, 0);
        const uint32_t corners[] = {i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE};
        for (size_t k = 0; k < 6 && i % SIDE < SIDE - 1 && row < SIDE - 1; k++)
            indices[square.index_count++] = corners[k];
    }
    square.bounds = geometry_find_bounds(&square);
    return square;
}

RIG_TEST(a_mesh_that_was_partly_uploaded_ahead_is_drawn_whole)
{
    Geometry square = fine_square(&rig->arena);
    GeometryHandle handle = library_set_geometry(&rig->library, 0xABC, &square);
    frame_add(&rig->frame, &(Renderable){MAT4_IDENTITY, handle, .id = 5});
    assert_true(renderer_work_ahead(rig->renderer, &rig->frame));
    rig_draw(rig);
    assert_false(renderer_work_ahead(rig->renderer, &rig->frame));
    for (int y = 0; y < RIG_SIZE; y++)
        assert_int_equal(renderer_pick(rig->renderer, RIG_SIZE / 2, y),
                         y >= RIG_SIZE / 4 && y < RIG_SIZE * 3 / 4 ? 5 : PICK_NOTHING);
}

RIG_TEST(warming_up_happens_once_and_shows_nothing)
{
    rig_settle(rig);
    Pixels empty = rig_screen(rig);
    assert_true(renderer_work_ahead(rig->renderer, &rig->frame)); /* the shapes */
    assert_true(renderer_work_ahead(rig->renderer, &rig->frame));
    assert_false(renderer_work_ahead(rig->renderer, &rig->frame));
    rig_draw(rig);
    assert_int_equal(pixels_difference(rig_screen(rig), empty), 0);
    assert_int_equal(rig_pick(rig, VEC3(0, 0, 0)), PICK_NOTHING);
}

RIG_TEST(only_assets_that_are_shown_cause_a_redraw)
{
    Material paint = material_defaults;
    paint.maps[MAP_BASE_COLOR].image = 0xDEF;
    MaterialHandle shown = library_set_material(&rig->library, 0xABC, &paint);
    rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, shown, 1);
    rig_settle(rig);
    library_set_material(&rig->library, 0xBCD, &paint);
    assert_false(renderer_wants_draw(rig->renderer, &rig->frame, rig->size));

    library_set_material(&rig->library, 0xABC, &paint);
    assert_true(renderer_wants_draw(rig->renderer, &rig->frame, rig->size));
    rig_settle(rig);
    library_set_image(&rig->library, 0xDEF, "arrived", (EncodedImage){0});
    assert_true(renderer_wants_draw(rig->renderer, &rig->frame, rig->size));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(bundled_instances_look_and_pick_like_single_ones),
        rig_test(a_mesh_that_was_partly_uploaded_ahead_is_drawn_whole),
        rig_test(warming_up_happens_once_and_shows_nothing),
        rig_test(only_assets_that_are_shown_cause_a_redraw),
    };
    return rig_run(tests);
}
