/* Each way of drawing a direction, against the density that it claims. */
#include "support/trace_scene.h"
#include "trace/path.h"

static SobolTable sobol;
static GgxTable ggx_table;

static Float4 numbers(uint32_t index)
{
    Sampler sampler = sampler_start(&sobol, 7, index);
    return sampler_get(&sampler, 3);
}

TEST(sobol_points_fill_every_cell_of_every_grid_once)
{
    enum { BITS = 10, COUNT = 1 << BITS };
    for (int x_bits = 0; x_bits <= BITS; x_bits++) {
        bool taken[COUNT] = {0};
        for (uint32_t i = 0; i < COUNT; i++) {
            int x = (int)(numbers(i)[0] * (float)(1 << x_bits));
            int y = (int)(numbers(i)[1] * (float)(COUNT >> x_bits));
            assert_false(taken[y << x_bits | x]);
            taken[y << x_bits | x] = true;
        }
    }
    /* All four dimensions together are nearly as even. */
    int counts[256] = {0};
    for (uint32_t i = 0; i < 4096; i++) {
        Int4 cell = __builtin_convertvector(numbers(i) * 4, Int4);
        counts[cell[0] + 4 * cell[1] + 16 * cell[2] + 64 * cell[3]]++;
    }
    for (int i = 0; i < 256; i++)
        assert_int_equal(counts[i], 16);
}

TEST(numbers_for_different_purposes_and_pixels_are_independent)
{
    enum { COUNT = 16384 };
    double by_purpose = 0;
    double by_pixel = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        Sampler a = sampler_start(&sobol, 1, i);
        Sampler b = sampler_start(&sobol, 2, i);
        by_purpose += sampler_get(&a, 0)[0] * sampler_get(&a, 1)[0] / COUNT;
        by_pixel += sampler_get(&a, 0)[0] * sampler_get(&b, 0)[0] / COUNT;
    }
    assert_near(by_purpose, 0.25, 0.003);
    assert_near(by_pixel, 0.25, 0.003);
}

TEST(the_unit_circle_agrees_with_libm)
{
    for (int i = 0; i <= 1000; i++) {
        Vector point = unit_circle((float)i / 1000);
        double angle = 2 * GLM_PI * i / 1000;
        assert_vec3_near(vec3_of(point), VEC3(cos(angle), sin(angle), 0), 1e-6);
    }
}

/* A `pdf` of 0 from `draw` means that there was no sample. */
typedef struct {
    Vector (*draw)(const void *subject, Float4 u, float *pdf);
    float (*pdf)(const void *subject, Vector direction);
    const void *subject;
} Distribution;

/* Cuts the sphere into equal cells, and compares the samples in each with the pdf's integral. */
static void check_distribution(Distribution distribution)
{
    enum { SIDE = 8, CELLS = SIDE * SIDE, SAMPLES = 16384, STEPS = 256 };
    double drawn[CELLS] = {0};
    int mismatches = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        float pdf;
        Vector w = distribution.draw(distribution.subject, numbers(i), &pdf);
        if (pdf == 0)
            continue;
        assert_near(length(w), 1, 1e-4);
        mismatches += fabsf(distribution.pdf(distribution.subject, w) / pdf - 1) > 0.01F;
        int row = (int)((1 - w[Z]) / 2 * SIDE);
        int column = (int)((atan2f(-w[Y], -w[X]) / (2 * PI) + 0.5F) * SIDE);
        drawn[CLAMP(row, 0, SIDE - 1) * SIDE + MIN(column, SIDE - 1)] += 1.0 / SAMPLES;
    }
    assert_in_range(mismatches, 0,
                    SAMPLES / 1000); /* rounding, on the edge of a cell or triangle */

    double expected[CELLS] = {0};
    for (int row = 0; row < STEPS; row++)
        for (int column = 0; column < STEPS; column++) {
            Vector w = sample_cone(2, ((float)row + 0.5F) / STEPS, ((float)column + 0.5F) / STEPS);
            expected[row * SIDE / STEPS * SIDE + column * SIDE / STEPS] +=
                distribution.pdf(distribution.subject, w) * 4 * PI / (STEPS * STEPS);
        }
    double total = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        assert_near(drawn[cell], expected[cell], 0.0015 + 0.03 * expected[cell]);
        total += drawn[cell];
    }
    assert_true(total > 0.4);
}

