/* From samples to pictures and files. */
#include "native/codecs/codecs.h"
#include "picture/passes.h"
#include "support/trace_scene.h"
#include "trace/film/hdr_file.h"
#include "trace/film/part_file.h"
#include "trace/frame_pack.h"
#include "trace/material/texture.h"

/* A ball on a chequered floor, under the studio and a lamp. */
static TraceScene *still_life(int size, int samples)
{
    TraceScene *scene = trace_scene_create(size, samples);
    scene->frame.environment.sky = SKY_STUDIO;
    uint8_t texels[] = {250, 250, 250, 255, 90, 40, 40, 255, 90, 40, 40, 255, 250, 250, 250, 255};
    Material floor = matte(1);
    TextureMap *map = &floor.maps[MAP_BASE_COLOR];
    map->image = trace_scene_add_image(scene, (Pixels){texels, PIXELS_RGBA8, 2, 2});
    map->scale = VEC2(7, 7);
    map->filter = FILTER_NEAREST;
    trace_scene_add(scene, SHAPE_PLANE, pose_at(VEC3(0, 0, 0), 3), floor);
    trace_scene_add(scene, SHAPE_SPHERE, pose_at(VEC3(0, 0.4F, 0), 0.8F), matte(0.7F));
    Light punctual = light_defaults;
    punctual.intensity = 3;
    trace_scene_add_light(scene, VEC3(2, 2, 0), punctual);
    return scene;
}

static void assert_same_film(const Film *a, const Film *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    assert_memory_equal(a->pixels, b->pixels, sizeof(FilmPixel) * a->width * a->height);
}

TEST(the_order_of_the_work_changes_no_bit)
{
    TraceScene *scene = still_life(12, 21);
    Film at_once = trace_scene_expose(scene);

    Tracer *tracer = tracer_create(&scene->frame, &scene->settings);
    Film film = film_create(12, 12);
    for (Passes passes = passes_create(12, 12, 21); passes_next(&passes);) {
        for (uint32_t i = passes.job_count; i-- > 0;) {
            RowJob job = passes_job(&passes, i);
            for (uint32_t y = job.first_row; y < job.first_row + job.row_count; y++)
                tracer_refine_row(tracer, y, film_row(&film, y), job.samples);
        }
    }
    assert_same_film(&film, &at_once);
    tracer_destroy(tracer);
    film_free(&film);
    film_free(&at_once);
    trace_scene_destroy(scene);
}

TEST(the_jobs_of_a_pass_cover_each_row_once)
{
    Passes passes = passes_create(100, 1001, 37);
    while (passes_next(&passes)) {
        uint32_t next_row = 0;
        for (uint32_t i = 0; i < passes.job_count; i++) {
            assert_int_equal(passes_job(&passes, i).first_row, next_row);
            next_row += passes_job(&passes, i).row_count;
        }
        assert_int_equal(next_row, 1001);
        assert_true(passes_mean_samples(&passes, passes.job_count) == passes.samples);
    }
    assert_int_equal(passes.samples_done, 37);
}

TEST(the_order_of_objects_and_lights_changes_no_bit)
{
    Material glowing = matte(1);
    glowing.emissive = VEC3(1, 1, 1);
    Film films[2];
    for (int order = 0; order < 2; order++) {
        TraceScene *scene = still_life(8, 4);
        for (int i = 0; i < 2; i++) {
            float x = i == order ? -0.7F : 0.7F;
            trace_scene_add(scene, SHAPE_CUBE, pose_at(VEC3(x, 0.5F, 0), 0.3F), glowing);
            trace_scene_add_light(scene, VEC3(x, 1, 1), light_defaults);
        }
        films[order] = trace_scene_expose(scene);
        trace_scene_destroy(scene);
    }
    assert_same_film(&films[0], &films[1]);
    film_free(&films[0]);
    film_free(&films[1]);
}

