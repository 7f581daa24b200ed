/* Generated meshes are closed, and have the area and the volume that their formulas give. */
#include "assets/shapes/shapes.h"
#include "assets/shapes/wall.h"
#include "assets/tile_image.h"
#include "native/codecs/codecs.h"
#include "support/solids.h"

enum { ROUNDS = 40 };

static Solid solid_of_shape(const Shape *shape, const Segments *outline)
{
    Arena arena = {0};
    Geometry geometry = shape_build(shape, outline, 0, &arena);
    Solid solid = solid_of_geometry(&geometry);
    if (!outline)
        assert_vec3_near(box_size(geometry.bounds), shape->size, 1e-5 * glms_vec3_max(shape->size));
    arena_free(&arena);
    return solid;
}

static Solid solid_of_kind(Shape shape, ShapeKind kind, double x, double y, double z)
{
    shape.kind = kind;
    shape.size = VEC3(x, y, z);
    return solid_of_shape(&shape, NULL);
}

TEST(flat_sided_shapes_are_exact)
{
    Random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        Shape shape = shape_default(SHAPE_CUBE);
        Vec3 size = random_vec3(&random, 0.05F, 9);
        double x = size.x, y = size.y, z = size.z;
        shape.steps = 1 + (int32_t)random_below(&random, 30);
        double side = y * z * (shape.steps + 1) / (2 * shape.steps);
        assert_solid(solid_of_kind(shape, SHAPE_CUBE, x, y, z), 2 * (x * y + y * z + z * x),
                     x * y * z, 1e-4);
        assert_solid(solid_of_kind(shape, SHAPE_WEDGE, x, y, z), y * z + x * (y + z + hypot(y, z)),
                     x * y * z / 2, 1e-4);
        assert_solid(solid_of_kind(shape, SHAPE_STAIRS, x, y, z), 2 * side + 2 * x * (y + z),
                     x * side, 1e-4);
    }
}

TEST(round_shapes_come_near_their_formulas)
{
    const double pi = GLM_PI, share = 0.01;
    Random random = {2};
    for (int round = 0; round < ROUNDS / 4; round++) {
        Shape shape = shape_default(SHAPE_CUBE);
        shape.segments = 64 + 8 * (int32_t)random_below(&random, 4);
        double r = random_between(&random, 0.1F, 4), h = random_between(&random, 0.1F, 4),
               d = 2 * r;
        double t = r * random_between(&random, 0.05F, 0.45F), bore = r - t;
        shape.thickness = shape.rounding = (float)t;
        double ball = 4 * pi * r * r * r / 3, ring = pi * (r * r - bore * bore), core = d - 2 * t;
        assert_solid(solid_of_kind(shape, SHAPE_SPHERE, d, d, d), 4 * pi * r * r, ball, share);
        assert_solid(solid_of_kind(shape, SHAPE_CYLINDER, d, h, d), pi * d * (r + h),
                     pi * r * r * h, share);
        assert_solid(solid_of_kind(shape, SHAPE_CONE, d, h, d), pi * r * (r + hypot(r, h)),
                     pi * r * r * h / 3, share);
        assert_solid(solid_of_kind(shape, SHAPE_CAPSULE, d, d + h, d), pi * d * (d + h),
                     ball + pi * r * r * h, share);
        assert_solid(solid_of_kind(shape, SHAPE_TORUS, d, 2 * t, d), 4 * pi * pi * bore * t,
                     2 * pi * pi * bore * t * t, share);
        assert_solid(solid_of_kind(shape, SHAPE_TUBE, d, h, d), 2 * ring + 2 * pi * (r + bore) * h,
                     ring * h, share);
        assert_solid(solid_of_kind(shape, SHAPE_ROUNDED_BOX, d, d, d),
                     6 * core * core + 6 * pi * t * core + 4 * pi * t * t,
                     core * core * (core + 6 * t) + pi * t * t * (3 * core + 4 * t / 3), share);
    }
}

