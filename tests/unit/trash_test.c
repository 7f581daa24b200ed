/* Deleting takes only what was meant, and can be taken back. */
#include "support/unsaved_work.h"

#define POINT "v 0 0 0\np 1\n"

/* The `id` or `file` of the one row of the Workspace panel that `search` finds. */
static const char *listed(FakeHost *host, const char *search, const char *key)
{
    const Json *rows = fake_host_run(host, "{'op':'assets','search':'%s'}", search);
    assert_int_equal(json_length(rows), 1);
    return json_join(&host->arena, rows, key, "");
}

TEST(a_model_takes_its_folder_along_only_if_it_is_alone_there)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "models/kit/bolt.obj", POINT);
    fake_files_put(&host.files, "models/kit/nut.obj", POINT);
    fake_files_put(&host.files, "models/kit/steel.mtl", "newmtl Steel\n");
    fake_host_start(&host, "a", "new");

    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "bolt", "id"));
    assert_null(fake_host_read(&host, "models/kit/bolt.obj"));
    assert_non_null(fake_host_read(&host, "models/kit/nut.obj"));
    assert_non_null(fake_host_read(&host, "models/kit/steel.mtl"));

    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "nut", "id"));
    assert_null(fake_host_read(&host, "models/kit/steel.mtl"));
    fake_host_free(&host);
}

TEST(restoring_moves_nothing_if_one_name_is_taken)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "models/kit/nut.obj", POINT);
    fake_files_put(&host.files, "models/kit/steel.mtl", "old");
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "nut", "id"));
    fake_files_put(&host.files, "models/kit/steel.mtl", "new");

    assert_host_refuses(&host, "models/kit/steel.mtl exists again",
                        "{'op':'asset.restore','file':'%s'}", listed(&host, "nut", "file"));
    assert_null(fake_host_read(&host, "models/kit/nut.obj"));
    assert_string_equal(fake_host_read(&host, "models/kit/steel.mtl"), "new");
    assert_host_refuses(&host, "not in the trash",
                        "{'op':'asset.restore','file':'models/kit/steel.mtl'}");
    fake_host_free(&host);
}

TEST(the_open_scene_stays_open_when_its_file_is_deleted)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'asset.delete','file':'" SCENE "'}");
    assert_host_refuses(&host, "no longer in the workspace",
                        "{'op':'asset.delete','file':'" SCENE "'}");
    fake_host_start(&host, "a", "new");
    assert_string_equal(fake_host_names(&host), "Saved");
    assert_string_equal(fake_host_status(&host, "scene"),
                        "{'name':'Untitled','file':null,'unsaved':true}");
    fake_host_free(&host);
}

TEST(emptying_the_trash_removes_nothing_else)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "nut.obj", POINT);
    start_with_unsaved_work(&host);
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "nut", "id"));
    const char *deleted = listed(&host, "nut", "file");
    assert_string_equal(fake_host_read(&host, deleted), POINT);

    size_t file_count = host.files.count;
    fake_host_run(&host, "{'op':'trash.empty'}");
    assert_null(fake_host_read(&host, deleted));
    assert_int_equal(host.files.count, file_count - 1);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_takes_its_folder_along_only_if_it_is_alone_there),
        cmocka_unit_test(restoring_moves_nothing_if_one_name_is_taken),
        cmocka_unit_test(the_open_scene_stays_open_when_its_file_is_deleted),
        cmocka_unit_test(emptying_the_trash_removes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
