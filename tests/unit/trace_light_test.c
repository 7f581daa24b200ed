/* Whole pictures of scenes whose light is known in closed form. */
#include "math/angles.h"
#include "support/trace_scene.h"
#include "trace/path.h"

#define GREY(x) VEC3(x, x, x)

/* Checks the picture's mean, and ends the scene. */
#define finish_with(scene, expected, tolerance)                                                    \
    (assert_vec3_near(trace_scene_mean(scene), expected, tolerance), trace_scene_destroy(scene))

/* A white floor, of which the camera sees only a speck at the origin. */
static TraceScene *floor_scene(int samples)
{
    TraceScene *scene = trace_scene_create(1, samples);
    scene->frame.camera.lens.height = 1e-3F;
    scene->frame.camera.lens.near_clip = 9.9F;
    trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 100), matte(1));
    return scene;
}

static Light light_of(LightKind kind, float intensity)
{
    Light light = light_defaults;
    light.kind = kind;
    light.intensity = intensity;
    light.radius = light.angular_radius_degrees = 0;
    return light;
}

static Material glowing(float radiance)
{
    Material material = matte(0);
    material.emissive = GREY(1);
    material.emissive_strength = radiance;
    material.double_sided = true;
    return material;
}

static Material glass(float thickness)
{
    Material material = material_defaults;
    material.roughness = 0;
    material.transmission = 1;
    material.thickness = thickness;
    return material;
}

TEST(white_things_vanish_in_a_white_furnace)
{
    for (int i = 0; i < 10; i++) {
        TraceScene *scene = trace_scene_create(6, 128);
        scene->settings.caustics = i % 2;
        trace_scene_set_white_sky(scene);
        Material material = i == 9 ? glass(1) : material_defaults;
        if (i < 9) {
            material.roughness = (float[]){0, 0.5F, 1}[i % 3];
            material.metallic = (float[]){0, 0.5F, 1}[i / 3];
        }
        trace_scene_add(scene, SHAPE_SPHERE, pose_at(VEC3(0.3F, 0, 0), 1.5F), material);
        trace_scene_add(scene, SHAPE_CUBE, pose_at(VEC3(-1, -1, 0), 1.2F), material);
        finish_with(scene, GREY(1), 0.02);
    }
}

/* Anisotropy's loss between facets is made up for only roughly. */
TEST(so_do_cloth_brushed_metal_paper_and_prisms)
{
    Material materials[6];
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        materials[i] = i < 5 ? material_defaults : glass(1);
    materials[0].sheen_color = materials[1].sheen_color = GREY(1);
    materials[1].sheen_roughness = 0.8F;
    materials[2].specular = 0.3F;
    materials[3].translucency = 0.5F;
    materials[4].metallic = 1;
    materials[4].anisotropy = 0.7F;
    materials[5].dispersion = 2;
    for (size_t i = 0; i < COUNT_OF(materials); i++) {
        TraceScene *scene = trace_scene_create(6, 512);
        scene->settings.caustics = true;
        scene->settings.bounces = 32;
        trace_scene_set_white_sky(scene);
        trace_scene_add(scene, SHAPE_SPHERE, pose_at(VEC3(0, 0, 0), 2), materials[i]);
        finish_with(scene, GREY(1), i == 4 ? 0.05 : 0.02);
    }
}

TEST(a_glowing_box_sums_its_bounces_as_a_geometric_series)
{
    const int bounces[] = {0, 1, 32};
    const float sums[] = {1.5F, 1.75F, 2};
    for (size_t i = 0; i < COUNT_OF(bounces); i++) {
        TraceScene *scene = trace_scene_create(4, 256);
        Material wall = glowing(1);
        wall.base_color = VEC4(0.5F, 0.5F, 0.5F, 1);
        trace_scene_add(scene, SHAPE_CUBE, pose_at(VEC3(0, 0, 0), 30), wall);
        scene->settings.bounces = bounces[i];
        finish_with(scene, GREY(sums[i]), 0.02);
    }
}

