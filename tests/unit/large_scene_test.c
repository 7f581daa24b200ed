/* Work that a page takes in turns gives what it would at once, whatever happens in between. */
#include "support/fake_host.h"

#include <malloc.h>

#define SCENE "Untitled.ffscene"

enum { NODE_COUNT = 20500 };

/* Groups of a hundred, whose members share a few names. The last node alone is called "Last". */
static void drop_large_model(FakeHost *host)
{
    Buffer text = {0};
    buffer_append_string(&text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[");
    for (int i = 0; i < NODE_COUNT - 1; i++) {
        buffer_format(&text, "{\"name\":\"Part %d\",\"translation\":[%d,0.125,0.375]", i % 7, i);
        for (int child = 1; i % 100 == 0 && child < 100; child++)
            buffer_format(&text, "%s%d%s", child == 1 ? ",\"children\":[" : ",", i + child,
                          child == 99 ? "]" : "");
        buffer_append_string(&text, "},");
    }
    buffer_append_string(&text, "{\"name\":\"Last\"}]}");
    fake_files_put(&host->dropped, "town.gltf", buffer_string(&text));
    buffer_free(&text);
}

static const Json *import(FakeHost *host)
{
    drop_large_model(host);
    return fake_host_try(host, "{'op':'import.dropped','source':1,'files':['town.gltf']}");
}

static size_t object_count(const FakeHost *host)
{
    return host->app->scene.hierarchy.present_count;
}

/* Of every object's id and place, in the order of the tree. */
static uint64_t fingerprint(const FakeHost *host)
{
    const Scene *scene = &host->app->scene;
    uint64_t hash = 0;
    for (Entity e = scene_first(scene, NO_ENTITY); e; e = scene_next(scene, e, NO_ENTITY)) {
        Mat4 m = world_matrix(scene, e);
        hash = id_derive(hash ^ world_id(&scene->world, e),
                         bytes_hash((Bytes){(const uint8_t *)&m, sizeof m}));
    }
    return hash;
}

TEST(a_model_that_arrives_in_turns_is_the_one_that_arrives_at_once)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    host.holds_pause = true;
    assert_null(import(&host));
    assert_in_range(object_count(&host), 2, NODE_COUNT - 1);
    assert_true(app_is_opening(host.app));
    assert_false(commands_run_text(&host.app->commands, bytes_of("{\"op\":\"prefab.unpack\"}"),
                                   &host.notices, &host.error));
    assert_contains(host.error.message, "until the models have loaded");

    /* This waits, and so finds its target. */
    fake_host_try(&host, "{'op':'add','shape':'cube','parent':'Last'}");
    fake_host_resume(&host);
    assert_int_equal(object_count(&host), NODE_COUNT + 2);
    fake_host_run(&host, "{'op':'set','target':'Last','field':'transform.position.y','value':9}");
    fake_host_run(&host, "{'op':'save'}");
    uint64_t imported = fingerprint(&host);

    fake_host_start(&host, "a", "file:" SCENE);
    assert_int_equal(fingerprint(&host), imported);
    assert_null(strstr(buffer_string(&host.notices), "warning"));

    host.app->mode = APP_SCRIPT;
    known_file_free(&host.app->file);
    host.holds_pause = true;
    fake_host_run(&host, "{'op':'open','file':'" SCENE "'}");
    assert_int_equal(fingerprint(&host), imported);
    fake_host_free(&host);
}

TEST(commands_that_wait_for_a_model_take_effect_in_the_order_given)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    host.holds_pause = true;
    assert_null(import(&host));
    fake_host_try(&host, "{'op':'add','shape':'cube','name':'Saved'}");
    fake_host_try(&host, "{'op':'save'}");
    fake_host_try(&host, "{'op':'delete','target':'Saved'}");
    fake_host_try(&host, "{'op':'new','discard':true}");
    fake_host_try(&host, "{'op':'prefab.place','prefab':'town'}");
    fake_host_resume(&host);

    assert_contains(fake_host_read(&host, SCENE), "\"Saved\"");
    assert_null(host.app->file.name);
    assert_int_equal(object_count(&host), NODE_COUNT + 1);
    fake_host_free(&host);
}

TEST(a_command_waits_for_an_image_that_it_names_at_any_depth)
{
    static const char *const commands[] = {
        "{'op':'set','target':'Oak','field':'material.base_color_map.image','value':'grain'}",
        "{'op':'set','target':'Oak','field':'material.base_color_map','value':{'image':'grain'}}",
        "{'op':'material.create','values':{'base_color_map':{'image':'grain.hdr'}}}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        FakeHost host = {0};
        fake_files_put(&host.files, "grain.hdr",
                       "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nabcd");
        fake_host_start(&host, "a", "new");
        fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
        const Asset *image = host.app->catalog.assets.items[0];
        assert_false(image->is_loaded);
        fake_host_run(&host, "%s", commands[i]);
        assert_contains(fake_host_documents(&host), id_format(image->id).text);
        fake_host_free(&host);
    }
}