TEST(any_numbers_give_a_closed_mesh_of_the_size_asked_for)
{
    Random random = {3};
    for (int round = 0; round < 10 * ROUNDS; round++) {
        Shape shape = shape_default((ShapeKind)random_below(&random, SHAPE_OUTLINE));
        if (shape.kind == SHAPE_PLANE || shape.kind == SHAPE_BACKDROP)
            continue;
        for (int axis = 0; axis < 3; axis++)
            shape.size.raw[axis] = powf(10, random_between(&random, -2, 1.5F));
        shape.segments = 3 + (int32_t)random_below(&random, 20);
        shape.rounding = shape.thickness = powf(10, random_between(&random, -3, 2));
        Solid solid = solid_of_shape(&shape, NULL);
        assert_int_equal(solid.open_edges, 0);
        assert_true(solid.volume > 0);
    }
}

static int winding_at(const Segments *segments, Vec2 point)
{
    int winding = 0;
    for (size_t i = 0; i < segments->count; i++) {
        Vec2 a = glms_vec2_sub(segments->items[i].from, point),
             b = glms_vec2_sub(segments->items[i].to, point);
        if ((a.y > 0) != (b.y > 0) && (a.x * b.y - a.y * b.x > 0) == (b.y > 0))
            winding += b.y > 0 ? 1 : -1;
    }
    return winding;
}

/* Corners on a coarse grid also lie on each other's sides. */
TEST(an_outline_that_crosses_itself_is_filled_wherever_it_goes_round)
{
    enum { CELLS = 150 };
    Random random = {4};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        Vec2 corners[9];
        size_t count = 3 + random_below(&random, 7);
        for (size_t i = 0; i < count; i++)
            corners[i] = round % 2
                             ? VEC2(random_below(&random, 5), random_below(&random, 5))
                             : VEC2(random_between(&random, 0, 4), random_between(&random, 0, 4));
        Segments outline = {0};
        segments_add_loop(&outline, corners, count);
        double area = 0;
        for (int x = 0; x < CELLS; x++)
            for (int y = 0; y < CELLS; y++)
                if (winding_at(&outline, VEC2(4 * (x + 0.37) / CELLS, 4 * (y + 0.61) / CELLS)))
                    area += 16.0 / (CELLS * CELLS);
        Shape shape = shape_default(SHAPE_OUTLINE);
        shape.depth = 1;
        Solid solid = solid_of_shape(&shape, &outline);
        assert_int_equal(solid.open_edges + solid.wrong_normals, 0);
        assert_near(solid.volume, area, 0.15);
        array_free(&outline);
    }
}

/* On a grid of 10 cm, what is left of the wall can be counted cell by cell. */
TEST(a_wall_is_closed_however_its_holes_overlap_each_other_and_its_edges)
{
    enum { COLUMNS = 40, ROWS = 25 };
    Random random = {5};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        bool is_gone[COLUMNS + 2][ROWS + 2] = {0};
        Hole holes[6];
        size_t count = random_below(&random, COUNT_OF(holes) + 1);
        for (size_t i = 0; i < count; i++) {
            int x = (int)random_below(&random, 50) - 10, y = (int)random_below(&random, 30) - 5;
            int right = x + 1 + (int)random_below(&random, 25),
                top = y + 1 + (int)random_below(&random, 30);
            holes[i] = (Hole){VEC2(x / 10.0 - 2, y / 10.0), VEC2(right / 10.0 - 2, top / 10.0)};
            for (int column = MAX(x, 0); column < MIN(right, COLUMNS); column++)
                for (int row = MAX(y, 0); row < MIN(top, ROWS); row++)
                    is_gone[column + 1][row + 1] = true;
        }
        int cells = 0, sides = 0;
        for (int x = 1; x <= COLUMNS; x++) {
            for (int y = 1; y <= ROWS; y++) {
                cells += !is_gone[x][y];
                sides += !is_gone[x][y] *
                         ((x == 1 || is_gone[x - 1][y]) + (x == COLUMNS || is_gone[x + 1][y]) +
                          (y == 1 || is_gone[x][y - 1]) + (y == ROWS || is_gone[x][y + 1]));
            }
        }
        Arena arena = {0};
        Geometry wall = wall_build(&(Wall){4, 2.5F, 0.2F}, &(Mitres){0}, holes, count, &arena);
        assert_solid(solid_of_geometry(&wall), 0.02 * cells + 0.02 * sides, 0.002 * cells, 1e-4);
        arena_free(&arena);
    }
}