TEST(a_point_light_follows_the_inverse_square_and_cosine_laws_at_any_radius)
{
    for (int i = 0; i < 3; i++) {
        TraceScene *scene = floor_scene(1024);
        Light light = light_of(LIGHT_POINT, 100);
        light.radius = (float[]){0, 0.05F, 2}[i];
        trace_scene_add_light(scene, VEC3(3, 4, 0), light);
        finish_with(scene, GREY(100 / 25.0F * 0.8F / GLM_PIf), 0.005);
    }
}

TEST(range_and_cone_fade_as_gltf_says)
{
    TraceScene *scene = floor_scene(4);
    Light spot = light_of(LIGHT_SPOT, 100);
    spot.range = 10;
    spot.inner_cone_degrees = 0;
    spot.outer_cone_degrees = 60;
    trace_scene_add_light(scene, VEC3(3, 4, 0), spot);
    float in_cone = (0.8F - 0.5F) / (1 - 0.5F);
    finish_with(scene, GREY(3.2F / GLM_PIf * (1 - 1 / 16.0F) * in_cone * in_cone), 0.002);
}

TEST(suns_and_many_lamps_add_up)
{
    TraceScene *scene = floor_scene(2048);
    Light sun = light_of(LIGHT_DIRECTIONAL, 2);
    sun.angular_radius_degrees = 20;
    trace_scene_add_light(scene, VEC3(0, 0, 0), sun);
    float irradiance = 2;
    for (int i = 1; i <= 50; i++) {
        trace_scene_add_light(scene, VEC3(0, i, 0), light_of(LIGHT_POINT, (float)i));
        trace_scene_add_light(scene, VEC3(0, -i, 0), light_of(LIGHT_POINT, 100));
        irradiance += 1 / (float)i;
    }
    finish_with(scene, GREY(irradiance / GLM_PIf), 0.01);
}

TEST(a_light_with_a_radius_is_half_hidden_by_an_edge)
{
    for (int casts_shadows = 0; casts_shadows <= 1; casts_shadows++) {
        TraceScene *scene = floor_scene(256);
        Light bulb = light_of(LIGHT_POINT, 16 * GLM_PIf);
        bulb.radius = 0.5F;
        bulb.casts_shadows = casts_shadows;
        trace_scene_add_light(scene, VEC3(0, 4, 0), bulb);
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(1, 2, 0), 2), matte(0));
        finish_with(scene, GREY(casts_shadows ? 0.5F : 1), 0.015);
    }
}

TEST(a_glowing_square_gives_its_form_factor_from_its_front_only)
{
    /* For a square of side 2h at height h: 4 / pi * atan(1 / sqrt 2) / sqrt 2. */
    for (int double_sided = 0; double_sided <= 1; double_sided++) {
        TraceScene *scene = floor_scene(1024);
        Material punctual = glowing(1);
        punctual.double_sided = double_sided;
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 1, 0), 2), punctual);
        finish_with(scene, GREY(double_sided ? 0.5541F : 0), 0.004);
    }
}

TEST(a_small_sun_in_a_sky_image_is_found_with_few_samples)
{
    enum { WIDTH = 256, HEIGHT = 128, ROW = 30 };
    static Vec3 texels[WIDTH * HEIGHT];
    float angle = (ROW + 0.5F) * GLM_PIf / HEIGHT;
    float solid_angle = sinf(angle) * 2 * GLM_PIf * GLM_PIf / (WIDTH * HEIGHT);
    texels[ROW * WIDTH + 77] = GREY(GLM_PIf / (solid_angle * cosf(angle)));
    TraceScene *scene = floor_scene(256);
    trace_scene_set_sky(scene, (Pixels){texels, PIXELS_RGB_F32, WIDTH, HEIGHT});
    scene->frame.environment.strength = 0.5F;
    finish_with(scene, GREY(0.5F), 0.02);
}

