/* Under direct light the rasteriser and the path tracer solve the same equation, by code that they
 * do not share. A lone ball cannot light itself, so there nothing else can make them differ. */
#include "support/lit_floor.h"
#include "support/trace_scene.h"

enum { SAMPLES = 16 };

static Pixels traced_picture(const RenderRig *rig)
{
    TraceScene scene = {
        .frame = rig->frame,
        .settings = {.width = RIG_SIZE, .height = RIG_SIZE, .samples = SAMPLES, .bounces = 1}};
    Film film = trace_scene_expose(&scene);
    Pixels picture = develop(&film, (PostprocessSettings){rig->frame.environment}, PIXELS_RGBA8);
    film_free(&film);
    return picture;
}

/* In steps of 255, over the ball but for its rim. There the light grazes, and the tracer's facets
 * shade each other. */
static void assert_engines_agree(RenderRig *rig)
{
    Pixels drawn = rig_picture(rig, SAMPLES);
    Pixels traced = traced_picture(rig);
    double sum = 0, brightness = 0, count = 0;
    float worst = 0;
    for (int i = 0; i < RIG_SIZE * RIG_SIZE; i++) {
        Vec2 at = VEC2(i % RIG_SIZE, (int)(i / RIG_SIZE));
        if (glms_vec2_distance(at, VEC2(RIG_SIZE / 2.0F, RIG_SIZE / 2.0F)) > 0.36F * RIG_SIZE)
            continue;
        float difference =
            glms_vec3_max(glms_vec3_abs(glms_vec3_sub(bytes_at(drawn, at), bytes_at(traced, at))));
        sum += difference;
        worst = MAX(worst, difference);
        brightness += glms_vec3_max(bytes_at(traced, at));
        count++;
    }
    memory_free(traced.data);
    print_message("brightness %.0f, mean difference %.2f, worst %.0f\n", brightness / count,
                  sum / count, worst);
    assert_in_range(brightness / count, 40, 220);
    assert_true(sum / count <= 0.5 && worst <= 2);
}

static void compare_under_each_light(RenderRig *rig, Material material)
{
    rig_add(rig, SHAPE_SPHERE, placed(ORIGIN, VEC3(3.8F, 3.8F, 3.8F)), rig_material(rig, material),
            1);
    for (LightKind kind = 0; kind < 3; kind++) {
        rig->frame.lights.count = 0;
        Light *light = add_light(rig, kind, kind == LIGHT_DIRECTIONAL ? 2 : 60, VEC3(1, 2, 7),
                                 VEC3(-1, -2, -7));
        light->color = VEC3(1, 0.8F, 0.6F);
        light->casts_shadows = false;
        light->inner_cone_degrees = 8;
        light->outer_cone_degrees = 20;
        assert_engines_agree(rig);
    }
}

RIG_TEST(they_agree_on_a_matte_surface)
{
    compare_under_each_light(rig, matte_material(VEC3(0.8F, 0.5F, 0.3F)));
}

RIG_TEST(they_agree_on_plastic)
{
    Material plastic = material_defaults;
    plastic.base_color = VEC4(0.2F, 0.4F, 0.8F, 1);
    compare_under_each_light(rig, plastic);
}

RIG_TEST(they_agree_on_rough_metal)
{
    Material metal = material_defaults;
    metal.base_color = VEC4(1, 0.77F, 0.34F, 1);
    metal.metallic = 1;
    metal.roughness = 0.7F;
    compare_under_each_light(rig, metal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(they_agree_on_a_matte_surface),
        rig_test(they_agree_on_plastic),
        rig_test(they_agree_on_rough_metal),
    };
    return rig_run(tests);
}