static Vector draw_from_bsdf(const void *bsdf, Float4 u, float *pdf)
{
    BsdfSample sample = {0};
    *pdf = bsdf_sample(bsdf, u, &sample) ? sample.pdf : 0;
    return sample.direction;
}

static float pdf_of_bsdf(const void *bsdf, Vector direction)
{
    return bsdf_evaluate(bsdf, direction).pdf;
}

static Bsdf bsdf_of(Surface surface, float cosine)
{
    surface.face_normal = surface.normal = surface.coat_normal = (Vector){0, 0, 1};
    surface.base_color = splat(1);
    surface.ior = 1.5F;
    Bsdf bsdf;
    float sine = sqrtf(1 - square(cosine));
    bsdf_init(&bsdf, &surface, (Vector){0.6F * sine, 0.8F * sine, cosine}, &ggx_table);
    return bsdf;
}

TEST(each_lobe_is_sampled_by_its_pdf)
{
    const Surface surfaces[] = {
        {.roughness = 0.5F},
        {.roughness = 0.4F, .metallic = 1},
        {.roughness = 1, .metallic = 0.5F, .clearcoat = 1, .clearcoat_roughness = 0.4F},
        {.roughness = 0.5F, .transmission = 0.8F},
        {.roughness = 0.7F, .transmission = 1, .is_solid = true, .is_front = true},
        {.roughness = 0.6F, .transmission = 0.7F, .is_solid = true},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(surfaces); i++) {
        Bsdf bsdf = bsdf_of(surfaces[i / 2], i % 2 ? 0.8F : 0.3F);
        check_distribution((Distribution){draw_from_bsdf, pdf_of_bsdf, &bsdf});
    }
}

static float albedo_of(Surface surface, float cosine)
{
    enum { SAMPLES = 2048 };
    Bsdf bsdf = bsdf_of(surface, cosine);
    float sum = 0;
    BsdfSample sample;
    for (uint32_t i = 0; i < SAMPLES; i++)
        sum += bsdf_sample(&bsdf, numbers(i), &sample) ? brightness(sample.weight) : 0;
    return sum / SAMPLES;
}

TEST(a_white_surface_keeps_all_light_at_any_roughness_and_metalness)
{
    const float cosines[] = {1, 0.6F, 0.15F};
    for (int step = 0; step <= 5; step++)
        for (size_t i = 0; i < COUNT_OF(cosines); i++) {
            float r = (float)step / 5;
            const Surface surfaces[] = {
                {.roughness = r},
                {.roughness = r, .metallic = 0.5F},
                {.roughness = r, .metallic = 1},
                {.roughness = r, .transmission = 1},
                {.roughness = 0.5F, .clearcoat = 1, .clearcoat_roughness = r},
            };
            for (size_t j = 0; j < COUNT_OF(surfaces); j++)
                assert_near(albedo_of(surfaces[j], cosines[i]), 1, 0.012);
        }
}

