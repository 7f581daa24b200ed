/* Materials, textures and vertex attributes. */
#include "support/render_rig.h"

#define RED VEC3(255, 0, 0)
#define GREEN VEC3(0, 255, 0)
#define BLUE VEC3(0, 0, 255)
#define GREY VEC3(128, 128, 128)

static const Vec3 positions[] = {{{-1, 1, 0}}, {{1, 1, 0}}, {{-1, -1, 0}}, {{1, -1, 0}}};
static const Vec3 normals[] = {{{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}, {{0, 0, 1}}};
static const Vec2 upright_uvs[] = {{{0, 0}}, {{1, 0}}, {{0, 1}}, {{1, 1}}};
static const Vec2 mirrored_uvs[] = {{{1, 0}}, {{0, 0}}, {{1, 1}}, {{0, 1}}};
static const uint32_t indices[] = {0, 2, 3, 0, 3, 1};

/* A square 2 m wide that faces the camera. */
static Geometry square(void)
{
    return (Geometry){TOPOLOGY_TRIANGLES,
                      4,
                      6,
                      indices,
                      positions,
                      normals,
                      .uvs = {upright_uvs, mirrored_uvs},
                      .bounds = {VEC3(-1, -1, 0), VEC3(1, 1, 0)}};
}

/* Replaces what was shown before. */
static Pixels show(RenderRig *rig, Geometry geometry, Material material, Vec3 scale)
{
    if (rig->frame.renderables.count)
        frame_remove(&rig->frame, 0);
    frame_add(&rig->frame, &(Renderable){placed(ORIGIN, scale),
                                         library_set_geometry(&rig->library, 1, &geometry),
                                         library_set_material(&rig->library, 2, &material)});
    return rig_picture(rig, 1);
}

/* In reading order. */
static void assert_quarters(Pixels picture, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    assert_vec3_near(bytes_at(picture, VEC2(48, 48)), a, 1);
    assert_vec3_near(bytes_at(picture, VEC2(80, 48)), b, 1);
    assert_vec3_near(bytes_at(picture, VEC2(48, 80)), c, 1);
    assert_vec3_near(bytes_at(picture, VEC2(80, 80)), d, 1);
}

static Material chequered(RenderRig *rig)
{
    static const uint8_t texels[] = {255, 0, 0,   255, 0,   255, 0,   100,
                                     0,   0, 255, 160, 128, 128, 128, 0};
    Material material = unlit_material(ONE);
    material.maps[MAP_BASE_COLOR].image = rig_image(rig, 2, 2, texels);
    material.maps[MAP_BASE_COLOR].filter = FILTER_NEAREST;
    return material;
}

static Id flat_image(RenderRig *rig, uint8_t red, uint8_t green, uint8_t blue)
{
    return rig_image(rig, 1, 1, (const uint8_t[]){red, green, blue, 255});
}

static Vec3 middle(Pixels picture)
{
    return linear_at(picture, VEC2(64, 64));
}

RIG_TEST(a_texture_lies_as_its_uvs_transform_and_sampler_say)
{
    Material material = chequered(rig);
    TextureMap *map = &material.maps[MAP_BASE_COLOR];
    assert_quarters(show(rig, square(), material, ONE), RED, GREEN, BLUE, GREY);
    map->uv_set = 1;
    assert_quarters(show(rig, square(), material, ONE), GREEN, RED, GREY, BLUE);
    map->uv_set = 0;

    map->offset = VEC2(1.5F, 0);
    assert_quarters(show(rig, square(), material, ONE), GREEN, RED, GREY, BLUE);
    map->wrap_u = WRAP_CLAMP;
    assert_quarters(show(rig, square(), material, ONE), GREEN, GREEN, GREY, GREY);
    map->wrap_u = WRAP_MIRROR;
    assert_quarters(show(rig, square(), material, ONE), RED, RED, BLUE, BLUE);

    /* A quarter turn takes (u, v) to (v, -u). */
    map->offset = VEC2(0, 0);
    map->rotation_degrees = 90;
    assert_quarters(show(rig, square(), material, ONE), BLUE, RED, GREY, GREEN);
    map->scale = VEC2(0.5F, 1);
    assert_quarters(show(rig, square(), material, ONE), BLUE, BLUE, GREY, GREY);
}

RIG_TEST(a_distant_texture_averages_in_linear_light)
{
    static const uint8_t stripes[] = {255, 255, 255, 255, 0, 0, 0, 255};
    Material material = unlit_material(ONE);
    material.maps[MAP_BASE_COLOR].image = rig_image(rig, 2, 1, stripes);
    material.maps[MAP_BASE_COLOR].scale = VEC2(333, 333);
    assert_near(middle(show(rig, square(), material, ONE)).x, 0.5, 0.02);
}

RIG_TEST(an_image_counts_once_its_pixels_arrive_whatever_its_size)
{
    Material material = unlit_material(VEC3(1, 1, 0));
    material.maps[MAP_BASE_COLOR].image = 77;
    assert_vec3_near(middle(show(rig, square(), material, ONE)), VEC3(1, 1, 0), 0);

    /* Wider than any device's textures. */
    enum { WIDTH = 40000 };
    ImageHandle image = library_set_image(&rig->library, 77, "", (EncodedImage){0});
    for (int channel = 0; channel < 2; channel++) {
        uint8_t *texels = memory_alloc(WIDTH, 4);
        for (int x = 0; x < WIDTH; x++)
            texels[4 * x + channel] = 255;
        library_set_pixels(&rig->library, image, (Pixels){texels, PIXELS_RGBA8, WIDTH, 1});
        assert_vec3_near(middle(rig_picture(rig, 1)), vec3_axis(channel), 0);
    }
}

RIG_TEST(an_hdr_image_serves_as_a_texture_up_to_white)
{
    Material material = unlit_material(ONE);
    material.maps[MAP_BASE_COLOR].image = 77;
    ImageHandle image = library_set_image(&rig->library, 77, "", (EncodedImage){0});
    void *texel = memory_copy(&VEC3(2, 0.5F, 0.125F), sizeof(Vec3));
    library_set_pixels(&rig->library, image, (Pixels){texel, PIXELS_RGB_F32, 1, 1});
    assert_vec3_near(middle(show(rig, square(), material, ONE)), VEC3(1, 0.5F, 0.125F), 0.005);
}

RIG_TEST(opacity_is_ignored_cut_or_blended)
{
    Material material = chequered(rig);
    material.alpha_mode = ALPHA_MASK;
    assert_quarters(show(rig, square(), material, ONE), RED, ORIGIN, BLUE, ORIGIN);
    material.alpha_cutoff = 0.3F;
    assert_quarters(show(rig, square(), material, ONE), RED, GREEN, BLUE, ORIGIN);

    material.alpha_mode = ALPHA_BLEND;
    Pixels picture = show(rig, square(), material, ONE);
    assert_vec3_near(linear_at(picture, VEC2(80, 48)), VEC3(0, 100 / 255.0F, 0), 0.005);

    rig->frame.has_transparent_background = true;
    picture = rig_picture(rig, 4);
    assert_vec3_near(bytes_at(picture, VEC2(80, 48)), GREEN, 1);
    assert_near(alpha_at(picture, VEC2(80, 48)), 100, 1);
    assert_int_equal(alpha_at(picture, VEC2(48, 48)), 255);
    assert_int_equal(alpha_at(picture, VEC2(5, 5)), 0);
}

RIG_TEST(blended_objects_are_drawn_from_far_to_near)
{
    for (int i = 0; i < 3; i++) {
        Material veil = unlit_material(vec3_axis(i));
        veil.alpha_mode = ALPHA_BLEND;
        veil.base_color.w = 0.5F;
        rig_add(rig, SHAPE_CUBE, placed(VEC3(0, 0, (i + 1) % 3 - 1), VEC3(1, 1, 0.1F)),
                rig_material(rig, veil), i);
    }
    assert_vec3_near(middle(rig_picture(rig, 1)), VEC3(0.25F, 0.5F, 0.125F), 0.005);
    rig_look(rig, VEC3(0, 0, -5), ORIGIN);
    assert_vec3_near(middle(rig_picture(rig, 1)), VEC3(0.25F, 0.125F, 0.5F), 0.005);
}

RIG_TEST(a_back_is_culled_or_lit_as_a_front_and_a_mirror_keeps_the_front)
{
    Light sun = light_defaults;
    sun.kind = LIGHT_DIRECTIONAL;
    sun.intensity = GLM_PIf / 2;
    array_push(&rig->frame.lights, (PlacedLight){sun, .direction = VEC3(0, 0, -1)});
    Material material = matte_material(ONE);
    Geometry geometry = square();
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        geometry.normals = has_normals ? normals : NULL;
        material.double_sided = false;
        assert_near(middle(show(rig, geometry, material, VEC3(-1, 1, 1))).x, 0.5, 0.005);
        assert_near(middle(show(rig, geometry, material, VEC3(1, 1, 0))).x, 0.5, 0.005);
        assert_near(middle(show(rig, geometry, material, VEC3(-1, 1, -1))).x, 0, 0);
        material.double_sided = true;
        assert_near(middle(show(rig, geometry, material, VEC3(-1, 1, -1))).x, 0.5, 0.005);
    }
}

