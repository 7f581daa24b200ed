/* Unsaved edits, through crashes, torn lines, full disks and files that change meanwhile. */
#include "support/random_edits.h"
#include "support/unsaved_work.h"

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
            fake_host_start(&host, i % 2 ? "a" : "b",
                            host.app->open.file.name ? "file:" SCENE : "new");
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

    /* Byte by byte at the end of the first entry, and in strides elsewhere. */
    for (size_t size = 0; size < strlen(whole);
         size += size + 7 < first_size || size > first_size ? 7 : 1) {
        fake_files_put(&host.files, JOURNAL, arena_format(&host.arena, "%.*s", (int)size, whole));
        fake_host_start(&host, "a", "new");
        assert_int_equal(fake_host_object_count(&host), size >= first_size);
        fake_host_run(&host, "{'op':'add','shape':'torus'}");
        fake_host_start(&host, "a", "new");
        assert_int_equal(fake_host_object_count(&host), 1 + (size >= first_size));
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
    uint64_t size = host.app->open.journal.size;
    fake_host_run(&host, "{'op':'set','field':'transform.position.x','value':1}");
    assert_in_range(host.app->open.journal.size - size, 50, 250);

    /* Unless someone removes the file, when it starts again with everything. */
    fake_files_put(&host.files, JOURNAL, NULL);
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_start(&host, "a", "new");
    assert_int_equal(fake_host_object_count(&host), 101);
    fake_host_free(&host);
}

TEST(unsaved_edits_go_on_top_of_a_file_that_changed_meanwhile)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    fake_host_alter(&host, SCENE, "[\n", "[\n{\"id\":\"00000000000000a1\",\"name\":\"Theirs\"},\n");
    fake_host_start(&host, "a", "");
    assert_int_equal(fake_host_object_count(&host), 4);
    assert_noticed(&host, "Those changes are merged with yours");
    fake_host_free(&host);
}

TEST(a_scene_whose_file_is_damaged_is_restored_from_its_base)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    const char *work = fake_host_documents(&host);
    fake_files_put(&host.files, SCENE, "<<<<<<< HEAD\n");
    fake_host_start(&host, "a", "");
    assert_noticed(&host, "merge-conflict");
    assert_string_equal(fake_host_documents(&host), work);
    assert_host_refuses(&host, SCENE " has changed outside", "{'op':'save'}");
    assert_string_equal(fake_host_read(&host, SCENE), "<<<<<<< HEAD\n");
    fake_host_free(&host);
}

TEST(a_journal_that_cannot_be_restored_waits_until_it_can_become_a_draft)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    const char *journal = fake_host_alter(&host, JOURNAL, "firefly.journal", "other.journal");
    fake_host_arm(&host, FAULT_KILL, 0);
    host.starts_with_fault = true;
    fake_host_start(&host, "a", "file:" SCENE);
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'First'}");
    assert_string_equal(fake_host_read(&host, JOURNAL), journal);
    assert_contains(fake_host_status(&host, "journal_error"), "the disk is full");

    fake_host_arm(&host, FAULT_NONE, 0);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Second'}");
    fake_host_start(&host, "a", "new");
    assert_string_equal(fake_host_names(&host), "First,Second");
    const Json *draft = json_at(fake_host_run(&host, "{'op':'assets'}"), 0);
    assert_string_equal(fake_host_read(&host, json_get(draft, "file")->string), journal);
    fake_host_free(&host);
}

TEST(a_full_disk_at_a_reload_costs_only_what_was_reported_as_not_stored)
{
    FakeHost host = {.starts_with_fault = true};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Stored'}");
    fake_host_arm(&host, FAULT_FULL, 0);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Reported'}");
    assert_contains(fake_host_status(&host, "journal_error"), "the disk is full");
    assert_host_refuses(&host, "cannot be kept as a draft", "{'op':'new'}");

    fake_host_start(&host, "a", "file:" SCENE);
    fake_host_arm(&host, FAULT_NONE, 0);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Later'}");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved,Stored,Later");
    fake_host_free(&host);
}

TEST(a_version_1_journal_replays)
{
    FakeHost host = {0};
    Buffer journal = test_read_file("tests/fixtures/version-1/" DRAFT_FOLDER "Sketch.ffjournal");
    fake_files_put(&host.files, JOURNAL, buffer_string(&journal));
    fake_host_start(&host, "a", "new");
    assert_string_equal(host.app->open.title, "Sketch");
    assert_int_equal(fake_host_object_count(&host), 1);
    assert_near(
        fake_host_run(&host, "{'op':'get','target':'Ball','field':'material.metallic'}")->number, 1,
        0);
    fake_host_run(&host, "{'op':'undo'}");
    assert_int_equal(fake_host_object_count(&host), 2);
    buffer_free(&journal);
    fake_host_free(&host);
}

