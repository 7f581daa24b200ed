/* Polygons to triangles, judged by the area that they cover. */
#include "support/test.h"

#include "formats/triangulate.h"

/* Triangles that overlap or stray outside would add up to more than the polygon's own area. */
static void assert_covered_exactly(const Vec3 *corners, uint32_t count)
{
    uint32_t *indices = NEW(uint32_t, 3 * (count - 2));
    polygon_triangulate(corners, count, indices);
    Vec3 normal = vec3_normalize_or(polygon_area_normal(corners, count), VEC3(0, 0, 1));
    double signed_area = 0;
    double area = 0;
    for (const uint32_t *t = indices; t < indices + 3 * (count - 2); t += 3) {
        assert_true(t[0] < count && t[1] < count && t[2] < count);
        Vec3 triangle[] = {corners[t[0]], corners[t[1]], corners[t[2]]};
        float part = glms_vec3_dot(polygon_area_normal(triangle, 3), normal);
        signed_area += part;
        area += fabsf(part);
    }
    assert_true(area > 0);
    assert_near(signed_area / area, 1, 1e-5);
    memory_free(indices);
}

static Vec3 polar(float turns, float radius)
{
    return VEC3(radius * cosf(2 * GLM_PIf * turns), radius * sinf(2 * GLM_PIf * turns), 0);
}

TEST(random_stars_in_any_plane)
{
    Random random = {3};
    for (int round = 0; round < 500; round++) {
        Vec3 corners[40];
        uint32_t count = 4 + random_below(&random, COUNT_OF(corners) - 4);
        Quat rotation = random_rotation(&random);
        for (uint32_t i = 0; i < count; i++)
            corners[i] = glms_quat_rotatev(
                rotation, polar((float)i / (float)count, random_between(&random, 0.1F, 1)));
        assert_covered_exactly(corners, count);
    }
}

static void assert_covered_from_every_start(const float (*points)[2], uint32_t count)
{
    Vec3 corners[16];
    for (uint32_t start = 0; start < count; start++) {
        for (int step = -1; step <= 1; step += 2) {
            for (uint32_t i = 0; i < count; i++) {
                const float *point = points[(start + (step > 0 ? i : count - i)) % count];
                corners[i] = VEC3(point[0], 5, point[1]);
            }
            assert_covered_exactly(corners, count);
        }
    }
}

TEST(a_hole_reached_by_a_bridge)
{
    static const float points[][2] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0},
                                      {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    assert_covered_from_every_start(points, COUNT_OF(points));
}

TEST(corners_along_edges_and_doubled)
{
    static const float points[][2] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {2, 2},
                                      {2, 1}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}};
    assert_covered_from_every_start(points, COUNT_OF(points));
}

TEST(large_awkward_shapes)
{
    enum { COUNT = 20000 };
    Vec3 *corners = NEW(Vec3, COUNT);
    for (int i = 0; i < COUNT / 2; i++) { /* a spiral, which has ears only at its two ends */
        float turns = (float)i / 200;
        corners[i] = polar(turns, 1.5F + turns);
        corners[COUNT - 1 - i] = polar(turns, 1 + turns);
    }
    assert_covered_exactly(corners, COUNT);

    for (int i = 0; i < COUNT - 2; i++) /* a comb */
        corners[i] = VEC3(i, i % 2 ? 1 : 100, 0);
    corners[COUNT - 2] = VEC3(COUNT, 0, 0);
    corners[COUNT - 1] = VEC3(0, 0, 0);
    assert_covered_exactly(corners, COUNT);
    memory_free(corners);
}

TEST(a_tangle_still_uses_every_corner)
{
    Random random = {5};
    for (int round = 0; round < 300; round++) {
        enum { COUNT = 12 };
        Vec3 corners[COUNT];
        for (int i = 0; i < COUNT; i++)
            corners[i] = VEC3(random_below(&random, 3), random_below(&random, 1 + round % 3), 0);
        uint32_t indices[3 * (COUNT - 2)];
        polygon_triangulate(corners, COUNT, indices);
        uint32_t used = 0;
        for (size_t i = 0; i < COUNT_OF(indices); i++)
            used |= 1U << indices[i];
        assert_int_equal(used, (1 << COUNT) - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_stars_in_any_plane),
        cmocka_unit_test(a_hole_reached_by_a_bridge),
        cmocka_unit_test(corners_along_edges_and_doubled),
        cmocka_unit_test(large_awkward_shapes),
        cmocka_unit_test(a_tangle_still_uses_every_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