RIG_TEST(a_normal_map_leans_the_same_way_with_and_without_tangents)
{
    static const Vec4 tangents[] = {{{1, 0, 0, 1}}, {{1, 0, 0, 1}}, {{1, 0, 0, 1}}, {{1, 0, 0, 1}}};
    rig->frame.view_mode = VIEW_NORMALS;
    Material material = material_defaults;
    material.double_sided = true;

    /* (0.6, 0.48, 0.64): to the right, and up the image. */
    material.maps[MAP_NORMAL].image = flat_image(rig, 204, 189, 209);
    Geometry geometry = square();
    for (int has_tangents = 0; has_tangents < 2; has_tangents++) {
        geometry.tangents = has_tangents ? tangents : NULL;
        assert_vec3_near(bytes_at(show(rig, geometry, material, ONE), VEC2(64, 64)),
                         VEC3(204, 189, 209), 1);
        assert_vec3_near(bytes_at(show(rig, geometry, material, VEC3(-1, 1, 1)), VEC2(64, 64)),
                         VEC3(51, 189, 209), 1);
        assert_vec3_near(bytes_at(show(rig, geometry, material, VEC3(-1, 1, -1)), VEC2(64, 64)),
                         VEC3(204, 66, 209), 1);
    }
    geometry.tangents = NULL;
    geometry.uvs[0] = mirrored_uvs;
    assert_vec3_near(bytes_at(show(rig, geometry, material, ONE), VEC2(64, 64)), VEC3(51, 189, 209),
                     1);
}

