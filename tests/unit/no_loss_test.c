/* Saving and the journal, under every fault that the host can have. */
#include "support/fake_host.h"
#include "support/random_edits.h"

#define JOURNAL JOURNAL_FOLDER "a.ffjournal"
#define SCENE "Untitled.ffscene"

static const char *replaced(FakeHost *host, const char *text, const char *from, const char *to)
{
    const char *at = strstr(text, from);
    ASSERT(at);
    return arena_format(&host->arena, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
}

static size_t object_count(FakeHost *host)
{
    return json_length(fake_host_run(host, "{'op':'list'}"));
}

TEST(random_edits_survive_a_crash_at_any_moment)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        FakeHost host = {.launch_count = seed << 20};
        Random random = {seed};
        fake_host_start(&host, "a", "new");
        for (int i = 1; i <= 150; i++) {
            Buffer command = {0};
            random_command(&random, &host.app->scene, &command);
            fake_host_try(&host, "%s", buffer_string(&command));
            buffer_free(&command);
            if (random_below(&random, 25) == 0)
                fake_host_run(&host, "{'op':'save'}");
            if (random_below(&random, 12) != 0)
                continue;
            const char *before = fake_host_documents(&host);
            fake_host_start(&host, i % 2 ? "a" : "b", host.app->file.name ? "file:" SCENE : "new");
            assert_string_equal(fake_host_documents(&host), before);
        }
        fake_host_free(&host);
    }
}

TEST(a_torn_last_entry_is_dropped_and_the_journal_goes_on)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    size_t first_size = strlen(fake_host_read(&host, JOURNAL));
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    const char *whole = fake_host_read(&host, JOURNAL);

    for (size_t size = 0; size < strlen(whole);
         size += size + 7 < first_size || size > first_size ? 7 : 1) {
        fake_files_put(&host.files, JOURNAL, arena_format(&host.arena, "%.*s", (int)size, whole));
        fake_host_start(&host, "a", "new");
        assert_int_equal(object_count(&host), size >= first_size);
        fake_host_run(&host, "{'op':'add','shape':'torus'}");
        fake_host_start(&host, "a", "new");
        assert_int_equal(object_count(&host), 1 + (size >= first_size));
        assert_null(strstr(buffer_string(&host.notices), "warning"));
    }
    fake_host_free(&host);
}

TEST(an_entry_follows_the_edit_and_not_the_scene)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    for (int i = 0; i < 100; i++)
        fake_host_run(&host, "{'op':'add','shape':'cube'}");
    uint64_t size = host.app->journal.size;
    fake_host_run(&host, "{'op':'set','field':'transform.position.x','value':1}");
    assert_in_range(host.app->journal.size - size, 50, 250);

    /* Unless someone removes the file, when it starts again with everything. */
    fake_files_put(&host.files, JOURNAL, NULL);
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_start(&host, "a", "new");
    assert_int_equal(object_count(&host), 101);
    fake_host_free(&host);
}

/* Saved once, then with unsaved changes of every kind: edited, new, renamed and deleted assets. */
static void prepare_save(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    const char *old = fake_host_run(host, "{'op':'material.create','name':'Old'}")->string;
    const char *paint = fake_host_run(host, "{'op':'material.create','name':'Paint'}")->string;
    fake_host_run(host, "{'op':'add','shape':'cube','material':'Paint'}");
    fake_host_run(host, "{'op':'prefab.create','name':'Box'}");
    fake_host_run(host, "{'op':'save'}");
    fake_host_run(host, "{'op':'asset.delete','asset':'%s'}", old);
    fake_host_run(host, "{'op':'asset.rename','asset':'%s','name':'Lacquer'}", paint);
    fake_host_run(host, "{'op':'add','shape':'cone','parent':'Cube'}");
    fake_host_run(host, "{'op':'prefab.apply','target':'Cube'}");
    fake_host_run(host, "{'op':'add','shape':'torus'}");
    fake_host_run(host, "{'op':'prefab.create','name':'Ring'}");
}