TEST(light_passes_holes_and_thin_glass)
{
    Material veil = matte(0);
    veil.base_color.w = 0.25F;
    veil.alpha_mode = ALPHA_BLEND;
    Material cutout = veil;
    cutout.alpha_mode = ALPHA_MASK;
    Material window = glass(0);
    window.base_color = VEC4(1, 0.5F, 0, 1);

    const Material layers[] = {veil, cutout, window};
    const Vec3 passed[] = {GREY(0.75F), GREY(1), VEC3(0.96F, 0.48F, 0)};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        /* On its way from a lamp to the floor... */
        TraceScene *scene = floor_scene(256);
        trace_scene_add_light(scene, VEC3(0, 0, 0), light_of(LIGHT_DIRECTIONAL, GLM_PIf));
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0.02F, 5, 0), 0.1F), layers[i]);
        finish_with(scene, passed[i], 0.005);

        /* ...and through two layers, from a glowing floor to the camera. */
        scene = trace_scene_create(4, 256);
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 9), glowing(1));
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 1, 0), 9), layers[i]);
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 2, 0), 9), layers[i]);
        finish_with(scene, glms_vec3_mul(passed[i], passed[i]), 0.015);
    }
}

TEST(a_slab_of_glass_passes_the_same_light_with_and_without_caustics)
{
    for (int caustics = 0; caustics <= 1; caustics++) {
        TraceScene *scene = floor_scene(caustics ? 16384 : 256);
        scene->settings.caustics = caustics;
        scene->settings.bounces = 2;
        Light sun = light_of(LIGHT_DIRECTIONAL, GLM_PIf);
        sun.angular_radius_degrees = 20;
        trace_scene_add_light(scene, VEC3(0, 0, 0), sun);
        Pose slab = {VEC3(0, 60, 0), QUAT_IDENTITY, VEC3(60, 1, 60)};
        trace_scene_add(scene, SHAPE_CUBE, slab, glass(1));
        finish_with(scene, GREY(0.96F * 0.96F), 0.03);
    }
}

typedef struct {
    double mean, variance; /* of one sample's brightness */
} Estimate;

static Estimate estimate_speck(const Tracer *tracer)
{
    FilmPixel pixel = {0};
    tracer_refine_row(tracer, 0, &pixel, (uint32_t)tracer->settings.samples);
    double mean = brightness(vector_of(pixel.radiance)) / pixel.samples;
    return (Estimate){mean, pixel.squared_brightness / pixel.samples - mean * mean};
}

TEST(aiming_at_a_glint_keeps_a_caustic_and_takes_out_noise)
{
    /* The floor's only light is a beam that comes from the side, and glances off a mirror. */
    TraceScene *scene = floor_scene(16384);
    scene->settings.bounces = 1;
    Material mirror = material_defaults;
    mirror.metallic = 1;
    mirror.roughness = 0.1F;
    Pose tilted = {VEC3(0, 2, 0), euler_to_quat(VEC3(0, 0, -135)), VEC3(0.4F, 1, 0.4F)};
    trace_scene_add(scene, SHAPE_PLANE, tilted, mirror);
    Light spot = light_of(LIGHT_SPOT, 100);
    spot.radius = 0.2F;
    spot.inner_cone_degrees = 10;
    spot.outer_cone_degrees = 15;
    array_push(&scene->frame.lights, (PlacedLight){spot, VEC3(2, 2, 0), VEC3(-1, 0, 0)});

    Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
    Estimate aimed = estimate_speck(tracer);
    caustic_map_free(&tracer->caustics);
    Estimate plain = estimate_speck(tracer);

    /* The light's mirror image is 4 m above the floor. The mirror's edge cuts off a little. */
    double expected = 100 / (16 * GLM_PI);
    assert_near(aimed.mean, expected, 0.08 * expected);
    assert_near(plain.mean, expected, 0.2 * expected);
    assert_true(aimed.variance < plain.variance / 4);
    tracer_destroy(tracer);
    trace_scene_destroy(scene);
}