RIG_TEST(each_map_is_read_from_its_own_channel_and_colour_space)
{
    rig_set_sky(rig, 1, 1, &ONE);
    Material material = matte_material(ONE);
    material.maps[MAP_OCCLUSION].image = flat_image(rig, 128, 0, 255);
    assert_near(middle(show(rig, square(), material, ONE)).x, 128 / 255.0, 0.005);
    material.occlusion_strength = 0.5F;
    assert_near(middle(show(rig, square(), material, ONE)).x, 0.75, 0.007);

    /* The same image, now as a colour. */
    Material glow = matte_material(ORIGIN);
    glow.emissive = ONE;
    glow.maps[MAP_EMISSIVE].image = rig->last_id;
    assert_vec3_near(middle(show(rig, square(), glow, ONE)), VEC3(0.216F, 0, 1), 0.005);

    /* A black metal reflects nothing head-on; a black dielectric, 4%. */
    Material black = material_defaults;
    black.base_color = VEC4(0, 0, 0, 1);
    black.metallic = 1;
    black.maps[MAP_METALLIC_ROUGHNESS].image = flat_image(rig, 0, 0, 255);
    assert_near(middle(show(rig, square(), black, ONE)).x, 0, 0.001);
    black.maps[MAP_METALLIC_ROUGHNESS].image = flat_image(rig, 255, 0, 0);
    assert_near(middle(show(rig, square(), black, ONE)).x, 0.04, 0.002);
}

