/* Curves, against glTF's own formulas, and the bounds of deformed meshes. */
#include "assets/animation/curve.h"
#include "assets/animation/deform.h"
#include "support/models.h"

static float sample(Curve curve, float seconds)
{
    float value;
    curve_sample(&curve, seconds, &value);
    return value;
}

TEST(a_curve_holds_its_ends_and_steps_or_slopes_between_them)
{
    Curve curve = {(float[]){1, 2, 4}, (float[]){10, 20, 0}, 3, 1};
    assert_near(sample(curve, -5), 10, 0);
    assert_near(sample(curve, 1.5F), 15, 0);
    assert_near(sample(curve, 3.5F), 5, 0);
    assert_near(sample(curve, 9), 0, 0);
    curve.interpolation = INTERPOLATION_STEP;
    assert_near(sample(curve, 1.999F), 10, 0);
    assert_near(sample(curve, 2), 20, 0);
    assert_near(sample(curve, 4), 0, 0);
}

TEST(cubic_slopes_are_per_second)
{
    /* t^3 from 1 to 3, which a cubic gives exactly. */
    Curve curve = {(float[]){1, 3}, (float[]){99, 1, 3, 27, 27, 99}, 2, 1, INTERPOLATION_CUBIC};
    for (int i = 0; i <= 8; i++)
        assert_near(sample(curve, 1 + i / 4.0F), pow(1 + i / 4.0, 3), 1e-5);
}

TEST(a_rotation_turns_evenly_the_shorter_way)
{
    for (int degrees = 1; degrees < 180; degrees += 11) {
        for (int sign = -1; sign <= 1; sign += 2) {
            float half = glm_rad((float)degrees) / 2;
            float values[] = {0, 0, 0, 1, 0, sign * sinf(half), 0, sign * cosf(half)};
            Quat turn;
            curve_sample(&(Curve){(float[]){0, 1}, values, 2, 4, .is_rotation = true}, 0.25F,
                         turn.raw);
            assert_near(atanf(turn.y / turn.w), half / 4, 2e-5);
            assert_near(glms_quat_norm(turn), 1, 1e-5);
        }
    }
}

TEST(only_keys_that_lie_on_the_way_are_dropped)
{
    float times[] = {0, 1, 2, 3, 4, 5}, values[] = {0, 2, 4, 4, 4, 3};
    Curve curve = {times, values, 6, 1};
    curve_drop_redundant_keys(&curve);
    assert_int_equal(curve.key_count, 4);
    assert_memory_equal(times, ((float[]){0, 2, 4, 5}), 4 * sizeof(float));
    assert_memory_equal(values, ((float[]){0, 4, 4, 3}), 4 * sizeof(float));
}

TEST(the_quick_bounds_hold_every_vertex_in_any_pose)
{
    ImportedModel imported = import_fixture(FEATURES "puppet.gltf");
    const Geometry *body = geometry_of(&imported.model, "Body", 0);
    Random random = {7};
    for (int round = 0; round < 200; round++) {
        Mat4 matrices[2];
        JointMatrix palette[2];
        float weights[2];
        for (int j = 0; j < 2; j++) {
            matrices[j] = MAT4_IDENTITY;
            for (int i = 0; i < 12; i++)
                matrices[j].raw[i / 3][i % 3] = random_between(&random, -2, 2);
            palette[j] = joint_matrix(&matrices[j]);
            weights[j] = random_between(&random, -2, 2);
        }
        Arena arena = {0};
        Geometry posed = geometry_deform(body, (Deformation){palette, weights}, &arena);
        Box box = deformable_bounds(&body->deformable, matrices, weights);
        for (uint32_t i = 0; i < posed.vertex_count; i++)
            assert_vec3_near(glms_vec3_maxv(box.min, glms_vec3_minv(box.max, posed.positions[i])),
                             posed.positions[i], 1e-4);
        arena_free(&arena);
    }
    imported_model_free(&imported);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_holds_its_ends_and_steps_or_slopes_between_them),
        cmocka_unit_test(cubic_slopes_are_per_second),
        cmocka_unit_test(a_rotation_turns_evenly_the_shorter_way),
        cmocka_unit_test(only_keys_that_lie_on_the_way_are_dropped),
        cmocka_unit_test(the_quick_bounds_hold_every_vertex_in_any_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