TEST(the_camera_sees_through_the_back_of_a_one_sided_surface)
{
    TraceScene *scene = trace_scene_create(1, 4);
    trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 9), glowing(1));
    Pose upside_down = {VEC3(0, 1, 0), euler_to_quat(VEC3(0, 0, 180)), GREY(9)};
    trace_scene_add(scene, SHAPE_PLANE, upside_down, matte(0));
    finish_with(scene, GREY(1), 1e-6);
}

TEST(the_firefly_clamp_limits_only_bounced_light)
{
    TraceScene *scene = trace_scene_create(2, 256);
    Material wall = glowing(100);
    wall.base_color = VEC4(0.5F, 0.5F, 0.5F, 1);
    trace_scene_add(scene, SHAPE_CUBE, pose_at(VEC3(0, 0, 0), 30), wall);
    scene->settings.firefly_clamp = 0.01F;
    finish_with(scene, GREY(150), 1.5);
}

TEST(a_normal_map_tilts_the_surface_towards_the_top_of_its_image)
{
    /* The plane's image lies with its top towards -Z. The texel leans 37 degrees that way. */
    for (int mirrored = 0; mirrored <= 1; mirrored++) {
        TraceScene *scene = trace_scene_create(1, 4);
        scene->frame.camera.lens.height = 1e-3F;
        Material bumpy = matte(1);
        bumpy.maps[MAP_NORMAL].image = trace_scene_add_image(
            scene, (Pixels){(float[]){0.5F, 0.8F, 0.9F}, PIXELS_RGB_F32, 1, 1});
        Pose pose = {VEC3(0, 0, 0), QUAT_IDENTITY, VEC3(mirrored ? -1 : 1, 1, 1)};
        trace_scene_add(scene, SHAPE_PLANE, pose, bumpy);
        trace_scene_add_light(scene, VEC3(0, 4, -3), light_of(LIGHT_POINT, 25 * GLM_PIf));
        finish_with(scene, GREY(1), 0.005);
    }
}

TEST(a_lens_blurs_only_what_is_out_of_focus)
{
    /* A 0.2 m square, 10 m away. Focused at 5 m, the pixel sees a disc of radius 0.5 m there. */
    for (int is_focused = 0; is_focused <= 1; is_focused++) {
        TraceScene *scene = trace_scene_create(1, 4096);
        Lens *lens = &scene->frame.camera.lens;
        lens->projection = PROJECTION_PERSPECTIVE;
        lens->fov_y_degrees = 0.1F;
        lens->aperture_radius = 0.5F;
        lens->focus_distance = is_focused ? 10 : 5;
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 0.2F), glowing(1));
        finish_with(scene, GREY(is_focused ? 1 : 0.04F / (GLM_PIf * 0.25F)), 0.003);
    }
}

/* A symmetric lobe leaves a constant alone, and scales a linear ramp by its mean cosine. */
TEST(a_blurred_sky_is_the_sky_under_a_rough_mirrors_lobe)
{
    enum { ROWS = 64, STEPS = 1000 };
    Vec3 ramp[ROWS];
    for (int row = 0; row < ROWS; row++)
        ramp[row] = GREY(1 + cosf(((float)row + 0.5F) * GLM_PIf / ROWS));

    /* GGX at a roughness of 0.45, where the half vector has cos^2 = (1 + c) / 2. */
    double weight = 0;
    double moment = 0;
    for (int i = 0; i < STEPS; i++) {
        double c = (i + 0.5) / STEPS;
        double lobe = c / pow(1 + (pow(0.45, 4) - 1) * (1 + c) / 2, 2);
        weight += lobe;
        moment += lobe * c;
    }
    TraceScene *scene = trace_scene_create(1, 1); /* it looks at the ramp's black end */
    trace_scene_set_sky(scene, (Pixels){ramp, PIXELS_RGB_F32, 1, ROWS});
    scene->frame.environment.background = BACKGROUND_BLURRED_SKY;
    finish_with(scene, GREY(1 - moment / weight), 0.005);
}

