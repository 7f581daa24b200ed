/* Where shadows fall, how soft they are, and when their maps are drawn. */
#include "render/lighting/shadow_views.h"
#include "support/lit_floor.h"

/* A tile 0.5 m wide, 1 m above the floor. Seen from above, only its back is there, so it hides
 * nothing of its shadow. */
static uint32_t add_blocker(RenderRig *rig, Vec3 over, Material material)
{
    return rig_add(rig, SHAPE_PLANE, placed(VEC3(over.x, 1, over.z), VEC3(0.5F, -1, 0.5F)),
                   rig_material(rig, material), 2);
}

/* To within a pixel and a half. */
static void assert_square_shadow(RenderRig *rig, Vec3 center, float half_width)
{
    Pixels picture = rig_picture(rig, 1);
    for (int side = 0; side < 4; side++) {
        Vec3 out = glms_vec3_scale(vec3_axis(side & 2), side % 2 ? -1 : 1);
        assert_near(radiance_at(rig, picture, vec3_along(center, out, half_width - 0.047F)), 0, 0);
        assert_true(radiance_at(rig, picture, vec3_along(center, out, half_width + 0.047F)) > 0.1F);
    }
}

RIG_TEST(each_kind_of_light_casts_its_shadow_where_geometry_says)
{
    add_floor(rig, 6);
    add_blocker(rig, ORIGIN, material_defaults);
    Light *light =
        add_light(rig, LIGHT_DIRECTIONAL, 2, VEC3(-0.8F, 2, 0.3F), VEC3(0.5F, -1, -0.25F));
    assert_square_shadow(rig, VEC3(0.5F, 0, -0.25F), 0.25F);

    /* This one crosses from one face of the point light's cube to another. */
    light->intensity = 20;
    light->outer_cone_degrees = 60;
    for (light->kind = LIGHT_POINT; light->kind <= LIGHT_SPOT; light->kind++)
        assert_square_shadow(rig, VEC3(0.8F, 0, -0.3F), 0.5F);

    light->kind = LIGHT_POINT;
    light->casts_shadows = false;
    assert_true(radiance_at(rig, rig_picture(rig, 1), VEC3(0.8F, 0, -0.3F)) > 0.1F);
}

RIG_TEST(the_suns_shadow_stays_sharp_on_a_ten_kilometre_site)
{
    add_floor(rig, 10000);
    Vec3 site = VEC3(3000, 0, -2000);
    add_blocker(rig, site, material_defaults);
    rig_look(rig, VEC3(3000, 5, -2000), site);
    add_light(rig, LIGHT_DIRECTIONAL, 2, ORIGIN, VEC3(0.5F, -1, 0));
    assert_square_shadow(rig, VEC3(3000.5F, 0, -2000), 0.25F);
}

RIG_TEST(a_larger_bulb_softens_the_shadow_and_holes_and_glass_cast_none)
{
    add_floor(rig, 6);
    Material material = material_defaults;
    add_blocker(rig, ORIGIN, material);
    Light *light = add_light(rig, LIGHT_POINT, 10, VEC3(0, 2, 0), DOWN);

    /* Half way up, the penumbra is as wide as the bulb. */
    light->radius = 0.08F;
    Pixels picture = rig_picture(rig, 16);
    for (int column = 75; column < 85; column++) {
        Vec3 point = floor_point(rig, column, 64);
        float x = CLAMP((0.5F - point.x) / light->radius, -1, 1);
        float share_of_disc = (acosf(x) - x * sqrtf(1 - x * x)) / GLM_PIf;
        assert_near(radiance_at(rig, picture, point) /
                        floor_radiance(rig->frame.lights.items, point),
                    share_of_disc, 0.1);
    }

    for (int is_glass = 0; is_glass < 2; is_glass++) {
        material.alpha_mode = is_glass ? ALPHA_OPAQUE : ALPHA_MASK;
        material.base_color.w = 0.2F;
        material.transmission = is_glass;
        library_set_material(&rig->library, rig->last_id, &material);
        rig_draw(rig);
        assert_near(radiance_at(rig, rig_screen(rig), ORIGIN), 10 / (4 * GLM_PI), 0.01);
    }
}

RIG_TEST(a_lit_sphere_does_not_shade_itself)
{
    rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(3, 3, 3)),
            rig_material(rig, matte_material(ONE)), 1);
    Light *light = add_light(rig, LIGHT_POINT, 30, VEC3(4, 2, 2), VEC3(-2, -1, -1));
    light->radius = 0.1F;
    light->angular_radius_degrees = 2;
    for (light->kind = LIGHT_POINT; light->kind <= LIGHT_DIRECTIONAL; light->kind++) {
        light->intensity = light->kind == LIGHT_DIRECTIONAL ? 3 : 30;
        light->casts_shadows = true;
        Pixels shadowed = rig_picture(rig, 1);
        light->casts_shadows = false;
        Pixels plain = rig_picture(rig, 1);
        for (int y = 0; y < RIG_SIZE; y++)
            for (int x = 0; x < RIG_SIZE; x++)
                assert_near(linear_at(shadowed, VEC2(x, y)).y, linear_at(plain, VEC2(x, y)).y,
                            0.03);
    }
}

