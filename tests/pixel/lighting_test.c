/* Lights and skies, against what the equations say. */
#include "frame/studio.h"
#include "frame/tonemap.h"
#include "support/lit_floor.h"

/* With shadows on and nothing to cast them, this is also a search for acne. */
static void assert_floor_is_lit_as_computed(RenderRig *rig)
{
    Pixels picture = rig_picture(rig, 1);
    for (int y = 0; y < rig->size.height; y += 3) {
        for (int x = 0; x < rig->size.width; x += 3) {
            float expected = 0;
            for (size_t i = 0; i < rig->frame.lights.count; i++)
                expected += floor_radiance(&rig->frame.lights.items[i], floor_point(rig, x, y));
            assert_near(bytes_at(picture, VEC2(x, y)).y, srgb_byte_from_linear(expected), 1);
        }
    }
}

RIG_TEST(a_point_light_falls_off_by_the_inverse_square)
{
    add_floor(rig, 10);
    Light *light = add_light(rig, LIGHT_POINT, 2, VEC3(0.3F, 1, -0.2F), DOWN);
    assert_floor_is_lit_as_computed(rig);
    light->range = 1.8F;
    assert_floor_is_lit_as_computed(rig);
    light->range = 0;
    light->radius = 0.3F;
    rig->frame.lights.items[0].position.y = 0.4F;
    assert_floor_is_lit_as_computed(rig);
}

RIG_TEST(a_spot_light_fades_between_its_cones)
{
    add_floor(rig, 10);
    Light *light = add_light(rig, LIGHT_SPOT, 8, VEC3(-0.5F, 2, 0), VEC3(0.3F, -1, 0));
    light->inner_cone_degrees = 10;
    light->outer_cone_degrees = 35;
    assert_floor_is_lit_as_computed(rig);
    light->outer_cone_degrees = 85;
    assert_floor_is_lit_as_computed(rig);
}

RIG_TEST(three_hundred_lights_each_light_their_own_patch)
{
    add_floor(rig, 10);
    Random random = {6};
    for (int i = 0; i < 300; i++) {
        Vec3 position = random_vec3(&random, -2, 2);
        position.y = 0.15F;
        add_light(rig, LIGHT_POINT, 0.02F, position, DOWN)->range =
            random_between(&random, 0.2F, 0.6F);
    }
    assert_floor_is_lit_as_computed(rig);
}

RIG_TEST(the_sun_gives_its_lux_by_the_cosine_law_and_exposure_doubles_it)
{
    add_floor(rig, 10);
    add_light(rig, LIGHT_DIRECTIONAL, 2, ORIGIN, VEC3(sqrtf(3), -1, 0));
    assert_near(radiance_at(rig, rig_picture(rig, 1), ORIGIN), 2 * 0.5 / GLM_PI, 0.004);
    rig->frame.environment.exposure_stops = 1;
    assert_near(radiance_at(rig, rig_picture(rig, 1), ORIGIN), 4 * 0.5 / GLM_PI, 0.006);

    /* Daylight is more than a half float holds, until it is exposed. */
    rig->frame.lights.items[0].light.intensity = 1 << 20;
    rig->frame.environment.exposure_stops = -19;
    assert_near(radiance_at(rig, rig_picture(rig, 1), ORIGIN), 2 * 0.5 / GLM_PI, 0.004);
}

RIG_TEST(a_highlight_is_as_bright_as_the_microfacet_model_says)
{
    /* Head-on, F = F0, V = 1/4 and D = 1 / (pi alpha^2). */
    Material black = material_defaults;
    black.base_color = VEC4(0, 0, 0, 1);
    rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, rig_material(rig, black), 1);
    add_light(rig, LIGHT_DIRECTIONAL, 10, ORIGIN, VEC3(0, 0, -1));
    assert_near(radiance_at(rig, rig_picture(rig, 1), ORIGIN),
                10 * 0.04 / (4 * GLM_PI * 0.25 * 0.25), 0.01);

    /* A coat over a surface with no highlight of its own gives the same. */
    black.ior = 1;
    black.clearcoat = 1;
    black.clearcoat_roughness = 0.5F;
    library_set_material(&rig->library, rig->last_id, &black);
    assert_near(radiance_at(rig, rig_picture(rig, 1), ORIGIN),
                10 * 0.04 / (4 * GLM_PI * 0.25 * 0.25), 0.01);
}

