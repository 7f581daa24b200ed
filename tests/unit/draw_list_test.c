/* The parts of the rasteriser that need no GL. */
#include "assets/shapes/shapes.h"
#include "render/lighting/reflectance.h"
#include "render/outline.h"
#include "render/view_renderer.h"
#include "support/test.h"

static Camera random_camera(Random *random)
{
    Lens lens = lens_defaults;
    lens.projection = random_below(random, 2);
    lens.far_clip = 40;
    Pose pose = {random_vec3(random, -20, 20), random_rotation(random), VEC3(1, 1, 1)};
    return camera_at(pose_matrix(pose), lens);
}

TEST(a_frustum_projects_as_its_camera_does)
{
    Random random = {1};
    for (int i = 0; i < 100; i++) {
        Camera camera = random_camera(&random);
        Vec2 size = VEC2(640, 480);
        Frustum frustum = frustum_of_camera(&camera, size, (Window){100, 40, 200, 100});
        Vec3 point = ray_at(camera_ray(&camera, VEC2(250, 480 - 65), size), 7);
        Vec4 clip = glms_mat4_mulv(frustum_clip_from_scene(&frustum),
                                   glms_vec4(glms_vec3_sub(point, frustum.origin), 1));
        float n = camera.lens.near_clip;
        float f = camera.lens.far_clip;
        /* OpenGL's depth: -1 at the near plane and +1 at the far one. */
        float d = camera_depth(&camera, point);
        float depth = camera.lens.projection == PROJECTION_ORTHOGRAPHIC
                          ? (2 * d - f - n) / (f - n)
                          : (f + n - 2 * f * n / d) / (f - n);
        assert_vec3_near(glms_vec3_divs(glms_vec3(clip), clip.w), VEC3(0.5F, -0.5F, depth), 1e-4);
    }
}

TEST(culling_by_groups_keeps_what_testing_each_object_would)
{
    Arena arena = {0};
    Library library;
    library_init(&library);
    Geometry cube = shape_built_in(SHAPE_CUBE, &arena);
    GeometryHandle geometry = library_set_geometry(&library, 1, &cube);
    MaterialHandle other = library_set_material(&library, 2, &material_defaults);
    Frame frame;
    frame_init(&frame, &library);
    Random random = {5};
    Vec3 cluster = VEC3(0, 0, 0);
    for (int i = 0; i < 3000; i++) {
        cluster = i % 100 ? cluster : random_vec3(&random, -20, 20);
        Pose pose = {glms_vec3_add(cluster, random_vec3(&random, -2, 2)), random_rotation(&random),
                     random_vec3(&random, -1, 1)};
        frame_add(&frame, &(Renderable){pose_matrix(pose), geometry, {i % 3 ? 0 : other.index}});
    }

    InstanceTable instances = {0};
    DrawList list = {0};
    size_t seen_count = 0;
    for (uint32_t round = 0; round < 50; round++) {
        frame_remove(&frame, 59 * round);
        instance_table_update(&instances, &frame);
        Camera camera = random_camera(&random);
        Frustum frustum = frustum_of_camera(&camera, VEC2(2, 1), (Window){0, 0, 2, 1});
        draw_list_build(&list, &instances, &library, &frustum, (DrawListDesc){true});

        bool is_listed[3000] = {0};
        const DrawArray *draws = &list.layers[LAYER_OPAQUE];
        assert_true(draws->count <= 4);
        for (size_t i = 0; i < draws->count; i++) {
            const Batch *batch = &instances.batches.items[draws->items[i].batch];
            for (uint32_t k = 0; k < draws->items[i].count; k++, seen_count++) {
                uint32_t slot = list.slots.items[draws->items[i].first + k];
                const Renderable *renderable = &frame.renderables.items[slot];
                assert_int_equal(batch->material.index, renderable->material.index);
                assert_int_equal(batch->flags == BATCH_MIRRORED,
                                 mat4_determinant3(renderable->world_from_local) < 0);
                is_listed[slot] = true;
            }
        }
        FrustumPlanes planes = frustum_planes(&frustum);
        for (size_t slot = 0; slot < 3000; slot++) {
            const Renderable *renderable = &frame.renderables.items[slot];
            Box box = box_transform(cube.bounds, renderable->world_from_local);
            assert_int_equal(is_listed[slot], renderable->geometry.index &&
                                                  frustum_overlap(&planes, &box) != OVERLAP_NONE);
        }
    }
    assert_in_range(seen_count, 1000, 50 * 1000);
    draw_list_free(&list);
    instance_table_free(&instances);
    frame_free(&frame);
    library_free(&library);
    arena_free(&arena);
}