TEST(a_mirrored_lamp_still_shines_from_its_front)
{
    TraceScene *scene = floor_scene(1024);
    Material punctual = glowing(1);
    punctual.double_sided = false;
    trace_scene_add(scene, SHAPE_PLANE, (Pose){VEC3(0, 1, 0), QUAT_IDENTITY, VEC3(2, -2, 2)},
                    punctual);
    finish_with(scene, GREY(0.5541F), 0.004);
}

TEST(an_occlusion_map_dims_the_sky_but_not_a_lamp)
{
    TraceScene *scene = trace_scene_create(1, 256);
    trace_scene_set_white_sky(scene);
    Material floor = matte(1);
    floor.maps[MAP_OCCLUSION].image =
        trace_scene_add_image(scene, (Pixels){(float[]){0.25F, 1, 1}, PIXELS_RGB_F32, 1, 1});
    trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 9), floor);
    trace_scene_add_light(scene, VEC3(0, 1, 0), light_of(LIGHT_DIRECTIONAL, GLM_PIf));
    finish_with(scene, GREY(1.25F), 0.01);
}

TEST(a_lens_clips_at_planes_and_not_at_spheres)
{
    /* The floor is 10 m deep everywhere, but up to 17 m away. */
    for (int is_too_near = 0; is_too_near <= 1; is_too_near++) {
        TraceScene *scene = trace_scene_create(4, 1);
        Lens *lens = &scene->frame.camera.lens;
        lens->projection = PROJECTION_PERSPECTIVE;
        lens->fov_y_degrees = 90;
        lens->near_clip = is_too_near ? 10.1F : 9.9F;
        lens->far_clip = is_too_near ? 100 : 10.1F;
        trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 100), glowing(1));
        finish_with(scene, GREY(is_too_near ? 0 : 1), 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_things_vanish_in_a_white_furnace),
        cmocka_unit_test(so_do_cloth_brushed_metal_paper_and_prisms),
        cmocka_unit_test(a_glowing_box_sums_its_bounces_as_a_geometric_series),
        cmocka_unit_test(a_point_light_follows_the_inverse_square_and_cosine_laws_at_any_radius),
        cmocka_unit_test(range_and_cone_fade_as_gltf_says),
        cmocka_unit_test(suns_and_many_lamps_add_up),
        cmocka_unit_test(a_light_with_a_radius_is_half_hidden_by_an_edge),
        cmocka_unit_test(a_glowing_square_gives_its_form_factor_from_its_front_only),
        cmocka_unit_test(a_small_sun_in_a_sky_image_is_found_with_few_samples),
        cmocka_unit_test(light_passes_holes_and_thin_glass),
        cmocka_unit_test(a_slab_of_glass_passes_the_same_light_with_and_without_caustics),
        cmocka_unit_test(aiming_at_a_glint_keeps_a_caustic_and_takes_out_noise),
        cmocka_unit_test(the_camera_sees_through_the_back_of_a_one_sided_surface),
        cmocka_unit_test(the_firefly_clamp_limits_only_bounced_light),
        cmocka_unit_test(a_normal_map_tilts_the_surface_towards_the_top_of_its_image),
        cmocka_unit_test(a_lens_blurs_only_what_is_out_of_focus),
        cmocka_unit_test(a_blurred_sky_is_the_sky_under_a_rough_mirrors_lobe),
        cmocka_unit_test(a_mirrored_lamp_still_shines_from_its_front),
        cmocka_unit_test(an_occlusion_map_dims_the_sky_but_not_a_lamp),
        cmocka_unit_test(a_lens_clips_at_planes_and_not_at_spheres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