RIG_TEST(white_spheres_vanish_in_a_white_furnace)
{
    rig_set_sky(rig, 1, 1, &VEC3(0.5F, 0.5F, 0.5F));
    rig->frame.environment.background = BACKGROUND_SKY;
    for (int i = 0; i < 16; i++) {
        Material white = material_defaults;
        white.roughness = (float)(i % 4) / 3;
        white.metallic = i < 4 ? 1 : i < 8 ? 0.5F : 0;
        white.clearcoat = i >= 12;
        white.sheen_color = glms_vec3_fill(i % 3 == 0);
        white.anisotropy = i % 5 == 0;
        white.translucency = i == 9;
        white.specular = i == 10 ? 0.3F : 1;
        Vec3 position = VEC3(i % 4 - 1.5F, floorf(i / 4.0F) - 1.5F, 0);
        rig_add(rig, SHAPE_SPHERE, placed(position, ONE), rig_material(rig, white), i);
    }
    Pixels picture = rig_picture(rig, 1);
    for (int y = 0; y < RIG_SIZE; y++)
        for (int x = 0; x < RIG_SIZE; x++)
            assert_vec3_near(bytes_at(picture, VEC2(x, y)), VEC3(187.5F, 187.5F, 187.5F), 1.5);
}

/* What the processor gets by summing the studio over the hemisphere. */
static Vec3 studio_on_matte_white(Vec3 normal)
{
    Vec3 sum = ORIGIN;
    for (int y = 0; y < 100; y++) {
        for (int x = 0; x < 200; x++) {
            Vec3 l = sky_direction_from_uv(VEC2((x + 0.5F) / 200, (y + 0.5F) / 100));
            float solid_angle = sqrtf(1 - l.y * l.y) * glm_pow2(GLM_PIf / 100);
            float cosine = MAX(glms_vec3_dot(normal, l), 0);
            sum = vec3_along(sum, studio_radiance(l), cosine * solid_angle / GLM_PIf);
        }
    }
    return sum;
}

RIG_TEST(the_studio_lights_each_side_as_its_integral_says_and_turns_with_the_sky)
{
    rig->frame.environment.sky = SKY_STUDIO;
    rig->frame.environment.strength = 0.5F;
    rig_add(rig, SHAPE_CUBE, MAT4_IDENTITY, rig_material(rig, matte_material(ONE)), 1);
    for (int side = 0; side < 6; side++) {
        Vec3 normal = glms_vec3_scale(vec3_axis(side / 2), side % 2 ? -1 : 1);
        rig_look(rig, glms_vec3_scale(normal, 5), ORIGIN);
        assert_vec3_near(linear_at(rig_picture(rig, 1), VEC2(64, 64)),
                         glms_vec3_scale(studio_on_matte_white(normal), 0.5F), 0.02);
    }

    /* A quarter turn takes +Z to +X. */
    rig->frame.environment.rotation_degrees = 90;
    rig_look(rig, VEC3(5, 0, 0), ORIGIN);
    assert_vec3_near(linear_at(rig_picture(rig, 1), VEC2(64, 64)),
                     glms_vec3_scale(studio_on_matte_white(VEC3(0, 0, 1)), 0.5F), 0.02);
}

RIG_TEST(a_sun_of_one_texel_lights_by_the_cosine_law_and_loses_no_energy)
{
    Vec3 *sky = ARENA_NEW(&rig->arena, Vec3, 1024 * 512);
    Vec3 sun = sky_direction_from_uv(VEC2(700.5F / 1024, 150.5F / 512));
    float solid_angle = sqrtf(1 - sun.y * sun.y) * glm_pow2(GLM_PIf / 512);
    sky[150 * 1024 + 700] = glms_vec3_scale(ONE, 4 * GLM_PIf / solid_angle);
    rig_set_sky(rig, 1024, 512, sky);
    rig->frame.environment.strength = 0.2F;
    rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(4, 4, 4)),
            rig_material(rig, matte_material(ONE)), 1);

    Pixels picture = rig_picture(rig, 1);
    for (int y = 24; y < 104; y++) {
        for (int x = 24; x < 104; x++) {
            Vec3 n = VEC3((x - 63.5F) / 64, (63.5F - y) / 64, 0);
            n.z = sqrtf(1 - glms_vec3_norm2(n));
            assert_near(linear_at(picture, VEC2(x, y)).y, 0.8 * MAX(glms_vec3_dot(n, sun), 0),
                        0.04);
        }
    }
}

