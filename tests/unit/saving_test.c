/* Saving, under every fault that the host can have and whatever other programs do. */
#include "support/unsaved_work.h"

/* Returns whether the save got as far as the fault. */
static bool save_with_fault(Fault fault, size_t at)
{
    FakeHost host = {0};
    start_with_unsaved_work(&host);
    const char *old_scene = fake_host_read(&host, SCENE);
    fake_host_arm(&host, fault, at);
    bool was_saved = fake_host_try(&host, "{'op':'save'}") != NULL;
    bool has_struck = host.has_struck;
    if (fault == FAULT_DELAY) {
        fake_host_run(&host, "{'op':'add','shape':'sphere'}");
        fake_host_resume(&host);
        assert_true(open_scene_is_unsaved(&host.app->open));
    } else if (!was_saved) {
        assert_contains(host.error.message, "the disk is full");
        assert_true(open_scene_is_unsaved(&host.app->open));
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
    assert_int_equal(host.app->tasks.warnings.count, 0);
    if (strcmp(fake_host_read(&host, SCENE), old_scene) != 0)
        assert_int_equal(fake_host_object_count(&host), 3);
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
    start_with_unsaved_work(&host);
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
    static const char *const files[][2] = {{SCENE, "\"Cube\""},
                                           {"materials/Paint.ffmaterial", "\"Paint\""}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        FakeHost host = {0};
        start_with_unsaved_work(&host);
        fake_host_run(&host, "{'op':'set','target':'Cube','field':'name','value':'Mine'}");
        const char *theirs = fake_host_alter(&host, files[i][0], files[i][1], "\"Theirs\"");
        assert_null(fake_host_try(&host, "{'op':'save'}"));
        assert_contains(host.error.message, "changed outside");
        assert_string_equal(host.app->open.refused_files.items[0], files[i][0]);
        assert_string_equal(fake_host_read(&host, files[i][0]), theirs);
        assert_null(fake_host_read(&host, "prefabs/Ring.ffprefab"));

        fake_host_run(&host, "{'op':'save','overwrite':true}");
        fake_host_start(&host, "a", "file:" SCENE);
        assert_null(strstr(fake_host_documents(&host), "Theirs"));
        assert_false(open_scene_is_unsaved(&host.app->open));
        fake_host_free(&host);
    }
}

TEST(a_change_between_the_check_and_the_write_is_not_overwritten)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Mine'}");
    fake_host_arm(&host, FAULT_DELAY, 0);
    assert_null(fake_host_try(&host, "{'op':'save'}"));
    const char *theirs = fake_host_alter(&host, SCENE, "Saved", "Theirs");
    fake_host_resume(&host);

    assert_contains(host.error.message, SCENE " has changed outside");
    assert_string_equal(fake_host_read(&host, SCENE), theirs);
    assert_string_equal(fake_host_status(&host, "conflicts"), "['" SCENE "']");
    assert_true(open_scene_is_unsaved(&host.app->open));
    fake_host_free(&host);
}

TEST(a_drag_that_is_under_way_is_not_saved)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    const char *before = fake_host_read(&host, SCENE);
    fake_host_run(&host, "{'op':'move','by':[1,0,0],'preview':true}");
    fake_host_run(&host, "{'op':'save'}");
    assert_string_equal(fake_host_read(&host, SCENE), before);
    fake_host_free(&host);
}

TEST(undoing_all_that_the_history_still_holds_is_not_the_saved_scene)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_start(&host, "a", "file:" SCENE);
    for (int i = 0; i <= HISTORY_MAX_STEPS; i++)
        fake_host_run(&host, "{'op':'move','target':'Saved','by':[1,0,0]}");
    fake_host_run(&host, "{'op':'undo','steps':%d}", HISTORY_MAX_STEPS);
    assert_true(open_scene_is_unsaved(&host.app->open));

    fake_host_start(&host, "a", "file:" SCENE);
    assert_host_gives(&host, "[1,0,0]",
                      "{'op':'get','target':'Saved','field':'transform.position'}");
    fake_host_free(&host);
}