TEST(a_packed_frame_traces_the_same_without_its_source)
{
    TraceScene *scene = still_life(8, 4);
    trace_scene_set_white_sky(scene);
    static uint8_t unused[512 * 512 * 4];
    trace_scene_add_image(scene, (Pixels){unused, PIXELS_RGBA8, 512, 512});
    frame_remove(&scene->frame, trace_scene_add(scene, SHAPE_CONE, POSE_IDENTITY, matte(1)));
    Film expected = trace_scene_expose(scene);

    FramePack pack;
    frame_pack(&scene->frame, &scene->settings, &pack);
    Buffer block = {0};
    for (size_t i = 0; i < pack.pieces.count; i++)
        buffer_append(&block, pack.pieces.items[i].data, pack.pieces.items[i].size);
    assert_int_equal(block.size, pack.size);
    assert_true(block.size < sizeof unused);
    frame_pack_free(&pack);
    trace_scene_destroy(scene);

    PackedFrame *packed = frame_unpack(block.data);
    Film film =
        trace_scene_expose(&(TraceScene){.frame = packed->frame, .settings = packed->settings});
    assert_same_film(&film, &expected);
    film_free(&film);
    film_free(&expected);
    buffer_free(&block);
}

static Buffer write_part(const TraceScene *scene, const Film *film, Part part)
{
    Buffer file = {0};
    PartHeader header = part_header(part, &scene->frame, &scene->settings);
    part_file_write(&header, film, &file);
    return file;
}

static void add_part(PartMerger *merger, Buffer file, const char *refusal)
{
    Error error = {0};
    assert_int_equal(part_merger_add(merger, buffer_bytes(&file), &error), !refusal);
    if (refusal)
        assert_contains(error.message, refusal);
    buffer_free(&file);
}

TEST(parts_merge_into_the_whole_and_strays_are_refused)
{
    TraceScene *scene = still_life(7, 2);
    scene->frame.environment.exposure_stops = 1.5F;
    Film film = trace_scene_expose(scene);
    PartMerger merger = {0};
    Error error;
    add_part(&merger, write_part(scene, &film, (Part){3, 3}), NULL);
    add_part(&merger, write_part(scene, &film, (Part){1, 3}), NULL);
    assert_false(part_merger_is_complete(&merger, &error));
    assert_string_equal(error.message, "part 2 of 3 is missing");

    add_part(&merger, write_part(scene, &film, (Part){1, 3}), "given twice");
    add_part(&merger, write_part(scene, &film, (Part){2, 4}), "one of 4 parts");
    Buffer good = write_part(scene, &film, (Part){2, 3});
    for (size_t size = 0; size < good.size; size += 7)
        assert_false(part_merger_add(&merger, (Bytes){good.data, size}, &error));
    Buffer damaged = write_part(scene, &film, (Part){2, 3});
    memset(damaged.data + damaged.size - 4, 0xFF, 4);
    add_part(&merger, damaged, "pixels are damaged");
    scene->library.materials.items[1].values.roughness = 0.3F;
    add_part(&merger, write_part(scene, &film, (Part){2, 3}), "another scene");

    add_part(&merger, good, NULL);
    assert_true(part_merger_is_complete(&merger, &error));
    assert_same_film(&merger.film, &film);
    assert_near(merger.header.environment.exposure_stops, 1.5, 0);
    part_merger_free(&merger);
    film_free(&film);
    trace_scene_destroy(scene);
}

/* The root mean square difference from `reference`. */
static double picture_error(const Film *film, bool denoise, Pixels reference)
{
    Pixels picture = develop(film, (PostprocessSettings){environment_defaults, .denoise = denoise},
                             PIXELS_RGB_F32);
    size_t count = (size_t)3 * film->width * film->height;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += square(((float *)picture.data)[i] - ((float *)reference.data)[i]);
    memory_free(picture.data);
    return sqrt(sum / (double)count);
}

