/* What a surface is at one point, once its maps, vertices and placement have had their say. */
#include "support/trace_scene.h"
#include "trace/material/surface.h"

/* A level triangle around the origin, with this normal at each corner and tangents along X. Each of
 * `maps` is the one texel. It is seen from above. */
static Surface look_at(Vec3 normal, Vec3 scale, Material material, const MapKind *maps,
                       size_t map_count, Vec3 texel)
{
    TraceScene *scene = trace_scene_create(1, 1);
    Id image = trace_scene_add_image(scene, (Pixels){texel.raw, PIXELS_RGB_F32, 1, 1});
    for (size_t i = 0; i < map_count; i++)
        material.maps[maps[i]].image = image;
    Geometry triangle = {
        .topology = TOPOLOGY_TRIANGLES,
        .vertex_count = 3,
        .index_count = 3,
        .indices = (uint32_t[]){0, 1, 2},
        .positions = (Vec3[]){VEC3(-1, 0, 1), VEC3(1, 0, 1), VEC3(0, 0, -1)},
        .normals = (Vec3[]){normal, normal, normal},
        .tangents = (Vec4[]){VEC4(1, 0, 0, 1), VEC4(1, 0, 0, 1), VEC4(1, 0, 0, 1)},
    };
    triangle.bounds = geometry_find_bounds(&triangle);
    Renderable renderable = {
        .world_from_local = pose_matrix((Pose){VEC3(0, 0, 0), QUAT_IDENTITY, scale}),
        .geometry = library_set_geometry(&scene->library, ++scene->last_id, &triangle),
        .material = library_set_material(&scene->library, ++scene->last_id, &material),
    };
    frame_add(&scene->frame, &renderable);

    Accel accel;
    accel_build(&accel, &scene->frame);
    AccelRay ray = {accel_point(&accel, VEC3(0, 1, 0)), {0, -1, 0}, 0, INFINITY};
    Hit hit;
    assert_true(accel_intersect(&accel, &ray, NULL, &hit));
    ByteValues byte_values;
    byte_values_init(&byte_values);
    TraceMaterial trace_material =
        trace_material_make(&scene->library, renderable.material, &byte_values);
    Surface surface;
    surface_at(&surface, &accel, &trace_material, &hit, -ray.direction);
    accel_free(&accel);
    trace_scene_destroy(scene);
    return surface;
}

TEST(each_map_is_read_from_the_channel_that_gltf_gives_it)
{
    static const MapKind maps[] = {MAP_METALLIC_ROUGHNESS, MAP_OCCLUSION, MAP_TRANSMISSION,
                                   MAP_CLEARCOAT, MAP_CLEARCOAT_ROUGHNESS};
    Material material = material_defaults;
    material.metallic = material.roughness = material.transmission = 1;
    material.clearcoat = material.clearcoat_roughness = 1;
    const Vec3 texel = VEC3(0.25F, 0.5F, 0.75F);
    Surface surface = look_at(VEC3(0, 1, 0), VEC3(1, 1, 1), material, maps, COUNT_OF(maps), texel);
    assert_vec3_near(VEC3(surface.occlusion, surface.roughness, surface.metallic), texel, 1e-6);
    assert_near(surface.transmission, texel.r, 1e-6);
    assert_near(surface.clearcoat, texel.r, 1e-6);
    assert_near(surface.clearcoat_roughness, texel.g, 1e-6);
}

TEST(stretching_flattens_a_normal_and_a_mirror_turns_it)
{
    Surface surface =
        look_at(VEC3(0.6F, 0.8F, 0), VEC3(-3, 1, 1), material_defaults, NULL, 0, VEC3(0, 0, 0));
    assert_true(surface.is_front);
    assert_vec3_near(vec3_of(surface.normal), glms_vec3_normalize(VEC3(-1, 4, 0)), 1e-6);
}

TEST(a_normal_map_follows_the_files_tangents_through_a_mirror)
{
    /* The texel is (2, 3, 6) / 7. The image's right is +X, and its top is -Z. */
    const Vec3 texel = VEC3(9.0F / 14, 10.0F / 14, 13.0F / 14);
    for (int side = -1; side <= 1; side += 2) {
        Surface surface = look_at(VEC3(0, 1, 0), VEC3(side, 1, 1), material_defaults,
                                  (MapKind[]){MAP_NORMAL}, 1, texel);
        assert_vec3_near(vec3_of(surface.normal), glms_vec3_divs(VEC3(2 * side, 6, -3), 7), 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_map_is_read_from_the_channel_that_gltf_gives_it),
        cmocka_unit_test(stretching_flattens_a_normal_and_a_mirror_turns_it),
        cmocka_unit_test(a_normal_map_follows_the_files_tangents_through_a_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