TEST(smooth_glass_follows_snell_and_fresnel)
{
    Surface glass = {.transmission = 1, .is_solid = true, .is_front = true};
    Bsdf bsdf = bsdf_of(glass, 0.5F);
    int reflected = 0;
    for (uint32_t i = 0; i < 1024; i++) {
        BsdfSample sample;
        assert_true(bsdf_sample(&bsdf, numbers(i), &sample));
        reflected += sample.direction[Z] > 0;
        float sine = sqrtf(1 - square(sample.direction[Z]));
        assert_near(sine, sqrt(0.75) / (sample.direction[Z] > 0 ? 1 : 1.5), 0.01);
        assert_near(sample.weight[0], 1, 0.001);
    }
    assert_near(reflected / 1024.0, 0.0892, 0.002); /* at 60 degrees, for an index of 1.5 */

    /* From inside, past the critical angle, nothing gets out. */
    glass.is_front = false;
    bsdf = bsdf_of(glass, 0.5F);
    for (uint32_t i = 0; i < 64; i++) {
        BsdfSample sample;
        assert_true(bsdf_sample(&bsdf, numbers(i), &sample) && sample.direction[Z] > 0);
    }
}

static Vector draw_from_sky(const void *sky, Float4 u, float *pdf)
{
    return sky_sample(sky, u[0], u[1], pdf);
}

static float pdf_of_sky(const void *sky, Vector direction)
{
    return sky_pdf(sky, direction);
}

TEST(skies_are_sampled_by_their_pdfs)
{
    TraceScene *scene = trace_scene_create(1, 1);
    Random random = {1};
    Vec3 texels[24 * 12];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = glms_vec3_scale(random_vec3(&random, 0, 1), i == 100 ? 60 : 1);
    trace_scene_set_sky(scene, (Pixels){texels, PIXELS_RGB_F32, 24, 12});
    scene->frame.environment.rotation_degrees = 50;

    for (Sky kind = SKY_STUDIO; kind <= SKY_IMAGE; kind++) {
        scene->frame.environment.sky = kind;
        Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
        check_distribution((Distribution){draw_from_sky, pdf_of_sky, &tracer->sky});
        tracer_destroy(tracer);
    }
    trace_scene_destroy(scene);
}

static Vector draw_from_emitters(const void *subject, Float4 u, float *pdf)
{
    const Tracer *tracer = subject;
    EmitterSample sample = {0};
    *pdf = emitters_sample(&tracer->emitters, tracer->eye, u, &sample) ? sample.pdf : 0;
    return sample.direction;
}

static float pdf_of_emitters(const void *subject, Vector direction)
{
    const Tracer *tracer = subject;
    Hit hit;
    if (!accel_intersect(&tracer->accel, &(AccelRay){tracer->eye, direction, 0, INFINITY}, NULL,
                         &hit))
        return 0;
    return emitters_pdf(&tracer->emitters, tracer->eye, &hit.spot,
                        accel_hit_point(&tracer->accel, &hit).position);
}

TEST(emitters_are_sampled_by_their_pdf)
{
    /* From inside a convex shape, each direction meets just one triangle. */
    TraceScene *scene = trace_scene_create(1, 1);
    Material glowing = matte(0);
    glowing.emissive = VEC3(1, 1, 1);
    Pose pose = {VEC3(0.2F, 10.1F, 0.3F), random_rotation(&(Random){2}), VEC3(2, 3, -4)};
    trace_scene_add(scene, SHAPE_CYLINDER, pose, glowing);
    Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
    check_distribution((Distribution){draw_from_emitters, pdf_of_emitters, tracer});
    tracer_destroy(tracer);
    trace_scene_destroy(scene);
}

int main(void)
{
    sobol_table_init(&sobol);
    ggx_table_init(&ggx_table);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sobol_points_fill_every_cell_of_every_grid_once),
        cmocka_unit_test(numbers_for_different_purposes_and_pixels_are_independent),
        cmocka_unit_test(the_unit_circle_agrees_with_libm),
        cmocka_unit_test(each_lobe_is_sampled_by_its_pdf),
        cmocka_unit_test(a_white_surface_keeps_all_light_at_any_roughness_and_metalness),
        cmocka_unit_test(smooth_glass_follows_snell_and_fresnel),
        cmocka_unit_test(skies_are_sampled_by_their_pdfs),
        cmocka_unit_test(emitters_are_sampled_by_their_pdf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