TEST(the_denoiser_takes_out_noise_and_leaves_a_clean_picture_alone)
{
    /* The chequers are three pixels wide, so blurring them would add more error than it removed. */
    TraceScene *scene = still_life(28, 256);
    Film clean = trace_scene_expose(scene);
    Pixels reference = develop(&clean, (PostprocessSettings){environment_defaults}, PIXELS_RGB_F32);
    assert_true(picture_error(&clean, true, reference) < 0.01);
    for (scene->settings.samples = 1; scene->settings.samples <= 4; scene->settings.samples *= 4) {
        Film noisy = trace_scene_expose(scene);
        assert_true(picture_error(&noisy, true, reference) <
                    0.7 * picture_error(&noisy, false, reference));
        film_free(&noisy);
    }
    memory_free(reference.data);
    film_free(&clean);
    trace_scene_destroy(scene);
}

static void assert_develops_to(FilmPixel pixel, PostprocessSettings look, const uint8_t expected[4])
{
    Pixels picture = develop(&(Film){&pixel, 1, 1}, look, PIXELS_RGBA8);
    assert_memory_equal(picture.data, expected, 4);
    memory_free(picture.data);
}

TEST(the_background_is_chosen_after_tracing)
{
    /* Half of the samples met something red, and half a blue sky. */
    FilmPixel pixel = {VEC3(1, 0, 0), 2, VEC3(0, 0, 1), 4};
    PostprocessSettings look = {
        {.background_color = VEC3(0, 1, 0), .exposure_stops = 1, .tonemap = TONEMAP_NONE}};
    assert_develops_to(pixel, look, (uint8_t[]){188, 188, 0, 255});
    look.environment.background = BACKGROUND_SKY;
    assert_develops_to(pixel, look, (uint8_t[]){188, 0, 188, 255});
    look.transparent_background = look.denoise = true;
    assert_develops_to(pixel, look, (uint8_t[]){255, 0, 0, 128});
}

TEST(an_hdr_file_reads_back)
{
    Random random = {1};
    static Vec3 light[2 * 300];
    for (size_t i = 0; i < COUNT_OF(light); i++)
        light[i] = i > 200 && i < 400 ? VEC3(0.9999F, 0, 0.5F)
                                      : random_vec3(&random, 0, ldexpf(1, (int)(i % 30) - 15));
    for (uint32_t width = 3; width <= 300; width *= 100) {
        Buffer file = {0};
        hdr_file_write((Pixels){light, PIXELS_RGB_F32, width, 2}, &file);
        Pixels read;
        Error error;
        assert_true(native_decode_image((EncodedImage){buffer_bytes(&file)}, &read, &error));
        assert_true(read.width == width && read.height == 2);
        for (size_t i = 0; i < 2 * width; i++)
            assert_vec3_near(((Vec3 *)read.data)[i], light[i], glms_vec3_max(light[i]) / 250);
        memory_free(read.data);
        buffer_free(&file);
    }
}

TEST(textures_wrap_filter_and_turn)
{
    ByteValues values;
    byte_values_init(&values);
    Pixels black_white = {(uint8_t[]){0, 0, 0, 0, 255, 188, 255, 255}, PIXELS_RGBA8, 2, 1};
    TextureMap map = material_defaults.maps[0];
    const float at_1_25[] = {[WRAP_REPEAT] = 0, [WRAP_CLAMP] = 1, [WRAP_MIRROR] = 1};
    const float at_0[] = {[WRAP_REPEAT] = 0.5F, [WRAP_CLAMP] = 0, [WRAP_MIRROR] = 0};
    for (map.wrap_u = WRAP_REPEAT; map.wrap_u <= WRAP_MIRROR; map.wrap_u++) {
        Texture texture = texture_make(black_white, &map, values.srgb);
        assert_near(texture_sample(&texture, VEC2(1.25F, 0))[0], at_1_25[map.wrap_u], 1e-6);
        assert_near(texture_sample(&texture, VEC2(0, -1e30F))[3], at_0[map.wrap_u], 1e-6);
        assert_near(texture_sample(&texture, VEC2(0.5F, 0))[1], 0.25, 0.003);
        assert_near(texture_sample(&texture, VEC2(NAN, INFINITY))[3], at_0[map.wrap_u], 1e-6);
    }

    /* A quarter turn takes (0, v) to (v, 0). */
    map = material_defaults.maps[0];
    map.rotation_degrees = 90;
    map.filter = FILTER_NEAREST;
    Texture turned = texture_make(black_white, &map, values.linear);
    assert_near(texture_sample(&turned, VEC2(0, 0.55F))[1], 188 / 255.0, 1e-6);
}

