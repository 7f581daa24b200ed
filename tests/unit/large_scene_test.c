/* Work that a page takes in turns gives what it would at once, whatever happens in between. */
#include "support/fake_host.h"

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
    assert_true(open_scene_is_loading(&host.app->open));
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

    host.app->tasks.is_interactive = false;
    known_file_free(&host.app->open.file);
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
    assert_null(host.app->open.file.name);
    assert_int_equal(object_count(&host), NODE_COUNT + 1);
    fake_host_free(&host);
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
    assert_true(open_scene_is_unsaved(&host.app->open));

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
        assert_string_equal(fake_host_status(&host, "journal_lags"), "true");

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_arrives_in_turns_is_the_one_that_arrives_at_once),
        cmocka_unit_test(commands_that_wait_for_a_model_take_effect_in_the_order_given),
        cmocka_unit_test(a_save_in_turns_holds_the_scene_as_it_was_at_the_start),
        cmocka_unit_test(a_long_journal_entry_is_whole_whatever_overtakes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
