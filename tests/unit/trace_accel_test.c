/* Rays against the trees of triangles. */
#include "support/trace_scene.h"
#include "trace/geometry/accel.h"
#include "trace/sampling.h"

static Vector random_direction(Random *random)
{
    return sample_cone(2, random_between(random, 0, 1), random_between(random, 0, 1));
}

/* Replaces a renderable's geometry with loose triangles. */
static void set_triangles(TraceScene *scene, uint32_t slot, const Vec3 *corners, uint32_t count)
{
    uint32_t *indices = ARENA_NEW(&scene->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i;
    Geometry geometry = {TOPOLOGY_TRIANGLES, count, count, indices,
                         arena_copy(&scene->arena, corners, count * sizeof *corners)};
    geometry.bounds = geometry_find_bounds(&geometry);
    scene->frame.renderables.items[slot].geometry =
        library_set_geometry(&scene->library, ++scene->last_id, &geometry);
}

static float nearest_by_brute_force(const Accel *accel, Ray ray)
{
    float nearest = INFINITY;
    for (size_t i = 0; i < accel->instances.count; i++) {
        const Instance *instance = &accel->instances.items[i];
        for (uint32_t j = 0; j < geometry_triangle_count(instance->geometry); j++) {
            Vector p[3];
            float t;
            instance_triangle(instance, j, p);
            if (ray_hit_triangle(ray, vec3_of(p[0]), vec3_of(p[1]), vec3_of(p[2]), &t))
                nearest = MIN(nearest, t);
        }
    }
    return nearest;
}

/* A copy of the acceleration structure that takes the way of a processor without AVX2 finds the
 * same bits. */
static void assert_plain_walk_agrees(Accel plain, const AccelRay *ray, const Hit *expected)
{
    plain.uses_avx2 = false;
    Hit hit;
    assert_int_equal(accel_is_blocked(&plain, ray, NULL), expected != NULL);
    assert_int_equal(accel_intersect(&plain, ray, NULL, &hit), expected != NULL);
    if (expected)
        assert_true(hit.t == expected->t && hit.pack == expected->pack &&
                    hit.lane == expected->lane &&
                    compare_vectors(hit.spot.weights, expected->spot.weights) == 0);
}

TEST(the_trees_find_what_brute_force_finds)
{
    Random random = {1};
    TraceScene *scene = trace_scene_create(1, 1);
    for (int i = 0; i < 40; i++) {
        Pose pose = {random_vec3(&random, -3, 3), random_rotation(&random),
                     random_vec3(&random, -2, 2)};
        pose.scale.y *= i == 5 ? 0 : 1;
        uint32_t slot = trace_scene_add(scene, i % 9 ? SHAPE_CUBE : SHAPE_CONE, pose, matte(1));
        Vec3 corners[3 * 60];
        for (size_t j = 0; j < COUNT_OF(corners); j++)
            corners[j] = glms_vec3_add(j % 3 ? corners[j - 1] : random_vec3(&random, -1, 1),
                                       random_vec3(&random, -0.5F, 0.5F));
        if (i % 8 == 3)
            set_triangles(scene, slot, corners, COUNT_OF(corners));
    }
    frame_remove(&scene->frame, 2);
    Accel accel;
    accel_build(&accel, &scene->frame);

    int hits = 0;
    for (int i = 0; i < 600; i++) {
        AccelRay ray = {accel_point(&accel, random_vec3(&random, -4, 4)),
                        i % 10 ? random_direction(&random) : -vector_of(vec3_axis(i / 10 % 3)), 0,
                        INFINITY};
        float t =
            nearest_by_brute_force(&accel, (Ray){vec3_of(ray.origin), vec3_of(ray.direction)});
        Hit hit;
        assert_int_equal(accel_intersect(&accel, &ray, NULL, &hit), t < INFINITY);
        assert_int_equal(accel_is_blocked(&accel, &ray, NULL), t < INFINITY);
        assert_plain_walk_agrees(accel, &ray, t < INFINITY ? &hit : NULL);
        if (t == INFINITY)
            continue;
        hits++;
        HitPoint point = accel_hit_point(&accel, &hit);
        assert_near(hit.t, t, 1e-3);
        assert_vec3_near(vec3_of(point.position), vec3_of(ray.origin + ray.direction * t), 1e-3);
        assert_int_equal(hit.is_front, dot(point.normal, ray.direction) < 0);
        ray.t_max = t * 0.99F;
        assert_false(accel_is_blocked(&accel, &ray, NULL));
    }
    assert_in_range(hits, 150, 550);
    accel_free(&accel);
    trace_scene_destroy(scene);
}

TEST(no_ray_slips_through_an_edge_or_a_corner)
{
    Random random = {2};
    TraceScene *scene = trace_scene_create(1, 1);
    Pose pose = {VEC3(1, 2, 3), random_rotation(&random), VEC3(3, 2, -1)};
    trace_scene_add(scene, SHAPE_CUBE, pose, matte(1));
    Accel accel;
    accel_build(&accel, &scene->frame);
    for (uint32_t i = 0; i < 20000; i++) {
        Vector p[3];
        instance_triangle(accel.instances.items, i % 12, p);
        float along = i % 5 ? random_between(&random, 0, 1) : 0;
        Vector target = mix4(p[i / 12 % 3], p[(i / 12 + 1) % 3], along);
        Vector origin = accel.instances.items->position + random_direction(&random) * 0.3F;
        Hit hit;
        assert_true(
            accel_intersect(&accel, &(AccelRay){origin, target - origin, 0, 2}, NULL, &hit));
        assert_false(hit.is_front); /* though the cube is mirrored */
    }
    accel_free(&accel);
    trace_scene_destroy(scene);
}

/* Rays that leave a convex object must not hit it again. Returns the largest clearance. */
static float check_rays_leave(ShapeKind shape, Pose pose, bool is_shared, Random *random)
{
    TraceScene *scene = trace_scene_create(1, 1);
    trace_scene_add(scene, shape, pose, matte(1));
    if (is_shared)
        trace_scene_add(scene, shape, pose, matte(1));
    Accel accel;
    accel_build(&accel, &scene->frame);
    float reach = 2 * largest3(abs4(vector_of(pose.scale)));
    float clearance = 0;
    for (int i = 0; i < 1500; i++) {
        Vector from = random_direction(random);
        Vector aim = accel.instances.items->position + random_direction(random) * reach * 0.05F;
        Hit hit;
        if (!accel_intersect(&accel, &(AccelRay){aim + from * reach, -from, 0, INFINITY}, NULL,
                             &hit))
            continue;
        HitPoint point = accel_hit_point(&accel, &hit);
        Basis around = basis_around(hit.is_front ? point.normal : -point.normal);
        Vector out = basis_apply(&around, sample_cone(0.99F, random_between(random, 0, 1), 0.3F));
        AccelRay leaving = {point.position + around.z * point.clearance, out, 0, INFINITY};
        assert_false(accel_is_blocked(&accel, &leaving, NULL));
        clearance = MAX(clearance, point.clearance);
    }
    accel_free(&accel);
    trace_scene_destroy(scene);
    return clearance;
}

TEST(no_surface_shadows_itself_at_any_size_or_distance)
{
    Random random = {3};
    const float sizes[] = {1e-3F, 1, 1e4F};
    for (size_t i = 0; i < 12 * COUNT_OF(sizes); i++) {
        float size = sizes[i / 12];
        Pose pose = {random_vec3(&random, 1e5F * size, 1e6F * size), random_rotation(&random),
                     random_vec3(&random, 0.1F * size, size)};
        float clearance = check_rays_leave(i % 3 ? SHAPE_PLANE : SHAPE_CUBE, pose, i % 2, &random);
        assert_true(clearance > 0 && clearance < 3e-5F * size);
    }
    /* A huge floor leaves no gap under what stands on it. */
    assert_true(check_rays_leave(SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 1e5F), false, &random) <
                1e-5F);
}

