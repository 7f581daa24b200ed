/* Opening a scene, and what becomes of the work that was open. */
#include "support/unsaved_work.h"

TEST(a_refused_file_leaves_the_scene_and_leaving_keeps_a_draft)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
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
    assert_int_equal(fake_host_object_count(&host), 0);
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_free(&host);
}

TEST(the_example_writes_nothing_until_it_is_edited)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "");
    assert_true(fake_host_object_count(&host) > 50);
    assert_int_equal(host.app->tasks.warnings.count, 0);
    assert_false(open_scene_is_unsaved(&host.app->open));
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

TEST(a_workspace_of_a_later_version_is_not_opened)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_alter(&host, WORKSPACE_MARKER, "\"version\":1", "\"version\":2");
    assert_host_refuses(&host, "newer", "{'op':'open','file':'" SCENE "'}");
    assert_contains(host.error.message, WORKSPACE_MARKER);
    fake_host_free(&host);
}

TEST(a_scene_cannot_take_the_id_of_an_asset)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    const char *id = fake_host_run(&host, "{'op':'material.create','name':'Oak'}")->string;
    const char *work = fake_host_documents(&host);
    const char *text = arena_format(
        &host.arena, "{'format':'firefly.scene','version':1,'objects':[{'id':'%s'}]}", id);
    fake_files_put(&host.files, "Odd.ffscene", with_double_quotes(&host.arena, text));
    assert_host_refuses(&host, "already belongs to another file",
                        "{'op':'open','file':'Odd.ffscene'}");
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_free(&host);
}

TEST(only_discard_throws_unsaved_work_away)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Kept'}");
    fake_host_run(&host, "{'op':'open','file':'" SCENE "'}");
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Dropped'}");
    fake_host_run(&host, "{'op':'new','discard':true}");
    assert_string_equal(
        json_join(&host.arena, fake_host_run(&host, "{'op':'assets'}"), "kind", ","),
        "draft,scene");

    assert_host_refuses(&host, "not a draft", "{'op':'open.draft','file':'" SCENE "'}");
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
    assert_string_equal(fake_host_names(&host), "Saved,Kept");
    fake_host_free(&host);
}

TEST(a_draft_that_cannot_be_kept_keeps_the_scene_open)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    const char *work = fake_host_documents(&host);
    fake_host_arm(&host, FAULT_FAIL, 2); /* the move, after two checks of the journal */
    assert_host_refuses(&host, "the disk is full", "{'op':'new'}");
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_start(&host, "a", "file:" SCENE);
    assert_string_equal(fake_host_documents(&host), work);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refused_file_leaves_the_scene_and_leaving_keeps_a_draft),
        cmocka_unit_test(the_example_writes_nothing_until_it_is_edited),
        cmocka_unit_test(a_workspace_of_a_later_version_is_not_opened),
        cmocka_unit_test(a_scene_cannot_take_the_id_of_an_asset),
        cmocka_unit_test(only_discard_throws_unsaved_work_away),
        cmocka_unit_test(a_draft_that_cannot_be_kept_keeps_the_scene_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