RIG_TEST(a_shadow_map_is_drawn_again_only_when_what_it_sees_changes)
{
    add_floor(rig, 6);
    uint32_t blocker = add_blocker(rig, VEC3(-1, 0, 0), material_defaults);
    add_light(rig, LIGHT_SPOT, 10, VEC3(-1, 2, 0), DOWN)->outer_cone_degrees = 30;
    add_light(rig, LIGHT_SPOT, 10, VEC3(1.5F, 2, 0), DOWN)->outer_cone_degrees = 30;
    add_light(rig, LIGHT_DIRECTIONAL, 0.001F, ORIGIN, DOWN);
    assert_int_equal(rig_draw(rig).shadow_views_drawn, 3);

    rig_look(rig, VEC3(1, 5, 1), ORIGIN);
    rig_set_flags(rig, blocker, RENDERABLE_SELECTED);
    Material red = matte_material(VEC3(1, 0, 0));
    library_set_material(&rig->library, rig->last_id, &red);
    rig->frame.lights.items[0].light.intensity = 12;
    assert_int_equal(rig_draw(rig).shadow_views_drawn, 0);

    rig_move(rig, blocker, placed(VEC3(-1.4F, 1, 0), VEC3(0.2F, -1, 0.2F)));
    assert_int_equal(rig_draw(rig).shadow_views_drawn, 2);
    assert_true(radiance_at(rig, rig_screen(rig), VEC3(-1, 0, 0)) > 0.5F);
    assert_true(radiance_at(rig, rig_screen(rig), VEC3(-1.8F, 0, 0)) < 0.01F);

    rig->frame.lights.items[1].position.z += 0.1F;
    assert_int_equal(rig_draw(rig).shadow_views_drawn, 1);
}

RIG_TEST(the_brightest_lights_get_the_shadows)
{
    add_floor(rig, 6);
    for (int i = 0; i < MAX_SHADOW_LIGHTS + 2; i++) {
        Vec3 over = VEC3(i % 4 - 1.5F, 0, floorf(i / 4.0F) - 1);
        add_blocker(rig, over, material_defaults);
        Light *light =
            add_light(rig, LIGHT_SPOT, i == 0 || i == 5 ? 5 : 10, VEC3(over.x, 2, over.z), DOWN);
        light->inner_cone_degrees = 5;
        light->outer_cone_degrees = 10;
    }
    Pixels picture = rig_picture(rig, 1);
    for (int i = 0; i < MAX_SHADOW_LIGHTS + 2; i++) {
        Vec3 under = rig->frame.lights.items[i].position;
        assert_near(radiance_at(rig, picture, under), i == 0 || i == 5 ? 5 / (4 * GLM_PI) : 0,
                    0.01);
    }
}

RIG_TEST(the_grounds_shadow_follows_a_change_of_material)
{
    rig->frame.environment.ground = GROUND_SHADOW;
    rig->frame.environment.sky = SKY_STUDIO;
    rig->frame.environment.strength = 1;
    rig->frame.environment.background_color = ONE;
    rig_look(rig, VEC3(0, 3, 4), ORIGIN);
    Material material = matte_material(ONE);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 1.5F, 0), VEC3(2, 0.1F, 1)),
            rig_material(rig, material), 1);
    rig_settle(rig);
    float shaded = linear_at(rig_screen(rig), rig_project(rig, ORIGIN)).x;
    material.transmission = 1;
    library_set_material(&rig->library, rig->last_id, &material);
    rig_settle(rig);
    assert_true(shaded < 0.95F);
    assert_near(linear_at(rig_screen(rig), rig_project(rig, ORIGIN)).x, 1, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_kind_of_light_casts_its_shadow_where_geometry_says),
        rig_test(the_suns_shadow_stays_sharp_on_a_ten_kilometre_site),
        rig_test(a_larger_bulb_softens_the_shadow_and_holes_and_glass_cast_none),
        rig_test(a_lit_sphere_does_not_shade_itself),
        rig_test(a_shadow_map_is_drawn_again_only_when_what_it_sees_changes),
        rig_test(the_brightest_lights_get_the_shadows),
        rig_test(the_grounds_shadow_follows_a_change_of_material),
    };
    return rig_run(tests);
}