static PackedFrame *send_next(const TraceScene *scene, SentAssets *sent, FrameMirror *mirror,
                              uint64_t *size)
{
    FramePack pack;
    Buffer block = {0};
    frame_pack_next(&scene->frame, &scene->settings, sent, &pack);
    for (size_t i = 0; i < pack.pieces.count; i++)
        buffer_append(&block, pack.pieces.items[i].data, pack.pieces.items[i].size);
    *size = pack.size;
    frame_pack_free(&pack);
    return frame_mirror_take(mirror, block.data);
}

TEST(a_tracer_that_follows_edits_sees_what_a_new_one_does)
{
    TraceScene *scene = trace_scene_create(4, 64);
    trace_scene_set_white_sky(scene);
    uint32_t slot = trace_scene_add(scene, SHAPE_SPHERE, pose_at(VEC3(9, 0, 0), 1), matte(0.2F));
    SentAssets sent = {0};
    FrameMirror mirror = {0};
    Tracer *tracer = NULL;
    for (int edit = 0; edit < 5; edit++) {
        Renderable moved = scene->frame.renderables.items[slot];
        moved.world_from_local = pose_matrix(pose_at(VEC3(0, 0, 0), 3));
        if (edit == 1)
            frame_set(&scene->frame, slot, &moved);
        if (edit == 2)
            library_set_material(&scene->library, scene->last_id, &material_defaults);
        if (edit == 3)
            trace_scene_add(scene, SHAPE_CYLINDER, pose_at(VEC3(0, 1, 0), 2), matte(0.1F));
        scene->frame.environment.strength = edit == 4 ? 3 : 1;

        uint64_t size;
        PackedFrame *packed = send_next(scene, &sent, &mirror, &size);
        assert_int_equal(size > 10000, edit == 0 || edit == 3);
        tracer = tracer_follow(tracer, &packed->frame, &packed->settings);
        FilmPixel row[4] = {0};
        tracer_refine_row(tracer, 2, row, 64);
        Film fresh = trace_scene_expose(scene);
        assert_vec3_near(row[2].radiance, film_row(&fresh, 2)[2].radiance, 0.1);
        assert_int_equal(row[2].coverage, edit ? 64 : 0);
        film_free(&fresh);
    }
    tracer_destroy(tracer);
    frame_mirror_free(&mirror);
    sent_assets_free(&sent);
    trace_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_the_work_changes_no_bit),
        cmocka_unit_test(the_jobs_of_a_pass_cover_each_row_once),
        cmocka_unit_test(the_order_of_objects_and_lights_changes_no_bit),
        cmocka_unit_test(a_packed_frame_traces_the_same_without_its_source),
        cmocka_unit_test(parts_merge_into_the_whole_and_strays_are_refused),
        cmocka_unit_test(the_denoiser_takes_out_noise_and_leaves_a_clean_picture_alone),
        cmocka_unit_test(the_background_is_chosen_after_tracing),
        cmocka_unit_test(an_hdr_file_reads_back),
        cmocka_unit_test(textures_wrap_filter_and_turn),
        cmocka_unit_test(a_tracer_that_follows_edits_sees_what_a_new_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