/* Returns whether the save got as far as the fault. */
static bool save_with_fault(Fault fault, size_t at)
{
    FakeHost host = {0};
    prepare_save(&host);
    const char *old_scene = fake_host_read(&host, SCENE);
    fake_host_arm(&host, fault, at);
    bool was_saved = fake_host_try(&host, "{'op':'save'}") != NULL;
    bool has_struck = host.has_struck;
    if (fault == FAULT_DELAY) {
        fake_host_run(&host, "{'op':'add','shape':'sphere'}");
        fake_host_resume(&host);
        assert_true(app_is_unsaved(host.app));
    } else if (!was_saved) {
        assert_contains(host.error.message, "the disk is full");
        assert_true(app_is_unsaved(host.app));
    }
    const char *work = fake_host_documents(&host);
    if (fault == FAULT_FAIL) {
        fake_host_run(&host, "{'op':'save'}");
        fake_files_put(&host.files, JOURNAL, NULL);
    }

    /* With the journal, all the work is back. */
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_documents(&host), work);

    /* Without it, the scene is the old or the new one, and all that it refers to is there. */
    fake_files_put(&host.files, JOURNAL, NULL);
    fake_host_start(&host, "a", "file:" SCENE);
    assert_int_equal(host.app->warnings.count, 0);
    if (strcmp(fake_host_read(&host, SCENE), old_scene) != 0)
        assert_int_equal(object_count(&host), 3);
    else
        assert_false(was_saved);
    fake_host_free(&host);
    return has_struck;
}

TEST(a_fault_at_any_write_of_a_save_leaves_the_old_or_the_new)
{
    for (Fault fault = FAULT_FAIL; fault <= FAULT_DELAY; fault++) {
        size_t at = 0;
        while (save_with_fault(fault, at))
            at++;
        assert_true(at >= 7);
    }
}

TEST(a_save_tidies_renamed_and_deleted_assets)
{
    FakeHost host = {0};
    prepare_save(&host);
    fake_host_run(&host, "{'op':'save'}");
    assert_non_null(fake_host_read(&host, "materials/Lacquer.ffmaterial"));
    assert_null(fake_host_read(&host, "materials/Paint.ffmaterial"));
    assert_null(fake_host_read(&host, "materials/Old.ffmaterial"));
    assert_null(fake_host_read(&host, JOURNAL));

    const Json *trash = json_at(fake_host_run(&host, "{'op':'assets','search':'Old'}"), 0);
    fake_host_run(&host, "{'op':'asset.restore','file':'%s'}", json_get(trash, "file")->string);
    fake_host_run(&host, "{'op':'get','target':'Old','field':'material'}");
    fake_host_free(&host);
}

TEST(a_file_changed_outside_is_not_overwritten_unasked)
{
    static const char *const files[][2] = {{SCENE, "Cube"}, {"prefabs/Box.ffprefab", "\"Box\""}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FakeHost host = {0};
        prepare_save(&host);
        const char *theirs = replaced(&host, fake_host_read(&host, files[i][0]), files[i][1],
                                      i ? "\"Theirs\"" : "Theirs");
        fake_files_put(&host.files, files[i][0], theirs);
        fake_host_run(&host, "{'op':'refresh'}");
        assert_null(fake_host_try(&host, "{'op':'save'}"));
        assert_contains(host.error.message, "changed outside");
        assert_string_equal(host.app->conflicts.items[0], files[i][0]);
        assert_string_equal(fake_host_read(&host, files[i][0]), theirs);
        assert_null(fake_host_read(&host, "prefabs/Ring.ffprefab"));

        fake_host_run(&host, "{'op':'save','overwrite':true}");
        assert_null(strstr(fake_host_read(&host, files[i][0]), "Theirs"));
        fake_host_free(&host);
    }
}

TEST(unsaved_edits_go_on_top_of_a_file_that_changed_meanwhile)
{
    FakeHost host = {0};
    prepare_save(&host);
    fake_files_put(&host.files, SCENE,
                   replaced(&host, fake_host_read(&host, SCENE), "[\n",
                            "[\n{\"id\":\"00000000000000a1\",\"name\":\"Theirs\"},\n"));
    fake_host_start(&host, "a", "");
    assert_int_equal(object_count(&host), 4);
    assert_contains(buffer_string(&host.notices), "has changed since");
    fake_host_free(&host);
}

