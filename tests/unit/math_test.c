/* Rays, angles, poses and bounds. */
#include "assets/geometry.h"
#include "math/angles.h"
#include "math/ray.h"
#include "support/test.h"

TEST(a_ray_meets_a_plane_only_ahead)
{
    Ray ray = {VEC3(1, 2, 0), VEC3(0, -1, 0)};
    float t;
    assert_true(ray_hit_plane(ray, VEC3(0, -1, 0), VEC3(0, 1, 0), &t));
    assert_vec3_near(ray_at(ray, t), VEC3(1, -1, 0), 1e-6);
    assert_false(ray_hit_plane(ray, VEC3(0, 3, 0), VEC3(0, 1, 0), &t));
    assert_false(ray_hit_plane(ray, VEC3(0, 0, 0), VEC3(1, 0, 0), &t));
}

TEST(a_ray_meets_boxes_and_triangles)
{
    Box box = {VEC3(-1, -1, -1), VEC3(1, 1, 1)};
    Ray ray = {VEC3(0.25F, 0.25F, 5), VEC3(0, 0, -1)};
    float t;
    assert_true(ray_hit_box(ray, box, &t));
    assert_near(t, 4, 1e-6);
    assert_true(ray_hit_triangle(ray, VEC3(0, 0, 2), VEC3(1, 0, 2), VEC3(0, 1, 2), &t));
    assert_near(t, 3, 1e-6);

    ray.origin.x = 1.5F;
    assert_false(ray_hit_box(ray, box, &t));
    assert_false(ray_hit_box(ray, BOX_EMPTY, &t));
    assert_false(ray_hit_triangle(ray, VEC3(0, 0, 2), VEC3(1, 0, 2), VEC3(0, 1, 2), &t));
}

TEST(the_nearest_point_on_a_line)
{
    Ray x_axis = {VEC3(1, 0, 0), VEC3(1, 0, 0)};
    float distance;
    assert_true(ray_nearest_on_line((Ray){VEC3(0, 1, 4), VEC3(0.6F, 0, -0.8F)}, x_axis, &distance));
    assert_near(distance, 2, 1e-5);
    assert_false(ray_nearest_on_line((Ray){VEC3(0, 1, 4), VEC3(0, 0, 1)}, x_axis, &distance));
    assert_false(ray_nearest_on_line((Ray){VEC3(0, 1, 4), VEC3(1, 0, 0)}, x_axis, &distance));
}

TEST(spherical_coordinates_round_trip_and_agree_with_their_rotation)
{
    assert_vec3_near(spherical_to_vector((Spherical){GLM_PI_2f, 0, 2}), VEC3(2, 0, 0), 1e-6);
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        Vec3 v = random_vec3(&random, -5, 5);
        Spherical spherical = spherical_from_vector(v);
        assert_vec3_near(spherical_to_vector(spherical), v, 1e-5);
        Vec3 turned =
            glms_quat_rotatev(spherical_rotation(spherical), VEC3(0, 0, spherical.radius));
        assert_vec3_near(turned, v, 1e-4);
    }
}

TEST(euler_angles_round_trip_and_survive_gimbal_lock)
{
    assert_vec3_near(glms_quat_rotatev(euler_to_quat(VEC3(0, 90, 0)), vec3_axis(0)), VEC3(0, 0, -1),
                     1e-6);
    Random random = {2};
    for (int i = 0; i < 200; i++) {
        Vec3 degrees = random_vec3(&random, -179, 179);
        degrees.x *= 0.48F;
        assert_vec3_near(euler_from_quat(euler_to_quat(degrees)), degrees, 1e-2);

        degrees.x = i % 2 ? 90 : -90;
        Quat locked = euler_to_quat(degrees);
        assert_true(quat_same_rotation(euler_to_quat(euler_from_quat(locked)), locked));
    }
}

TEST(poses_survive_a_matrix_even_mirrored_or_flat)
{
    Random random = {3};
    for (int i = 0; i < 200; i++) {
        Pose pose = {random_vec3(&random, -9, 9), random_rotation(&random),
                     random_vec3(&random, -3, 3)};
        if (i % 4 == 0)
            pose.scale.raw[i / 4 % 3] = 0;
        Mat4 m = pose_matrix(pose);
        Vec3 point = random_vec3(&random, -1, 1);
        assert_vec3_near(mat4_point(pose_matrix(pose_from_matrix(m)), point), mat4_point(m, point),
                         1e-4);

        Mat4 inverse;
        assert_int_equal(mat4_invert_affine(m, &inverse), i % 4 != 0);
        if (i % 4 != 0)
            assert_vec3_near(mat4_point(inverse, mat4_point(m, point)), point, 1e-2);
    }
}

TEST(a_poses_matrix_scales_then_turns_then_moves)
{
    Pose pose = {VEC3(1, -2, 3), glms_quatv(0.7F, VEC3(3, -1, 2)), VEC3(2, -3, 0.5F)};
    for (int axis = 0; axis < 3; axis++) {
        Vec3 turned = glms_quat_rotatev(pose.rotation, glms_vec3_mul(pose.scale, vec3_axis(axis)));
        Vec3 placed = mat4_point(pose_matrix(pose), vec3_axis(axis));
        assert_true(glms_vec3_distance(placed, glms_vec3_add(turned, pose.position)) < 1e-5F);
    }
}

TEST(a_large_geometrys_bounds_leave_out_vertices_that_are_not_drawn)
{
    enum { COUNT = 3000 };
    static Vec3 positions[COUNT];
    static uint32_t indices[3 * COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        positions[i] = VEC3((float)i, -(float)i, 1);
    for (uint32_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = 10 + i % 2000;

    /* With few indices it takes the plain way. */
    for (uint32_t count = COUNT; count <= COUNT_OF(indices); count += 2 * COUNT) {
        Box bounds = geometry_find_bounds(&(Geometry){.positions = positions,
                                                      .indices = indices,
                                                      .vertex_count = COUNT,
                                                      .index_count = count});
        assert_true(glms_vec3_eqv(bounds.min, VEC3(10, -2009, 1)));
        assert_true(glms_vec3_eqv(bounds.max, VEC3(2009, -10, 1)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_a_plane_only_ahead),
        cmocka_unit_test(a_ray_meets_boxes_and_triangles),
        cmocka_unit_test(the_nearest_point_on_a_line),
        cmocka_unit_test(spherical_coordinates_round_trip_and_agree_with_their_rotation),
        cmocka_unit_test(euler_angles_round_trip_and_survive_gimbal_lock),
        cmocka_unit_test(poses_survive_a_matrix_even_mirrored_or_flat),
        cmocka_unit_test(a_poses_matrix_scales_then_turns_then_moves),
        cmocka_unit_test(a_large_geometrys_bounds_leave_out_vertices_that_are_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