TEST(an_open_tab_keeps_its_journal)
{
    FakeHost host = {0};
    fake_host_start(&host, "open", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_start(&host, "second", "new");
    assert_int_equal(fake_host_object_count(&host), 0);
    assert_non_null(fake_host_read(&host, JOURNAL_FOLDER "open.ffjournal"));
    fake_host_free(&host);
}

TEST(a_journal_that_starts_again_remembers_what_was_deleted)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'delete','target':'Saved'}");
    fake_files_put(&host.files, JOURNAL, NULL);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Later'}");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Later");
    fake_host_free(&host);
}

TEST(a_failed_append_is_reported_and_made_good)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_arm(&host, FAULT_FAIL, 0);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Late'}");
    assert_string_equal(fake_host_status(&host, "journal_error"),
                        "'" JOURNAL ": the disk is full'");

    /* The first try finds that this host has kept nothing to send, and the second writes it all. */
    for (int i = 0; i < 2; i++)
        fake_host_run(&host, "{'op':'refresh'}");
    assert_string_equal(fake_host_status(&host, "journal_error"), "null");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved,Late");
    fake_host_free(&host);
}

TEST(damage_in_the_middle_keeps_the_edits_before_it_and_says_so)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    for (int i = 1; i <= 3; i++)
        fake_host_run(&host, "{'op':'add','shape':'cone','name':'Edit %d'}", i);
    const char *damaged = fake_host_alter(&host, JOURNAL, "\"Edit 2\"", "2");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved,Edit 1");
    assert_noticed(&host, "The journal is damaged");
    assert_string_equal(fake_host_read(&host, DRAFT_FOLDER "Untitled.ffjournal"), damaged);
    fake_host_free(&host);
}

TEST(a_journal_of_a_later_version_is_kept_as_it_is)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    const char *journal = fake_host_alter(&host, JOURNAL, "\"version\":2", "\"version\":3");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_noticed(&host, "newer");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    assert_string_equal(fake_host_read(&host, DRAFT_FOLDER "Untitled.ffjournal"), journal);
    fake_host_free(&host);
}

TEST(unsaved_edits_outlast_their_scenes_file)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Unsaved'}");
    fake_files_put(&host.files, SCENE, NULL);
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved,Unsaved");
    assert_noticed(&host, SCENE " has gone");
    fake_host_free(&host);
}

TEST(unsaved_edits_follow_a_scene_that_is_renamed)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Unsaved'}");
    fake_host_run(&host, "{'op':'asset.rename','file':'" SCENE "','name':'Hall'}");
    fake_host_start(&host, "a", "");
    assert_string_equal(fake_host_status(&host, "scene"),
                        "{'name':'Hall','file':'Hall.ffscene','unsaved':true}");
    assert_string_equal(fake_host_names(&host), "Saved,Unsaved");
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(a_reload_offers_a_closed_tabs_journal_and_does_not_take_it)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    host.is_reloaded = true;
    fake_host_start(&host, "b", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved");
    const Json *rows = fake_host_run(&host, "{'op':'assets','other_tabs':[]}");
    assert_string_equal(json_join(&host.arena, rows, "name", ","), "From a closed tab,Untitled");
    fake_host_free(&host);
}

TEST(an_undo_during_a_save_is_not_lost)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Undone'}");
    fake_host_arm(&host, FAULT_DELAY, 1);
    assert_null(fake_host_try(&host, "{'op':'save'}"));
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_resume(&host);
    assert_contains(fake_host_read(&host, SCENE), "Undone");

    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_names(&host), "Saved");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_survive_a_crash_at_any_moment),
        cmocka_unit_test(a_torn_last_entry_is_dropped_and_the_journal_goes_on),
        cmocka_unit_test(an_entry_follows_the_edit_and_not_the_scene),
        cmocka_unit_test(unsaved_edits_go_on_top_of_a_file_that_changed_meanwhile),
        cmocka_unit_test(a_scene_whose_file_is_damaged_is_restored_from_its_base),
        cmocka_unit_test(a_journal_that_cannot_be_restored_waits_until_it_can_become_a_draft),
        cmocka_unit_test(a_full_disk_at_a_reload_costs_only_what_was_reported_as_not_stored),
        cmocka_unit_test(a_version_1_journal_replays),
        cmocka_unit_test(an_open_tab_keeps_its_journal),
        cmocka_unit_test(a_journal_that_starts_again_remembers_what_was_deleted),
        cmocka_unit_test(a_failed_append_is_reported_and_made_good),
        cmocka_unit_test(damage_in_the_middle_keeps_the_edits_before_it_and_says_so),
        cmocka_unit_test(a_journal_of_a_later_version_is_kept_as_it_is),
        cmocka_unit_test(unsaved_edits_outlast_their_scenes_file),
        cmocka_unit_test(unsaved_edits_follow_a_scene_that_is_renamed),
        cmocka_unit_test(a_reload_offers_a_closed_tabs_journal_and_does_not_take_it),
        cmocka_unit_test(an_undo_during_a_save_is_not_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