TEST(keys_of_a_later_version_survive_in_every_kind_of_file)
{
    static const char *const files[] = {SCENE, "materials/Oak.ffmaterial", "prefabs/Box.ffprefab",
                                        "tile.obj.ffasset"};
    FakeHost host = {0};
    fake_files_put(&host.files, "tile.obj", "v 0 0 0\np 1\n");
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'prefab.create','name':'Box'}");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'prefab.place','prefab':'tile'}");
    fake_host_run(&host, "{'op':'save'}");
    const char *before[COUNT_OF(files)];
    for (size_t i = 0; i < COUNT_OF(files); i++)
        before[i] =
            fake_host_alter(&host, files[i], "\"version\":1", "\"version\":1,\"by\":\"Ada\"");

    fake_files_put(&host.files, "tile.obj", "v 0 0 0\nv 1 0 0\np 1 2\n");
    fake_host_start(&host, "a", "file:" SCENE);
    fake_host_run(&host, "{'op':'set','target':'Oak','field':'material.metallic','value':1}");
    fake_host_run(&host, "{'op':'scale','target':'Saved','by':2}");
    fake_host_run(&host, "{'op':'prefab.apply','target':'Saved'}");
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    fake_host_run(&host, "{'op':'save'}");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_string_not_equal(fake_host_read(&host, files[i]), before[i]);
        assert_contains(fake_host_read(&host, files[i]), "\"by\":\"Ada\"");
    }
    fake_host_free(&host);
}

TEST(an_asset_whose_file_is_deleted_goes_unless_it_has_unsaved_edits)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'material.create','name':'Edited'}");
    fake_host_run(&host, "{'op':'material.create','name':'Untouched'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'set','target':'Edited','field':'material.metallic','value':1}");
    fake_files_put(&host.files, "materials/Edited.ffmaterial", NULL);
    fake_files_put(&host.files, "materials/Untouched.ffmaterial", NULL);

    assert_host_refuses(&host, "Edited has changed outside", "{'op':'save'}");
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'mine'}");
    fake_host_run(&host, "{'op':'save'}");
    assert_non_null(fake_host_read(&host, "materials/Edited.ffmaterial"));
    assert_contains(fake_host_read(&host, "materials/Edited.ffmaterial"), "\"metallic\":1");
    assert_host_refuses(&host, "Untouched", "{'op':'get','target':'Untouched','field':'material'}");
    fake_host_free(&host);
}

TEST(a_change_from_outside_is_shown_and_reported_once)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_alter(&host, SCENE, "Saved", "Theirs");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_noticed(&host, SCENE " has changed outside");
    assert_string_equal(fake_host_names(&host), "Theirs");
    assert_false(open_scene_is_unsaved(&host.app->open));

    size_t size = host.notices.size;
    fake_host_run(&host, "{'op':'refresh'}");
    assert_int_equal(host.notices.size, size);
    fake_host_free(&host);
}

TEST(a_prefab_that_changes_outside_is_followed_and_a_lost_override_is_named)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'prefab.create','name':'Box'}");
    fake_host_run(&host, "{'op':'save'}");
    const char *without_lid = fake_host_read(&host, "prefabs/Box.ffprefab");
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Lid','parent':'Saved'}");
    fake_host_run(&host, "{'op':'prefab.apply','target':'Saved'}");
    fake_host_run(&host, "{'op':'scale','target':'Lid','by':7}");
    fake_host_run(&host, "{'op':'save'}");

    fake_files_put(&host.files, "prefabs/Box.ffprefab", without_lid);
    fake_host_run(&host, "{'op':'refresh'}");
    assert_string_equal(fake_host_names(&host), "Saved");
    fake_host_start(&host, "a", "file:" SCENE);
    assert_noticed(&host, "overrides a part that its prefab no longer has");
    assert_contains(fake_host_documents(&host), "[7,7,7]");
    fake_host_free(&host);
}

TEST(an_asset_whose_file_becomes_unreadable_stays_as_it_was)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'material.create','name':'Oak','values':{'metallic':1}}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_alter(&host, "materials/Oak.ffmaterial", "\n", "\n<<<<<<< HEAD\n");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_noticed(&host, "Oak.ffmaterial was skipped: line 2, column 1: a merge-conflict marker");
    assert_host_gives(&host, "1", "{'op':'get','target':'Oak','field':'material.metallic'}");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_at_any_write_of_a_save_leaves_the_old_or_the_new),
        cmocka_unit_test(a_save_tidies_renamed_and_deleted_assets),
        cmocka_unit_test(a_file_changed_outside_is_not_overwritten_unasked),
        cmocka_unit_test(a_change_between_the_check_and_the_write_is_not_overwritten),
        cmocka_unit_test(a_drag_that_is_under_way_is_not_saved),
        cmocka_unit_test(undoing_all_that_the_history_still_holds_is_not_the_saved_scene),
        cmocka_unit_test(keys_of_a_later_version_survive_in_every_kind_of_file),
        cmocka_unit_test(an_asset_whose_file_is_deleted_goes_unless_it_has_unsaved_edits),
        cmocka_unit_test(a_change_from_outside_is_shown_and_reported_once),
        cmocka_unit_test(a_prefab_that_changes_outside_is_followed_and_a_lost_override_is_named),
        cmocka_unit_test(an_asset_whose_file_becomes_unreadable_stays_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