TEST(awkward_geometry_builds_a_tree_that_works)
{
    /* Many equal triangles, many without area, and a row that doubles in size with each step. */
    enum { COUNT = 3000 };
    static Vec3 corners[3 * COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        float x = i < 100 ? ldexpf(1, (int)i - 50) : 1;
        corners[3 * i] = VEC3(x, 0, 0);
        corners[3 * i + 1] = VEC3(x, i % 2 ? x : 0, 0);
        corners[3 * i + 2] = VEC3(x, 0, x);
    }
    TraceScene *scene = trace_scene_create(1, 1);
    set_triangles(scene, trace_scene_add(scene, SHAPE_CUBE, POSE_IDENTITY, matte(1)), corners,
                  COUNT_OF(corners));
    trace_scene_add(scene, SHAPE_CONE, pose_at(VEC3(0, 0, 0), 0), matte(1));
    trace_scene_add(scene, SHAPE_CONE, pose_at(VEC3(0, 0, 0), 1e30F), matte(1));
    Accel accel;
    accel_build(&accel, &scene->frame);

    Hit hit;
    AccelRay ray = {accel_point(&accel, VEC3(0.75F, 0.1F, 0.1F)), {1, 0, 0}, 0, INFINITY};
    assert_true(accel_intersect(&accel, &ray, NULL, &hit));
    assert_near(hit.t, 0.25, 1e-6);
    ray.direction[Y] = NAN;
    assert_false(accel_intersect(&accel, &ray, NULL, &hit));
    accel_free(&accel);
    trace_scene_destroy(scene);
}

TEST(an_instance_copies_no_triangles)
{
    TraceScene *scene = trace_scene_create(1, 1);
    for (int i = 0; i < 500; i++)
        trace_scene_add(scene, SHAPE_TORUS, pose_at(VEC3(i, 0, 0), 1), matte(1));
    Accel accel;
    accel_build(&accel, &scene->frame);
    assert_true(accel.packs.count <= geometry_triangle_count(accel.instances.items->geometry));
    accel_free(&accel);
    trace_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_trees_find_what_brute_force_finds),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner),
        cmocka_unit_test(no_surface_shadows_itself_at_any_size_or_distance),
        cmocka_unit_test(awkward_geometry_builds_a_tree_that_works),
        cmocka_unit_test(an_instance_copies_no_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
