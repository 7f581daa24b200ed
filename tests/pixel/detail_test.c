/* Levels of detail, from the simplifier to the screen. */
#include "formats/optimise/simplify.h"
#include "native/codecs/codecs.h"
#include "render/renderer_state.h"
#include "support/render_rig.h"
#include "workspace/detail_levels.h"

enum { SEGMENTS = 128, TRIANGLES = 2 * SEGMENTS * SEGMENTS };

/* A square metre of hills, as a model's mesh. */
static GeometryHandle add_hills(RenderRig *rig)
{
    enum { SIDE = SEGMENTS + 1 };
    Vec3 *positions = ARENA_NEW(&rig->arena, Vec3, SIDE * SIDE);
    Vec3 *normals = ARENA_NEW(&rig->arena, Vec3, SIDE * SIDE);
    uint32_t *indices = ARENA_NEW(&rig->arena, uint32_t, 3 * TRIANGLES), *next = indices;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float x = (float)column / SEGMENTS - 0.5F, y = (float)row / SEGMENTS - 0.5F;
        positions[i] = VEC3(x, y, 0.1F * (sinf(6 * x) + sinf(6 * y)));
        normals[i] = glms_vec3_normalize(VEC3(-0.6F * cosf(6 * x), -0.6F * cosf(6 * y), 1));
        const uint32_t corners[] = {i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE};
        for (size_t k = 0; column < SEGMENTS && row < SEGMENTS && k < 6; k++)
            *next++ = corners[k];
    }
    Geometry hills = {TOPOLOGY_TRIANGLES, SIDE * SIDE, 3 * TRIANGLES, indices, positions, normals};
    hills.bounds = geometry_find_bounds(&hills);
    MeshPart part = {library_set_geometry(&rig->library, 77, &hills)};
    library_set_mesh(&rig->library,
                     &(Mesh){78, 79, "Hills", arena_copy(&rig->arena, &part, sizeof part), 1});
    return part.geometry;
}

/* Gives how many requests that took. */
static int make_levels(DetailLevels *levels, Library *library)
{
    Tasks tasks = {0};
    for (int count = 0;; count++) {
        detail_levels_ask(levels, library, &tasks);
        Request *request = tasks_next_request(&tasks);
        if (!request)
            return count;
        Buffer indices = {0};
        simplify_to_levels(request->model, native_codecs.encoders, &indices);
        tasks_answer(&tasks, request, &(Answer){.bytes = buffer_bytes(&indices)});
        buffer_free(&indices);
    }
}

RIG_TEST(what_is_small_is_drawn_coarsely_while_it_moves_and_looks_the_same)
{
    GeometryHandle hills = add_hills(rig);
    frame_add(&rig->frame,
              &(Renderable){placed(VEC3(-1, 0, 0), VEC3(1.9F, 1.9F, 1.9F)), hills, .id = 1});
    frame_add(&rig->frame,
              &(Renderable){placed(VEC3(1, 0, 0), VEC3(0.9F, 0.9F, 0.9F)), hills, .id = 2});
    assert_int_equal(rig_draw(rig).triangles, 2 * TRIANGLES);
    Pixels whole = rig_screen(rig);

    DetailLevels levels = {0};
    assert_int_equal(make_levels(&levels, &rig->library), 0);
    levels.are_wanted = true;
    assert_int_equal(make_levels(&levels, &rig->library), 1);
    rig->renderer->resources.gpu.is_software = false;
    rig_set_flags(rig, 0, 0);
    RenderStats moving = rig_draw(rig);
    assert_in_range(moving.triangles, 500, TRIANGLES / 8);
    assert_in_range(pixels_difference(whole, rig_screen(rig)), 0, 12);
    assert_int_equal(rig_pick(rig, VEC3(1, 0, 0)), 2);
    assert_int_equal(rig_settle(rig).triangles, 2 * TRIANGLES);

    rig_move(rig, 0, placed(ORIGIN, VEC3(40, 40, 1)));
    assert_in_range(rig_draw(rig).triangles, TRIANGLES + 64, TRIANGLES + 2000);

    GeometryHandle coarser = rig->library.geometries.items[hills.index].coarser;
    library_clear_geometry(&rig->library, hills);
    assert_int_equal(make_levels(&levels, &rig->library), 0);
    assert_int_equal(library_geometry(&rig->library, coarser)->index_count, 0);
    assert_int_equal(rig_draw(rig).triangles, 0);
    detail_levels_free(&levels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(what_is_small_is_drawn_coarsely_while_it_moves_and_looks_the_same),
    };
    return rig_run(tests);
}