TEST(a_shape_is_sized_by_its_numbers_so_its_children_keep_theirs)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Top'}");
    desk_run(desk, "{'op':'add','shape':'sphere','name':'Ball','parent':'Top'}");
    assert_null(
        shape_get(&desk->scene.world, desk_object(desk, "Top"))); /* as old scripts have it */
    desk_run(desk, "{'op':'resize','target':'Top','size':[4,2,3]}");
    assert_string_equal(desk_field(desk, "Top", "transform.scale"), "[1,1,1]");
    assert_solid(solid_of(desk, "Top"), 52, 24, 1e-5);
    assert_vec3_near(desk_size(desk, "Ball", ""), VEC3(1, 1, 1), 1e-6);

    assert_refused(desk, "0 m is not", "{'op':'resize','target':'Top','size':[0,2,3]}");
    assert_refused(desk, "-1 m is not", "{'op':'resize','target':'Top','size':[-1,2,3]}");
    assert_refused(desk, "size", "{'op':'set','target':'Top','field':'shape.size.x','value':0}");
    assert_refused(desk, "segments",
                   "{'op':'set','target':'Top','field':'shape.segments','value':2}");
    desk_run(desk, "{'op':'undo'}");
    assert_solid(solid_of(desk, "Top"), 6, 1, 1e-5);
    desk_free(desk);
}

TEST(an_instance_may_override_one_number_and_follow_its_prefab_in_the_rest)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'stairs','name':'A','size':[1,1,1]}");
    const char *prefab = desk_run(desk, "{'op':'prefab.create','target':'A'}")->string;
    desk_run(desk, "{'op':'prefab.place','prefab':'%s','name':'B'}", prefab);
    desk_run(desk, "{'op':'set','target':'B','field':'shape.steps','value':2}");
    desk_run(desk, "{'op':'resize','target':'A','size':[4,null,null]}");
    desk_run(desk, "{'op':'prefab.apply','target':'A'}");
    Desk *reopened = desk_reopen(desk);
    assert_solid(solid_of(reopened, "B"), 1.5 + 16, 3, 1e-5);
    desk_free(reopened);
    desk_free(desk);
}

TEST(the_built_in_tile_is_exported_as_it_is_drawn)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'material.create','preset':'tiles'}");
    assert_string_equal(desk_field(desk, "Tiles", "material.base_color_map.image"),
                        "'0000000000000200'");
    const ImageAsset *image = library_image(
        &desk->scene.library, library_image_handle(&desk->scene.library, TILE_IMAGE_ID));
    Pixels decoded = {0};
    Error error;
    assert_true(native_decode_image_here(image->encoded, &decoded, &error));
    assert_int_equal(decoded.width * decoded.height, image->pixels.width * image->pixels.height);
    assert_memory_equal(decoded.data, image->pixels.data,
                        (size_t)4 * decoded.width * decoded.height);
    memory_free(decoded.data);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_sided_shapes_are_exact),
        cmocka_unit_test(round_shapes_come_near_their_formulas),
        cmocka_unit_test(any_numbers_give_a_closed_mesh_of_the_size_asked_for),
        cmocka_unit_test(an_outline_that_crosses_itself_is_filled_wherever_it_goes_round),
        cmocka_unit_test(a_wall_is_closed_however_its_holes_overlap_each_other_and_its_edges),
        cmocka_unit_test(a_shape_is_sized_by_its_numbers_so_its_children_keep_theirs),
        cmocka_unit_test(an_instance_may_override_one_number_and_follow_its_prefab_in_the_rest),
        cmocka_unit_test(the_built_in_tile_is_exported_as_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