TEST(a_save_in_turns_holds_the_scene_as_it_was_at_the_start)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    import(&host);
    fake_host_run(&host, "{'op':'prefab.unpack'}");
    const char *at_the_start = fake_host_run(&host, "{'op':'save.text'}")->string;

    host.holds_pause = true;
    assert_null(fake_host_try(&host, "{'op':'save'}"));
    fake_host_run(&host, "{'op':'delete','target':'Last'}");
    fake_host_resume(&host);
    assert_string_equal(fake_host_read(&host, SCENE), at_the_start);
    assert_true(app_is_unsaved(host.app));

    uint64_t edited = fingerprint(&host);
    fake_host_start(&host, "a", "file:" SCENE);
    assert_int_equal(fingerprint(&host), edited);
    fake_host_free(&host);
}

TEST(a_long_journal_entry_is_whole_whatever_overtakes_it)
{
    static const char *const interruptions[] = {
        "{'op':'status'}", "{'op':'delete','target':'Last'}", "{'op':'new'}", "{'op':'save'}"};
    FakeHost host = {0};
    for (size_t i = 0; i < COUNT_OF(interruptions); i++) {
        fake_files_put(&host.files, JOURNAL_FOLDER "a.ffjournal", NULL);
        fake_host_start(&host, "a", "new");
        import(&host);
        host.holds_pause = true;
        fake_host_run(&host, "{'op':'prefab.unpack'}");
        assert_true(
            json_bool_or(json_get(fake_host_run(&host, "{'op':'status'}"), "journal_lags"), false));

        fake_host_try(&host, "%s", interruptions[i]);
        fake_host_resume(&host);
        fake_host_start(&host, "a", i == 3 ? "file:" SCENE : "new");
        if (i == 2)
            fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
        assert_int_equal(object_count(&host), NODE_COUNT + (i != 1));
        assert_int_equal(world_query(&host.app->scene.world, COMPONENT_MEMBER).remaining, 0);
    }
    fake_host_free(&host);
}

TEST(a_file_that_is_copied_while_it_is_parsed_ends_up_where_it_would_have)
{
    static const struct {
        const char *text, *place;
    } cases[] = {
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "models/tile/tile.obj"},
        {"mtllib ../paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Red\nf 1 2 3\n",
         "models/tile/shapes/tile.obj"},
        {"v 0 0 0\nf 1 2 3\n", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FakeHost host = {0};
        fake_host_start(&host, "a", "new");
        fake_files_put(&host.dropped, "shapes/tile.obj", cases[i].text);
        fake_files_put(&host.dropped, "paint.mtl", "newmtl Red\n");
        const Json *value = fake_host_try(&host, "{'op':'import.dropped','source':1,'files':['"
                                                 "shapes/tile.obj','paint.mtl'],'sizes':[1e8,11]}");
        assert_int_equal(value != NULL, cases[i].place != NULL);
        assert_int_equal(fake_host_read(&host, cases[0].place) != NULL, i == 0);
        if (cases[i].place)
            assert_string_equal(fake_host_read(&host, cases[i].place), cases[i].text);
        fake_host_free(&host);
    }
}

#if defined(__SANITIZE_ADDRESS__) || defined(__clang__)
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
#endif

static size_t bytes_in_use(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__clang__)
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
#endif
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

/* Leaves the scene as it found it. Returns the heap's size, without the host's own notes. */
static size_t edit_for_a_while(FakeHost *host, int round_count)
{
    for (int i = 0; i < round_count; i++) {
        fake_host_run(host, "{'op':'add','shape':'cube','name':'Crate','material':'Oak'}");
        fake_host_run(host, "{'op':'set','target':'Oak','field':'material.roughness','value':0.%d}",
                      i % 9);
        fake_host_run(host, "{'op':'prefab.place','prefab':'Chair','parent':'Crate'}");
        fake_host_run(host, "{'op':'duplicate','target':'Crate'}");
        fake_host_run(host, "{'op':'tree.rows'}");
        fake_host_run(host, "{'op':'materials.rows'}");
        fake_host_run(host, "{'op':'undo'}");
        fake_host_run(host, "{'op':'delete','target':'Crate'}");
        app_update(host->app, i);
    }
    fake_host_run(host, "{'op':'save'}");
    arena_free(&host->arena);
    buffer_free(&host->notices);
    return bytes_in_use();
}

TEST(memory_stays_level_once_the_history_is_full)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Seat'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','parent':'Seat'}");
    fake_host_run(&host, "{'op':'prefab.create','target':'Seat','name':'Chair'}");
    size_t before = edit_for_a_while(&host, 315);
    assert_int_equal(host.app->history.steps.count, HISTORY_MAX_STEPS);
    assert_in_range(edit_for_a_while(&host, 630), before - 2000, before + 2000);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_arrives_in_turns_is_the_one_that_arrives_at_once),
        cmocka_unit_test(commands_that_wait_for_a_model_take_effect_in_the_order_given),
        cmocka_unit_test(a_command_waits_for_an_image_that_it_names_at_any_depth),
        cmocka_unit_test(a_save_in_turns_holds_the_scene_as_it_was_at_the_start),
        cmocka_unit_test(a_long_journal_entry_is_whole_whatever_overtakes_it),
        cmocka_unit_test(a_file_that_is_copied_while_it_is_parsed_ends_up_where_it_would_have),
        cmocka_unit_test(memory_stays_level_once_the_history_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