TEST(a_refused_file_leaves_the_scene_and_leaving_keeps_a_draft)
{
    FakeHost host = {0};
    prepare_save(&host);
    const char *work = fake_host_documents(&host);
    fake_files_put(&host.files, "three.ffscene", "{\"metadata\":{}}");
    assert_null(fake_host_try(&host, "{'op':'open','file':'three.ffscene'}"));
    assert_contains(host.error.message, "three.ffscene: it is JSON, but not a Firefly scene");
    assert_null(fake_host_try(&host, "{'op':'save','file':'three'}"));
    assert_contains(host.error.message, "already exists");
    assert_string_equal(fake_host_documents(&host), work);

    fake_host_run(&host, "{'op':'new'}");
    fake_host_run(&host, "{'op':'get','target':'Paint','field':'material'}");
    fake_host_start(&host, "a", "new");
    assert_int_equal(object_count(&host), 0);
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_free(&host);
}

TEST(a_journal_whose_scene_is_damaged_is_kept)
{
    FakeHost host = {0};
    prepare_save(&host);
    const char *journal = fake_host_read(&host, JOURNAL);
    fake_files_put(&host.files, SCENE, "<<<<<<< HEAD\n");
    fake_host_start(&host, "a", "");
    assert_contains(buffer_string(&host.notices), "merge-conflict");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    assert_string_equal(fake_host_read(&host, DRAFT_FOLDER "Untitled.ffjournal"), journal);
    fake_host_free(&host);
}

TEST(a_version_1_journal_replays)
{
    FakeHost host = {0};
    Buffer journal = test_read_file("tests/fixtures/version-1/" DRAFT_FOLDER "Sketch.ffjournal");
    fake_files_put(&host.files, JOURNAL, buffer_string(&journal));
    fake_host_start(&host, "a", "new");
    assert_string_equal(host.app->title, "Sketch");
    assert_int_equal(object_count(&host), 1);
    assert_near(
        fake_host_run(&host, "{'op':'get','target':'Ball','field':'material.metallic'}")->number, 1,
        0);
    fake_host_run(&host, "{'op':'undo'}");
    assert_int_equal(object_count(&host), 2);
    buffer_free(&journal);
    fake_host_free(&host);
}

TEST(an_open_tab_keeps_its_journal)
{
    FakeHost host = {0};
    fake_host_start(&host, "open", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_start(&host, "second", "new");
    assert_int_equal(object_count(&host), 0);
    assert_non_null(fake_host_read(&host, JOURNAL_FOLDER "open.ffjournal"));
    fake_host_free(&host);
}

TEST(the_example_writes_nothing_until_it_is_edited)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "");
    assert_true(object_count(&host) > 50);
    assert_int_equal(host.app->warnings.count, 0);
    assert_false(app_is_unsaved(host.app));
    assert_null(fake_host_read(&host, JOURNAL));

    fake_host_run(&host, "{'op':'delete','target':'Table'}");
    const char *work = fake_host_documents(&host);
    fake_host_start(&host, "a", "");
    assert_string_equal(fake_host_documents(&host), work);
    assert_string_equal(fake_host_run(&host, "{'op':'save'}")->string, "Welcome.ffscene");
    fake_host_start(&host, "b", "");
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_survive_a_crash_at_any_moment),
        cmocka_unit_test(a_torn_last_entry_is_dropped_and_the_journal_goes_on),
        cmocka_unit_test(an_entry_follows_the_edit_and_not_the_scene),
        cmocka_unit_test(a_fault_at_any_write_of_a_save_leaves_the_old_or_the_new),
        cmocka_unit_test(a_save_tidies_renamed_and_deleted_assets),
        cmocka_unit_test(a_file_changed_outside_is_not_overwritten_unasked),
        cmocka_unit_test(unsaved_edits_go_on_top_of_a_file_that_changed_meanwhile),
        cmocka_unit_test(a_refused_file_leaves_the_scene_and_leaving_keeps_a_draft),
        cmocka_unit_test(a_journal_whose_scene_is_damaged_is_kept),
        cmocka_unit_test(a_version_1_journal_replays),
        cmocka_unit_test(an_open_tab_keeps_its_journal),
        cmocka_unit_test(the_example_writes_nothing_until_it_is_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
