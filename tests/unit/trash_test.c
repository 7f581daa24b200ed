/* Deleting takes only what was meant, and can be taken back. */
#include "support/textured_lamp.h"
#include "support/unsaved_work.h"

#define POINT "v 0 0 0\np 1\n"

/* The `id` or `file` of the one row of the Workspace panel that `search` finds. */
static const char *listed(FakeHost *host, const char *search, const char *key)
{
    const Json *rows = fake_host_run(host, "{'op':'assets','search':'%s'}", search);
    assert_int_equal(json_length(rows), 1);
    return json_join(&host->arena, rows, key, "");
}

static void restore(FakeHost *host, const char *name)
{
    fake_host_run(host, "{'op':'asset.restore','file':'%s'}",
                  row_text(host, "trash", name, "file"));
}

TEST(a_side_file_goes_with_the_last_model_that_uses_it)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "models/kit/bolt.obj", "mtllib steel.mtl\n" POINT);
    fake_files_put(&host.files, "models/kit/nut.obj", "mtllib steel.mtl\n" POINT);
    fake_files_put(&host.files, "models/kit/steel.mtl", "newmtl Steel\n");
    fake_host_start(&host, "a", "new");

    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "bolt", "id"));
    assert_null(fake_host_read(&host, "models/kit/bolt.obj"));
    assert_non_null(fake_host_read(&host, "models/kit/nut.obj"));
    assert_non_null(fake_host_read(&host, "models/kit/steel.mtl"));

    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", listed(&host, "nut", "id"));
    assert_string_equal(stored_names(&host), "models/kit/.fffolder");
    fake_host_free(&host);
}

TEST(a_model_leaves_behind_a_texture_that_another_uses)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_files_put(&host.files, "vase.obj", "mtllib vase.mtl\nusemtl Clay\n" TRIANGLE);
    fake_files_put(&host.files, "vase.mtl", "newmtl Clay\nmap_Kd models/lamp/weave.hdr\n");
    fake_host_run(&host, "{'op':'asset.delete','file':'models/lamp/lamp.obj'}");
    assert_null(fake_host_read(&host, "models/lamp/lamp.mtl"));
    assert_non_null(fake_host_read(&host, "models/lamp/weave.hdr"));
    restore(&host, "lamp.obj");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

TEST(a_model_is_restored_beside_one_that_was_imported_in_its_place)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'asset.delete','file':'models/lamp/lamp.obj'}");
    import_lamp(&host);
    restore(&host, "lamp.obj");
    assert_string_equal(shown_rows(&host), ":Room :lamp :lamp :weave :weave");
    assert_non_null(fake_host_read(&host, "models/lamp 2/lamp.mtl"));
    assert_near(json_get(fake_host_run(&host, "{'op':'info'}"), "triangles")->number, 2, 0);
    fake_host_free(&host);
}

TEST(what_is_restored_gives_way_to_what_has_its_name)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "kit/lamp.obj", "mtllib lamp.mtl\nusemtl Silk\n" TRIANGLE);
    fake_files_put(&host.files, "kit/lamp.mtl", "newmtl Silk\nmap_Kd weave.hdr\n");
    fake_files_put(&host.files, "kit/weave.hdr", PICTURE);
    fake_files_put(&host.files, "Room.ffscene", "old");
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'prefab.place','prefab':'lamp'}");
    fake_host_run(&host, "{'op':'asset.delete','file':['kit/lamp.obj','Room.ffscene']}");
    fake_files_put(&host.files, "kit/lamp.mtl", "new");
    fake_files_put(&host.files, "room.ffscene", "new");

    restore(&host, "lamp.obj");
    restore(&host, "Room.ffscene");
    assert_string_equal(shown_rows(&host), ":kit :room :Room 2 kit:lamp kit:weave");
    assert_string_equal(fake_host_read(&host, "Room 2.ffscene"), "old");
    assert_string_equal(fake_host_read(&host, "kit/lamp.mtl"), "new");
    assert_true(lamp_is_textured(&host));
    assert_host_refuses(&host, "not in the trash", "{'op':'asset.restore','file':'kit/lamp.mtl'}");
    fake_host_free(&host);
}

TEST(a_folder_is_one_deletion_and_comes_back_whole)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'folder.create','folder':'Kit/Empty'}");
    fake_host_run(&host, "{'op':'asset.move','file':['models/lamp/lamp.obj','materials/"
                         "Oak.ffmaterial'],'to':'Kit'}");
    const char *before = stored_names(&host);
    fake_host_run(&host, "{'op':'asset.delete','folder':['Kit/Empty','Kit']}");
    assert_string_equal(shown_rows(&host), ":Room trash:Kit");

    fake_host_run(&host, "{'op':'folder.create','folder':'Kit'}");
    restore(&host, "Kit");
    assert_string_equal(stored_names(&host), before);
    assert_string_equal(shown_rows(&host), "Kit:Empty :Kit :Room Kit:lamp Kit:Oak Kit:weave");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

