/* libfirefly through its public header, but for the rasteriser. */
#include "firefly.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ADD_CUBE "{\"op\":\"add\",\"shape\":\"cube\"}"
#define INFO "{\"op\":\"info\"}"
#define SAVE "{\"op\":\"save\"}"

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static FireflyScene *open_scene(const char *path)
{
    FireflyError error;
    FireflyScene *scene = firefly_open(path, &(FireflyOpenOptions){.create = true}, &error);
    if (!scene)
        fail_msg("%s", error.message);
    return scene;
}

static const char *run(FireflyScene *scene, const char *command)
{
    FireflyError error;
    const char *value = firefly_run(scene, command, &error);
    if (!value)
        fail_msg("%s: %s", command, error.message);
    return value;
}

static void assert_refused(FireflyScene *scene, const char *command, const char *reason)
{
    FireflyError error;
    assert_null(firefly_run(scene, command, &error));
    assert_contains(error.message, reason);
}

static void assert_file_has(const char *path, const char *totals)
{
    FireflyScene *scene = open_scene(path);
    assert_contains(run(scene, INFO), totals);
    firefly_close(scene);
}

TEST(each_save_reaches_the_disk_and_nothing_else_does)
{
    scratch_put("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    FireflyScene *scene = open_scene("new/s.ffscene");
    run(scene, "{\"op\":\"import\",\"file\":\"a.obj\"}");
    assert_false(exists("new"));

    assert_string_equal(run(scene, SAVE), "\"s.ffscene\"");
    assert_file_has("new/s.ffscene", "\"triangles\":1,");
    run(scene, ADD_CUBE);
    run(scene, SAVE);
    run(scene, SAVE);
    assert_file_has("new/s.ffscene", "\"triangles\":13,");

    run(scene, ADD_CUBE);
    firefly_close(scene);
    assert_file_has("new/s.ffscene", "\"triangles\":13,");
}

TEST(a_save_that_fails_can_be_tried_again)
{
    FireflyScene *scene = open_scene("s.ffscene");
    run(scene, "{\"op\":\"add\",\"shape\":\"cube\",\"name\":\"Box\"}");
    run(scene, "{\"op\":\"prefab.create\",\"target\":\"Box\",\"name\":\"Box\"}");
    assert_int_equal(mkdir("s.ffscene", 0777), 0);
    assert_refused(scene, SAVE, "s.ffscene");
    assert_false(exists("prefabs/Box.ffprefab"));

    assert_int_equal(rmdir("s.ffscene"), 0);
    run(scene, SAVE);
    firefly_close(scene);
    assert_true(exists("prefabs/Box.ffprefab"));
    assert_file_has("s.ffscene", "\"triangles\":12,");
}

TEST(a_save_does_not_overwrite_a_change_from_outside)
{
    FireflyScene *first = open_scene("s.ffscene");
    run(first, SAVE);
    FireflyScene *second = open_scene("s.ffscene");
    run(second, ADD_CUBE);
    run(second, SAVE);
    run(first, ADD_CUBE);
    run(first, SAVE);
    run(first, "{\"op\":\"set\",\"field\":\"environment.exposure\",\"value\":1}");
    run(second, "{\"op\":\"set\",\"field\":\"environment.exposure\",\"value\":2}");
    run(second, SAVE);
    assert_refused(first, SAVE, "changed outside");
    firefly_close(first);
    firefly_close(second);
    assert_file_has("s.ffscene", "\"triangles\":24,");
}

TEST(a_scene_with_no_file_exports_but_does_not_save)
{
    FireflyScene *scene = open_scene(NULL);
    run(scene, ADD_CUBE);
    assert_refused(scene, SAVE, "has no file");
    assert_refused(scene, "{\"op\":\"export\",\"file\":\"gone/a.glb\"}", "gone/a.glb");
    run(scene, "{\"op\":\"export\",\"file\":\"a.glb\"}");
    assert_file_has("a.glb", "\"triangles\":12,");

    assert_int_equal(unlink("a.glb"), 0);
    run(scene, INFO);
    assert_false(exists("a.glb"));
    firefly_close(scene);
}

static void note_warning(void *text, const char *message)
{
    buffer_append_string(text, message);
}

TEST(warnings_go_to_the_callback)
{
    scratch_put("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Buffer heard = {0};
    FireflyOpenOptions options = {.on_warning = note_warning, .context = &heard};
    firefly_close(firefly_open("a.obj", &options, NULL));
    assert_contains(buffer_string(&heard), "gone.mtl");
    buffer_free(&heard);
}

TEST(bad_input_is_an_error_and_the_scene_goes_on)
{
    FireflyError error;
    scratch_put("bad.glb", "glTF");
    scratch_put("bad.ffscene", "{");
    assert_int_equal(symlink("/", "root.ffscene"), 0);
    const char *paths[] = {"root.ffscene", "bad.glb", "bad.ffscene", "gone.obj", "gone.ffscene",
                           "a.txt",        ""};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_null(firefly_open(paths[i], NULL, &error));
        assert_contains(error.message, paths[i]);
    }
    assert_null(firefly_open(NULL, &(FireflyOpenOptions){.reserved[15] = 1}, &error));
    assert_contains(error.message, "newer than " FIREFLY_VERSION);
    assert_null(firefly_render(NULL, NULL, NULL));
    assert_refused(NULL, INFO, "needs a scene");
    firefly_close(NULL);

    FireflyScene *scene = open_scene(NULL);
    const char *commands[] = {NULL, "", "{", "[]", "\xff", "{\"op\":\"fly\"}", "{\"op\":\"add\"}"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_null(firefly_run(scene, commands[i], NULL));

    static const struct {
        FireflyRenderOptions options;
        const char *reason;
    } mistakes[] = {
        {{.engine = (FireflyEngine)2}, "no engine 2"},
        {{.width = 10}, "10x0"},
        {{.width = -1, .height = 1}, "-1x1"},
        {{.samples = -1}, "samples"},
        {{.samples = INT32_MAX}, "samples"},
        {{.threads = INT32_MAX}, "threads"},
        {{FIREFLY_ENGINE_TRACE, INT32_MAX, INT32_MAX}, "too large"},
        {{.reserved = {1}}, "not zeroed"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_null(firefly_render(scene, &mistakes[i].options, &error));
        assert_contains(error.message, mistakes[i].reason);
    }
    assert_string_equal(run(scene, "{\"op\":\"list\"}"), "[]");
    firefly_close(scene);
}

/* A new scene has no assets, no file and nothing to undo, which is where a command is most apt to
 * assume too much. */
TEST(no_command_ends_the_program_when_given_nothing)
{
    FireflyScene *scene = open_scene(NULL);
    char *help = strdup(run(scene, "{\"op\":\"help\"}"));
    int count = 0;
    for (const char *at = help; (at = strstr(at, "{\"op\":\"")) != NULL; at++, count++) {
        char command[100];
        snprintf(command, sizeof command, "%.*s}", (int)strcspn(at, ","), at);
        FireflyError error = {0};
        assert_true(firefly_run(scene, command, &error) || error.message[0]);
    }
    assert_true(count > 50);
    free(help);
    firefly_close(scene);
}

static bool stop_at_once(void *samples, int32_t done, int32_t wanted)
{
    assert_int_equal(wanted, 60000);
    *(int32_t *)samples = done;
    return false;
}

TEST(a_trace_that_is_stopped_gives_the_picture_so_far)
{
    FireflyScene *scene = open_scene(NULL);
    run(scene, ADD_CUBE);
    run(scene, "{\"op\":\"set\",\"field\":\"render.transparent_background\",\"value\":true}");
    int32_t samples = 0;
    FireflyRenderOptions options = {
        FIREFLY_ENGINE_TRACE, 24, 16, 60000, .on_progress = stop_at_once, .context = &samples};
    const FireflyPicture *picture = firefly_render(scene, &options, NULL);
    assert_non_null(picture);
    assert_in_range(samples, 1, 100);
    uint8_t stopped[16][24][4];
    memcpy(stopped, picture->pixels, sizeof stopped);
    assert_int_equal(stopped[0][0][3], 0);
    assert_int_equal(stopped[8][12][3], 255);

    picture = firefly_render(
        scene, &(FireflyRenderOptions){FIREFLY_ENGINE_TRACE, 24, 16, samples, 1}, NULL);
    assert_memory_equal(picture->pixels, stopped, sizeof stopped);
    firefly_close(scene);
}

TEST(an_export_of_some_objects_has_just_those_where_they_stand)
{
    FireflyScene *scene = open_scene(NULL);
    run(scene, "{\"op\":\"add\",\"shape\":\"sphere\",\"position\":[10,0,0],\"scale\":[2,2,2]}");
    run(scene, "{\"op\":\"add\",\"shape\":\"cube\",\"parent\":\"Sphere\"}");
    assert_refused(scene, "{\"op\":\"export\",\"file\":\"a.fbx\"}", "a.fbx: the name must end in");
    run(scene, "{\"op\":\"export\",\"file\":\"a.glb\",\"target\":\"Cube\"}");
    assert_file_has("a.glb", "\"triangles\":12,\"surface_area\":24,\"bounds\":{\"min\":[9,-1,-1]");
    firefly_close(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_save_reaches_the_disk_and_nothing_else_does),
        scratch_test(a_save_that_fails_can_be_tried_again),
        scratch_test(a_save_does_not_overwrite_a_change_from_outside),
        scratch_test(a_scene_with_no_file_exports_but_does_not_save),
        scratch_test(warnings_go_to_the_callback),
        scratch_test(bad_input_is_an_error_and_the_scene_goes_on),
        scratch_test(no_command_ends_the_program_when_given_nothing),
        scratch_test(a_trace_that_is_stopped_gives_the_picture_so_far),
        scratch_test(an_export_of_some_objects_has_just_those_where_they_stand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