RIG_TEST(a_sky_image_lies_the_same_way_behind_the_scene_and_in_a_mirror)
{
    Vec3 sky[32][64];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 64; x++) {
            Vec3 d = sky_direction_from_uv(VEC2((x + 0.5F) / 64, (y + 0.5F) / 32));
            sky[y][x] = glms_vec3_adds(glms_vec3_scale(d, 0.4F), 0.5F);
        }
    }
    rig_set_sky(rig, 64, 32, &sky[0][0]);
    rig->frame.environment.background = BACKGROUND_SKY;
    Material mirror = material_defaults;
    mirror.metallic = 1;
    mirror.roughness = 0;
    rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(3, 3, 3)), rig_material(rig, mirror), 1);

    Random random = {2};
    for (int i = 0; i < 12; i++) {
        Vec3 back = glms_vec3_normalize(random_vec3(&random, -1, 1));
        rig_look(rig, glms_vec3_scale(back, 5), ORIGIN);
        Pixels picture = rig_picture(rig, 1);
        assert_vec3_near(linear_at(picture, VEC2(2, 2)),
                         glms_vec3_adds(glms_vec3_scale(back, -0.4F), 0.5F), 0.01);
        assert_vec3_near(linear_at(picture, VEC2(64, 64)),
                         glms_vec3_adds(glms_vec3_scale(back, 0.4F), 0.5F), 0.02);
    }
}

RIG_TEST(the_tone_map_is_the_same_as_the_processors)
{
    Environment *environment = &rig->frame.environment;
    environment->tonemap = TONEMAP_NEUTRAL;
    environment->background_color = VEC3(0.9F, 0.02F, 1);
    Random random = {3};
    Vec3 colors[9];
    for (int i = 0; i < 9; i++) {
        Material glow = matte_material(ORIGIN);
        glow.emissive = random_vec3(&random, 0, 1);
        glow.emissive_strength = exp2f(i - 4);
        colors[i] = glms_vec3_scale(glow.emissive, glow.emissive_strength);
        rig_add(rig, SHAPE_CUBE, placed(VEC3(0.4F * (i - 4), 0, 0), VEC3(0.3F, 1, 1)),
                rig_material(rig, glow), i);
    }
    Pixels picture = rig_picture(rig, 4);
    for (int i = 0; i < 9; i++) {
        Vec3 shown = bytes_at(picture, rig_project(rig, VEC3(0.4F * (i - 4), 0, 0)));
        Vec3 expected = tonemap_apply(environment, colors[i]);
        for (int channel = 0; channel < 3; channel++)
            assert_near(shown.raw[channel], srgb_byte_from_linear(expected.raw[channel]), 1);
    }
    assert_vec3_near(bytes_at(picture, VEC2(0, 0)), VEC3(243, 39, 255), 0);

    /* By the specification, a lit base colour up to 0.8 comes through once F90 is taken off. */
    assert_vec3_near(tonemap_neutral(VEC3(0.54F, 0.24F, 0.14F)), VEC3(0.5F, 0.2F, 0.1F), 1e-6);
    assert_vec3_near(tonemap_neutral(VEC3(1.04F, 1.04F, 1.04F)), VEC3(0.88F, 0.88F, 0.88F), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_point_light_falls_off_by_the_inverse_square),
        rig_test(a_spot_light_fades_between_its_cones),
        rig_test(three_hundred_lights_each_light_their_own_patch),
        rig_test(the_sun_gives_its_lux_by_the_cosine_law_and_exposure_doubles_it),
        rig_test(a_highlight_is_as_bright_as_the_microfacet_model_says),
        rig_test(white_spheres_vanish_in_a_white_furnace),
        rig_test(the_studio_lights_each_side_as_its_integral_says_and_turns_with_the_sky),
        rig_test(a_sun_of_one_texel_lights_by_the_cosine_law_and_loses_no_energy),
        rig_test(a_sky_image_lies_the_same_way_behind_the_scene_and_in_a_mirror),
        rig_test(the_tone_map_is_the_same_as_the_processors),
    };
    return rig_run(tests);
}