TEST(materials_that_go_with_files_are_one_step_and_stay_if_the_files_do)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    const char *oak = fake_host_run(&host, "{'op':'material.create','name':'Oak'}")->string;
    const char *ash = fake_host_run(&host, "{'op':'material.create','name':'Ash'}")->string;
    const char *command = arena_format(
        &host.arena, "{'op':'asset.delete','asset':['%s','%s'],'file':'models/lamp/weave.hdr'}",
        oak, ash);
    fake_host_arm(&host, FAULT_FAIL, 0);
    assert_host_refuses(&host, "the disk is full", "%s", command);
    assert_string_equal(shown_rows(&host), ":Room :lamp :Ash :Oak :weave");
    fake_host_run(&host, "%s", command);
    assert_string_equal(shown_rows(&host), ":Room :lamp trash:weave.hdr");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(shown_rows(&host), ":Room :lamp :Ash :Oak trash:weave.hdr");
    fake_host_free(&host);
}

TEST(a_material_that_undo_has_brought_back_is_not_restored_twice)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    const char *oak = fake_host_run(&host, "{'op':'material.create','name':'Oak'}")->string;
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", oak);
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_run(&host, "{'op':'save'}");
    assert_host_refuses(&host, "Oak.ffmaterial is already back",
                        "{'op':'asset.restore','file':'%s'}",
                        row_text(&host, "trash", "Oak.ffmaterial", "file"));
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

TEST(a_scene_that_is_saved_over_goes_to_the_trash)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    const char *old = fake_host_read(&host, SCENE);
    fake_host_run(&host, "{'op':'new'}");
    fake_host_run(&host, "{'op':'save','file':'" SCENE "','replace':true}");
    assert_string_not_equal(fake_host_read(&host, SCENE), old);
    assert_string_equal(fake_host_read(&host, row_text(&host, "trash", SCENE, "file")), old);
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
    bool has_sidecar =
        fake_host_read(&host, arena_format(&host.arena, "%s" SIDECAR_SUFFIX, deleted));
    fake_host_run(&host, "{'op':'trash.empty'}");
    assert_null(fake_host_read(&host, deleted));
    assert_int_equal(host.files.count, file_count - 1 - has_sidecar);
    fake_host_free(&host);
}

static const char *copy_selection(FakeHost *host)
{
    Buffer command = {0};
    buffer_append_string(&command, "{\"op\":\"paste\",\"text\":");
    json_write_value(&(JsonWriter){&command}, fake_host_run(host, "{'op':'copy'}"));
    const char *paste = arena_format(&host->arena, "%s}", buffer_string(&command));
    buffer_free(&command);
    return paste;
}

TEST(a_material_is_restored_over_the_older_one_that_a_paste_brought_back)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Box'}");
    const char *oak =
        fake_host_run(&host, "{'op':'material.create','name':'Oak','target':'Box'}")->string;
    const char *paste = copy_selection(&host);
    fake_host_run(&host, "{'op':'set','target':'Oak','field':'material.roughness','value':1}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", oak);
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "%s", paste);
    assert_noticed(&host, "added as it was when copied");
    assert_host_refuses(&host, "save first", "{'op':'asset.restore','file':'%s'}",
                        row_text(&host, "trash", "Oak.ffmaterial", "file"));
    fake_host_run(&host, "{'op':'save'}");
    for (int turn = 0; turn < 2; turn++) {
        fake_host_run(&host, "{'op':'asset.restore','file':'%s'}",
                      row_text(&host, "trash", "Oak.ffmaterial", "file"));
        assert_noticed(&host, "That version is now in the trash");
        assert_host_gives(&host, turn ? "0.5" : "1",
                          "{'op':'get','target':'Oak','field':'material.roughness'}");
    }
    fake_host_free(&host);
}

TEST(an_instance_that_is_pasted_without_its_prefab_says_so)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Box'}");
    fake_host_run(&host, "{'op':'prefab.create'}");
    const char *paste = copy_selection(&host);
    fake_host_run(&host, "{'op':'new'}");
    fake_host_run(&host, "%s", paste);
    assert_noticed(&host, "is not in this workspace, so a placeholder stands in");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_file_goes_with_the_last_model_that_uses_it),
        cmocka_unit_test(a_model_leaves_behind_a_texture_that_another_uses),
        cmocka_unit_test(a_model_is_restored_beside_one_that_was_imported_in_its_place),
        cmocka_unit_test(what_is_restored_gives_way_to_what_has_its_name),
        cmocka_unit_test(a_folder_is_one_deletion_and_comes_back_whole),
        cmocka_unit_test(materials_that_go_with_files_are_one_step_and_stay_if_the_files_do),
        cmocka_unit_test(a_material_that_undo_has_brought_back_is_not_restored_twice),
        cmocka_unit_test(the_open_scene_stays_open_when_its_file_is_deleted),
        cmocka_unit_test(a_scene_that_is_saved_over_goes_to_the_trash),
        cmocka_unit_test(emptying_the_trash_removes_nothing_else),
        cmocka_unit_test(a_material_is_restored_over_the_older_one_that_a_paste_brought_back),
        cmocka_unit_test(an_instance_that_is_pasted_without_its_prefab_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
