/* Whole workspaces and loose scenes that are dropped on the editor. */
#include "support/fake_host.h"

#define FOLDER "gift/Home/"

/* The sender's workspace, with a prefab, a scene that uses it and a journal, inside FOLDER. */
static void receive_workspace(FakeHost *host)
{
    FakeHost sender = {0};
    fake_host_start(&sender, "a", "new");
    fake_host_run(&sender, "{'op':'add','shape':'cube','name':'Seat'}");
    fake_host_run(&sender, "{'op':'prefab.create','target':'Seat','name':'Chair'}");
    fake_host_run(&sender, "{'op':'save','file':'Room'}");
    fake_host_run(&sender, "{'op':'add','shape':'cube','name':'Unsaved'}");
    for (size_t i = 0; i < sender.files.count; i++) {
        const NamedFile *file = &sender.files.items[i];
        file_list_add(&host->dropped, arena_format(&host->arena, FOLDER "%s", file->name),
                      file->bytes);
    }
    fake_host_free(&sender);
    fake_files_put(&host->dropped, "gift/letter.txt", "outside the workspace");
    fake_files_put(&host->dropped, FOLDER ".git/config", "[core]");
    fake_files_put(&host->dropped, FOLDER "prefabs/.DS_Store", "Finder's");
    fake_files_put(&host->dropped, FOLDER "../escape.txt", "outside too");
}

static const Json *drop_all(FakeHost *host, const char *op)
{
    const char *names = "";
    for (size_t i = 0; i < host->dropped.count; i++)
        names = arena_format(&host->arena, "%s%s'%s'", names, i ? "," : "",
                             host->dropped.items[i].name);
    return fake_host_try(host, "{'op':'%s','source':1,'files':[%s]}", op, names);
}

/* Of every file but the editor's own, sorted, each followed by a space. */
static const char *file_names(FakeHost *host)
{
    const char *names = "";
    file_list_source(&host->files); /* sorts it */
    for (size_t i = 0; i < host->files.count; i++)
        if (strcmp(host->files.items[i].name, ".firefly/.gitignore") != 0)
            names = arena_format(&host->arena, "%s%s ", names, host->files.items[i].name);
    return names;
}

static const char *first_object(FakeHost *host)
{
    return json_get(json_at(fake_host_run(host, "{'op':'list'}"), 0), "name")->string;
}

TEST(a_dropped_workspace_adds_only_what_travels_and_opens_its_scene)
{
    FakeHost host = {0};
    fake_host_start(&host, "b", "new");
    receive_workspace(&host);
    assert_non_null(drop_all(&host, "import.dropped"));
    assert_string_equal(file_names(&host),
                        "Room.ffscene prefabs/Chair.ffprefab workspace.ffworkspace ");
    assert_noticed(&host, "Added 3 files");
    assert_string_equal(first_object(&host), "Seat");

    assert_non_null(drop_all(&host, "import.dropped"));
    assert_noticed(&host, "Added 0 files");
    fake_host_free(&host);
}

TEST(unsaved_work_stays_open_when_a_workspace_arrives)
{
    FakeHost host = {0};
    fake_host_start(&host, "b", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Mine'}");
    receive_workspace(&host);
    assert_non_null(drop_all(&host, "workspace.import"));
    assert_string_equal(first_object(&host), "Mine");
    fake_host_run(&host, "{'op':'prefab.place','prefab':'Chair'}");
    fake_host_free(&host);
}

TEST(one_different_file_refuses_the_whole_workspace)
{
    FakeHost host = {0};
    fake_host_start(&host, "b", "new");
    fake_files_put(&host.files, "Room.ffscene", "mine");
    receive_workspace(&host);
    assert_null(drop_all(&host, "import.dropped"));
    assert_contains(host.error.message, "has a different Room.ffscene");
    assert_string_equal(file_names(&host), "Room.ffscene ");
    assert_string_equal(fake_host_read(&host, "Room.ffscene"), "mine");
    fake_host_free(&host);
}

TEST(a_copy_that_fails_takes_back_the_others_and_a_crash_leaves_no_scene)
{
    for (size_t copied = 0; copied < 3; copied++) {
        for (Fault fault = FAULT_FAIL; fault <= FAULT_KILL; fault++) {
            FakeHost host = {0};
            fake_host_start(&host, "b", "new");
            receive_workspace(&host);
            fake_host_arm(&host, fault, copied);
            assert_null(drop_all(&host, "import.dropped"));
            assert_contains(host.error.message, "the disk is full");
            assert_null(fake_host_read(&host, "Room.ffscene"));
            if (fault == FAULT_FAIL)
                assert_string_equal(file_names(&host), "");
            fake_host_free(&host);
        }
    }
}

TEST(files_without_a_marker_are_no_workspace)
{
    FakeHost host = {0};
    fake_host_start(&host, "b", "new");
    fake_files_put(&host.dropped, "notes.txt", "");
    assert_null(drop_all(&host, "workspace.import"));
    assert_contains(host.error.message, "it has no workspace.ffworkspace");
    fake_host_free(&host);
}

TEST(only_saved_files_travel_and_their_version_follows_them)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_true(
        json_is(json_get(fake_host_run(&host, "{'op':'workspace.files'}"), "version"), JSON_NULL));

    fake_host_run(&host, "{'op':'save','file':'Room'}");
    const Json *before = fake_host_run(&host, "{'op':'workspace.files'}");
    assert_int_equal(json_length(json_get(before, "names")), 2);
    assert_string_equal(json_at(json_get(before, "names"), 0)->string, "Room.ffscene");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_run(&host, "{'op':'save'}");
    const Json *after = fake_host_run(&host, "{'op':'workspace.files'}");
    assert_string_not_equal(json_get(before, "version")->string,
                            json_get(after, "version")->string);
    fake_host_free(&host);
}

TEST(a_loose_scene_opens_unsaved_and_a_bad_one_changes_nothing)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Seat'}");
    const char *text = fake_host_run(&host, "{'op':'save.text'}")->string;
    fake_host_run(&host, "{'op':'new','discard':true}");

    fake_files_put(&host.dropped, "mail/Den.ffscene",
                   arena_format(&host.arena, "\xEF\xBB\xBF%s", text));
    assert_non_null(drop_all(&host, "import.dropped"));
    fake_files_put(&host.dropped, "mail/Den.ffscene", "{");
    assert_null(drop_all(&host, "import.dropped"));
    assert_contains(host.error.message, "Den.ffscene: line 1");
    assert_null(fake_host_try(
        &host, "{'op':'import.dropped','source':1,'files':['Town.ffscene'],'sizes':[6e8]}"));
    assert_contains(host.error.message, "Town.ffscene: larger than the limit of 512 MB");

    fake_host_start(&host, "a", "new");
    assert_string_equal(first_object(&host), "Seat");
    assert_string_equal(fake_host_run(&host, "{'op':'save'}")->string, "Den.ffscene");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_workspace_adds_only_what_travels_and_opens_its_scene),
        cmocka_unit_test(unsaved_work_stays_open_when_a_workspace_arrives),
        cmocka_unit_test(one_different_file_refuses_the_whole_workspace),
        cmocka_unit_test(a_copy_that_fails_takes_back_the_others_and_a_crash_leaves_no_scene),
        cmocka_unit_test(files_without_a_marker_are_no_workspace),
        cmocka_unit_test(only_saved_files_travel_and_their_version_follows_them),
        cmocka_unit_test(a_loose_scene_opens_unsaved_and_a_bad_one_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