TEST(a_list_that_is_kept_has_all_that_a_new_one_would)
{
    enum { SIDE = 200 };
    Arena arena = {0};
    Library library;
    library_init(&library);
    Geometry cube = shape_built_in(SHAPE_CUBE, &arena);
    GeometryHandle geometry = library_set_geometry(&library, 1, &cube);
    Frame frame;
    frame_init(&frame, &library);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int tile = i / GROUP_SIZE, x = tile % 25 * 8 + i % 8, z = tile / 25 * 8 + i / 8 % 8;
        Pose pose = POSE_IDENTITY;
        pose.position = VEC3(x - 100, 0, z - 100);
        frame_add(&frame, &(Renderable){pose_matrix(pose), geometry});
    }

    InstanceTable instances = {0};
    DrawList kept = {0}, plain = {0};
    int kept_count = 0;
    for (uint32_t round = 0; round < 60; round++) {
        if (round % 20 == 19)
            frame_remove(&frame, plain.slots.items[0]);
        instance_table_update(&instances, &frame);
        Pose pose = {VEC3((float)round, 150, 0), glms_quatv(-GLM_PI_2f, vec3_axis(0)),
                     VEC3(1, 1, 1)};
        Camera camera = camera_at(pose_matrix(pose), lens_defaults);
        Frustum frustum = frustum_of_camera(&camera, VEC2(1, 1), (Window){0, 0, 1, 1});
        draw_list_build(&kept, &instances, &library, &frustum, (DrawListDesc){true, true});
        draw_list_build(&plain, &instances, &library, &frustum, (DrawListDesc){true});
        kept_count += kept.kept_count > 0;

        bool *is_listed = ARENA_NEW(&arena, bool, SIDE *SIDE);
        for (size_t i = 0; i < kept.slots.count; i++) {
            assert_true(frame.renderables.items[kept.slots.items[i]].geometry.index);
            is_listed[kept.slots.items[i]] = true;
        }
        for (size_t i = 0; i < plain.slots.count; i++)
            assert_true(is_listed[plain.slots.items[i]]);
        assert_true(kept.slots.count < 2 * plain.slots.count);
    }
    assert_in_range(kept_count, 30, 55);
    draw_list_free(&kept);
    draw_list_free(&plain);
    instance_table_free(&instances);
    frame_free(&frame);
    library_free(&library);
    arena_free(&arena);
}

TEST(only_closed_outward_solids_suit_a_hull)
{
    Arena arena = {0};
    for (ShapeKind shape = 0; shape < BUILT_IN_SHAPE_COUNT; shape++) {
        Geometry geometry = shape_built_in(shape, &arena);
        assert_int_equal(outline_suits_hull(&geometry),
                         shape != SHAPE_PLANE && shape != SHAPE_BACKDROP);

        uint32_t *reversed = ARENA_NEW(&arena, uint32_t, geometry.index_count);
        for (uint32_t i = 0; i < geometry.index_count; i++)
            reversed[i] = geometry.indices[geometry.index_count - 1 - i];
        Geometry inside_out = geometry;
        inside_out.indices = reversed;
        assert_false(outline_suits_hull(&inside_out));

        geometry.index_count -= 3;
        assert_false(outline_suits_hull(&geometry));
    }
    Shape hoop = {SHAPE_TUBE, VEC3(1, 0.2F, 1), 32, .thickness = 0.01F};
    Geometry thin = shape_build(&hoop, NULL, 0, &arena);
    assert_false(outline_suits_hull(&thin));
    arena_free(&arena);
}

TEST(samples_are_centred_on_the_pixel_and_stay_inside_it)
{
    for (int count = 1; count <= 64; count++) {
        Vec2 sum = VEC2(0, 0);
        for (int i = 0; i < count; i++) {
            Vec2 offset = sample_offset(i, count);
            assert_true(fabsf(offset.x) < 0.5F && fabsf(offset.y) <= 0.5F);
            sum = glms_vec2_add(sum, offset);
        }
        assert_near(glms_vec2_norm(sum), 0, 1e-4);
    }
    assert_near(glms_vec2_norm(sample_offset(0, 9)), 0, 0);
}

TEST(the_reflectance_table_has_the_known_limits)
{
    /* A smooth mirror follows Schlick's formula. */
    Vec2 smooth = reflectance_integrate(0.3F, 0);
    assert_near(smooth.y, pow(0.7, 5), 1e-3);
    assert_near(smooth.x + smooth.y, 1, 1e-3);

    /* At alpha = 1, D V = 1 / (2 pi (NoL + NoV)), whose integral head-on is 1 - ln 2. */
    Vec2 rough = reflectance_integrate(1, 1);
    assert_near(rough.x + rough.y, 1 - log(2), 5e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frustum_projects_as_its_camera_does),
        cmocka_unit_test(culling_by_groups_keeps_what_testing_each_object_would),
        cmocka_unit_test(a_list_that_is_kept_has_all_that_a_new_one_would),
        cmocka_unit_test(only_closed_outward_solids_suit_a_hull),
        cmocka_unit_test(samples_are_centred_on_the_pixel_and_stay_inside_it),
        cmocka_unit_test(the_reflectance_table_has_the_known_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