RIG_TEST(vertex_colours_tint_triangles_lines_and_points)
{
    static const Vec4 colors[] = {
        {{1, 0.5F, 0, 1}}, {{1, 0.5F, 0, 1}}, {{1, 0.5F, 0, 1}}, {{1, 0.5F, 0, 1}}};
    Geometry geometry = square();
    geometry.colors = colors;
    assert_vec3_near(middle(show(rig, geometry, unlit_material(VEC3(0.5F, 1, 1)), ONE)),
                     VEC3(0.5F, 0.5F, 0), 0.005);

    /* Without normals, those are unlit. */
    geometry.normals = NULL;
    geometry.topology = TOPOLOGY_LINES;
    Pixels picture = show(rig, geometry, material_defaults, VEC3(1 - 1 / 64.0F, 1, 1));
    assert_vec3_near(linear_at(picture, VEC2(32, 64)), VEC3(1, 0.5F, 0), 0.005);
    assert_vec3_near(linear_at(picture, VEC2(40, 64)), ORIGIN, 0);
    geometry.topology = TOPOLOGY_POINTS;
    picture = show(rig, geometry, material_defaults, ONE);
    assert_vec3_near(linear_at(picture, VEC2(32, 32)), VEC3(1, 0.5F, 0), 0.005);
    assert_vec3_near(linear_at(picture, VEC2(32, 64)), ORIGIN, 0);
}

RIG_TEST(glass_tints_what_is_behind_it)
{
    rig->frame.environment.background_color = VEC3(0.5F, 0.5F, 0.5F);
    Material glass = material_defaults;
    glass.base_color = VEC4(1, 0.5F, 0.25F, 1);
    glass.roughness = 0;
    glass.transmission = 1;
    show(rig, square(), glass, ONE);
    rig_add(rig, SHAPE_CUBE, placed(VEC3(-1, 0, -2), ONE), rig_material(rig, unlit_material(ONE)),
            1);
    Pixels picture = rig_picture(rig, 1);
    assert_vec3_near(linear_at(picture, VEC2(40, 64)), VEC3(0.96F, 0.48F, 0.24F), 0.01);
    assert_vec3_near(linear_at(picture, VEC2(80, 64)), VEC3(0.48F, 0.24F, 0.12F), 0.01);
}

RIG_TEST(the_view_modes_show_what_they_name)
{
    rig->frame.environment = environment_defaults;
    rig->frame.environment.exposure_stops = 3;
    rig->frame.view_mode = VIEW_UVS;
    Pixels picture = show(rig, square(), material_defaults, ONE);
    assert_vec3_near(bytes_at(picture, VEC2(84, 36)), VEC3(255 * 52.5F / 64, 255 * 4.5F / 64, 64),
                     1);

    rig->frame.view_mode = VIEW_WIREFRAME;
    picture = rig_picture(rig, 4);
    assert_true(bytes_at(picture, VEC2(50, 50)).x > 150);
    assert_true(bytes_at(picture, VEC2(50, 70)).x < 70);

    rig_add(rig, SHAPE_CUBE, placed(VEC3(1.4F, 0, 1.5F), VEC3(0.5F, 1, 1)), (MaterialHandle){0}, 5);
    rig->frame.view_mode = VIEW_DEPTH;
    picture = rig_picture(rig, 1);
    assert_near(bytes_at(picture, VEC2(110, 64)).x, 255, 1);
    assert_near(bytes_at(picture, VEC2(64, 64)).x, 0.08 * 255, 1);

    rig->frame.view_mode = VIEW_IDS;
    picture = rig_picture(rig, 1);
    assert_vec3_near(bytes_at(picture, VEC2(40, 40)), bytes_at(picture, VEC2(90, 90)), 0);
    assert_true(
        glms_vec3_distance(bytes_at(picture, VEC2(64, 64)), bytes_at(picture, VEC2(110, 64))) > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_texture_lies_as_its_uvs_transform_and_sampler_say),
        rig_test(a_distant_texture_averages_in_linear_light),
        rig_test(an_image_counts_once_its_pixels_arrive_whatever_its_size),
        rig_test(an_hdr_image_serves_as_a_texture_up_to_white),
        rig_test(opacity_is_ignored_cut_or_blended),
        rig_test(blended_objects_are_drawn_from_far_to_near),
        rig_test(a_back_is_culled_or_lit_as_a_front_and_a_mirror_keeps_the_front),
        rig_test(a_normal_map_leans_the_same_way_with_and_without_tangents),
        rig_test(each_map_is_read_from_its_own_channel_and_colour_space),
        rig_test(vertex_colours_tint_triangles_lines_and_points),
        rig_test(glass_tints_what_is_behind_it),
        rig_test(the_view_modes_show_what_they_name),
    };
    return rig_run(tests);
}
