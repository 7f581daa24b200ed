/* Taking affine maps apart into poses, and Euler angles that carry on from the last ones. */
#include "math/angles.h"
#include "support/test.h"

static void assert_same_map(Mat4 actual, Mat4 expected, double tolerance)
{
    float size = 0;
    for (int column = 0; column < 4; column++)
        size = MAX(size, glms_vec3_norm(mat4_column(expected, column)));
    for (int column = 0; column < 4; column++)
        assert_vec3_near(mat4_column(actual, column), mat4_column(expected, column),
                         tolerance * size);
}

static Pose random_pose(Random *random)
{
    Pose pose = {random_vec3(random, -3, 3), random_rotation(random), random_vec3(random, 0.2F, 3)};
    for (int axis = 0; axis < 3; axis++)
        pose.scale.raw[axis] *= random_below(random, 4) ? 1 : -1;
    return pose;
}

/* Small whole numbers give every kind of flat map too: zero, parallel and coplanar columns. */
static Mat4 random_map(Random *random)
{
    Mat4 m = MAT4_IDENTITY;
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            m.raw[column][row] = (float)random_below(random, 3) - 1;
    return random_below(random, 2) ? m : glms_mat4_mul(pose_matrix(random_pose(random)), m);
}

TEST(shear_slides_each_axis_along_the_earlier_ones)
{
    Pose pose = {.rotation = QUAT_IDENTITY, .scale = VEC3(2, 3, 4), .shear = VEC3(5, 6, 7)};
    assert_vec3_near(mat4_point(pose_matrix(pose), VEC3(1, 10, 100)),
                     VEC3(2 * (1 + 50 + 600), 3 * (10 + 700), 400), 0);
}

TEST(every_affine_map_has_a_pose_even_a_flat_one)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        Mat4 m = random_map(&random);
        assert_same_map(pose_matrix(pose_from_matrix(m)), m, 5e-6);
    }
}

TEST(a_map_without_shear_gets_none)
{
    Random random = {2};
    for (int i = 0; i < 5000; i++) {
        Pose pose = pose_from_matrix(pose_matrix(random_pose(&random)));
        assert_false(pose_has_shear(&pose));
    }
}

TEST(two_poses_without_shear_make_any_map)
{
    Random random = {3};
    for (int i = 0; i < 20000; i++) {
        Mat4 m = random_map(&random);
        Pose outer;
        Pose inner;
        pose_split_shear(pose_from_matrix(m), &outer, &inner);
        assert_false(pose_has_shear(&outer) || pose_has_shear(&inner));
        assert_same_map(glms_mat4_mul(pose_matrix(outer), pose_matrix(inner)), m, 1e-5);
    }
}

TEST(going_under_a_parent_and_back_leaves_no_shear_and_the_same_mirrors)
{
    Random random = {4};
    for (int i = 0; i < 5000; i++) {
        Mat4 parent = pose_matrix(random_pose(&random));
        Pose start = random_pose(&random);
        Pose under;
        Pose back;
        assert_true(pose_under(parent, pose_matrix(start), start, &under));
        Mat4 world = glms_mat4_mul(parent, pose_matrix(under));
        assert_same_map(world, pose_matrix(start), 2e-5);
        assert_true(pose_under(MAT4_IDENTITY, world, under, &back));
        assert_false(pose_has_shear(&back));
        if (mat4_determinant3(parent) > 0)
            assert_vec3_near(back.scale, start.scale, 1e-4);
    }
}

TEST(a_flat_parent_is_told_from_a_thin_or_tiny_one)
{
    Random random = {5};
    for (int i = 0; i < 1000; i++) {
        Pose parent = random_pose(&random);
        Mat4 turn = glms_quat_mat4(random_rotation(&random));
        parent.scale = VEC3(1, 0, 1);
        assert_true(mat4_is_flat(glms_mat4_mul(pose_matrix(parent), turn)));
        parent.scale = VEC3(1, 1e-3F, 1);
        assert_false(mat4_is_flat(glms_mat4_mul(pose_matrix(parent), turn)));
        parent.scale = VEC3(1e-9F, 1e-9F, 1);
        assert_false(mat4_is_flat(pose_matrix(parent)));
    }
}

TEST(the_nearest_angles_are_the_same_rotation_and_follow_small_steps)
{
    Random random = {6};
    for (int i = 0; i < 5000; i++) {
        Vec3 degrees = random_vec3(&random, -700, 700);
        if (fabsf(cosf(glm_rad(degrees.x))) < 0.05F)
            continue;
        Vec3 near = glms_vec3_add(degrees, random_vec3(&random, -20, 20));
        assert_vec3_near(euler_nearest(euler_from_quat(euler_to_quat(degrees)), near), degrees,
                         0.01);
    }
    for (int x = -90; x <= 90; x += 180) {
        Vec3 locked = VEC3((float)x, 50, 30);
        assert_vec3_near(euler_nearest(euler_from_quat(euler_to_quat(locked)), VEC3(0, 40, 30)),
                         locked, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shear_slides_each_axis_along_the_earlier_ones),
        cmocka_unit_test(every_affine_map_has_a_pose_even_a_flat_one),
        cmocka_unit_test(a_map_without_shear_gets_none),
        cmocka_unit_test(two_poses_without_shear_make_any_map),
        cmocka_unit_test(going_under_a_parent_and_back_leaves_no_shear_and_the_same_mirrors),
        cmocka_unit_test(a_flat_parent_is_told_from_a_thin_or_tiny_one),
        cmocka_unit_test(the_nearest_angles_are_the_same_rotation_and_follow_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
