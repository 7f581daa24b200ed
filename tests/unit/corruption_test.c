/* A quick, seeded cousin of the fuzzers: each fixture is cut short and corrupted many times, and
 * whatever still loads is checked in full. */
#include "support/models.h"

#define WORKSPACE "tests/fixtures/version-2/"

/* A copy of exactly this size, so that the sanitizer sees a read past its end. */
static bool try_copy(bool (*exercise)(Bytes), const uint8_t *data, size_t size)
{
    uint8_t *copy = memory_copy(data, size);
    bool is_accepted = exercise((Bytes){copy, size});
    memory_free(copy);
    return is_accepted;
}

/* Most random bytes merely break the syntax, so a digit mostly becomes another digit. */
static void corrupt(Random *random, Buffer *file)
{
    uint8_t *byte = &file->data[random_below(random, file->size)];
    bool keeps_syntax = random_below(random, 4) > 0;
    for (int i = 0; keeps_syntax && i < 20 && (*byte < '0' || *byte > '9'); i++)
        byte = &file->data[random_below(random, file->size)];
    static const uint8_t extremes[] = {0, 0x7F, 0x80, 0xFF};
    *byte = keeps_syntax              ? (uint8_t)('0' + random_below(random, 10))
            : random_below(random, 2) ? extremes[random_below(random, COUNT_OF(extremes))]
                                      : (uint8_t)random_below(random, 256);
}

static void abuse(bool (*exercise)(Bytes), const char *path)
{
    enum { CUTS = 60, CORRUPTIONS = 300 };
    Buffer file = test_read_file(path);
    assert_true(try_copy(exercise, file.data, file.size));
    for (size_t i = 0; i < CUTS; i++)
        try_copy(exercise, file.data, file.size * i / CUTS);

    Random random = {file.size};
    int accepted = 0;
    for (int i = 0; i < CORRUPTIONS; i++) {
        Buffer copy = {0};
        buffer_append(&copy, file.data, file.size);
        for (int k = 0; k <= i % 3; k++)
            corrupt(&random, &copy);
        accepted += try_copy(exercise, copy.data, copy.size);
        buffer_free(&copy);
    }
    assert_true(accepted > 0); /* or the checks of what loads would never have run */
    buffer_free(&file);
}

TEST(obj_and_mtl)
{
    abuse(exercise_obj, FEATURES "everything.obj");
    abuse(exercise_mtl, FEATURES "everything.mtl");
}

TEST(fbx_stl_ply_and_3mf)
{
    abuse(exercise_fbx, FEATURES "arm.fbx");
    abuse(exercise_fbx, FEATURES "arm-binary.fbx");
    abuse(exercise_fbx, FEATURES "old.fbx");
    abuse(exercise_stl, FEATURES "two-solids.stl");
    abuse(exercise_stl, FEATURES "binary.stl");
    abuse(exercise_ply, FEATURES "everything.ply");
    abuse(exercise_ply, FEATURES "binary.ply");
    abuse(exercise_3mf, FEATURES "everything.model");
}

TEST(gltf_and_glb)
{
    abuse(exercise_gltf, FEATURES "puppet.gltf");
    abuse(exercise_gltf, FEATURES "everything.gltf");
    abuse(exercise_glb, FEATURES "everything.glb");
    abuse(exercise_glb, FEATURES "meshopt.glb");
}

TEST(published_pages)
{
    abuse(exercise_page, FEATURES "published.gltf");
    abuse(exercise_light, FEATURES "published.light");
}

TEST(zip)
{
    abuse(exercise_zip, FEATURES "streamed.zip");
}

TEST(images)
{
    const char *paths[] = {IMAGES "rgba.png", IMAGES "orange.jpg", IMAGES "rgba.webp",
                           IMAGES "rgb.gif",  IMAGES "rgb.bmp",    IMAGES "rgba.tga",
                           IMAGES "sky.hdr"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        abuse(exercise_image, paths[i]);
}

TEST(json_and_scenes)
{
    abuse(exercise_scene, FEATURES "everything.ffscene");
    abuse(exercise_view, FEATURES "everything.ffview");
    abuse(exercise_view, FEATURES "everything.fftags");
    abuse(exercise_journal, WORKSPACE ".firefly/drafts/Room.ffjournal");
    abuse(exercise_sidecar, WORKSPACE "models/lamp/lamp.obj.ffasset");
    abuse(exercise_commit, WORKSPACE ".firefly/commits/5955a8b3133f2355.committed");
    abuse(exercise_json, FEATURES "everything.gltf");
    abuse(exercise_typing, FEATURES "length.typed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(obj_and_mtl),
        cmocka_unit_test(fbx_stl_ply_and_3mf),
        cmocka_unit_test(gltf_and_glb),
        cmocka_unit_test(published_pages),
        cmocka_unit_test(zip),
        cmocka_unit_test(images),
        cmocka_unit_test(json_and_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
