/* Folders in the workspace, and renaming and moving what is in them. */
#include "support/textured_lamp.h"

static void move(FakeHost *host, const char *kind, const char *name, const char *to)
{
    fake_host_run(host, "{'op':'asset.move','asset':'%s','to':'%s'}",
                  row_text(host, kind, name, "id"), to);
}

TEST(fireflys_own_folders_are_seen_through_and_the_users_are_not)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "models/kit/bolt.obj", TRIANGLE);
    fake_files_put(&host.files, "models/kit/nut.obj", TRIANGLE);
    fake_files_put(&host.files, "props/old/vase.obj", TRIANGLE);
    fake_files_put(&host.files, "textures/oak.hdr", PICTURE);
    fake_files_put(&host.files, "docs/notes.txt", "");
    start_with_lamp(&host);
    assert_string_equal(shown_rows(&host), ":kit props:old :props :Room models/kit:bolt :lamp "
                                           "models/kit:nut props/old:vase :oak :weave");
    fake_host_free(&host);
}

TEST(an_empty_folder_lasts_and_travels)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_host_gives(&host, "'Kit/a_b'", "{'op':'folder.create','folder':'Kit/a:b'}");
    assert_host_gives(&host, "'Kit/Seats'", "{'op':'folder.create','folder':'kit/Seats'}");
    fake_host_start(&host, "a", "new");
    assert_string_equal(shown_rows(&host), "Kit:a_b :Kit Kit:Seats");
    assert_contains(json_text(&host.arena, fake_host_run(&host, "{'op':'workspace.files'}")),
                    "Kit/Seats/.fffolder");

    fake_host_run(&host, "{'op':'asset.move','folder':['Kit/Seats','Kit/a_b'],'to':''}");
    assert_string_equal(shown_rows(&host), ":a_b :Kit :Seats");
    fake_host_free(&host);
}

TEST(bad_names_and_places_are_refused_and_change_nothing)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'folder.create','folder':'Kit/Seats'}");
    fake_host_run(&host, "{'op':'folder.create','folder':'Yard'}");
    const char *material = fake_host_run(&host, "{'op':'material.create','name':'Oak'}")->string;
    const char *before = stored_names(&host);
    static const char *const cases[][2] = {
        {"'folder.create','folder':''", "blank"},
        {"'folder.create','folder':' '", "blank"},
        {"'folder.create','folder':'../out'", "dot"},
        {"'folder.create','folder':'/abs'", "blank"},
        {"'folder.create','folder':'KIT'", "already a folder called Kit"},
        {"'folder.create','folder':'Room.ffscene'", "name of a file"},
        {"'folder.create','folder':7", "expected text"},
        {"'asset.move','file':'Room.ffscene','to':'.firefly/trash'", "dot"},
        {"'asset.move','file':'Room.ffscene','to':'models/lamp'", "own files"},
        {"'asset.move','file':['Room.ffscene','Gone.ffscene'],'to':'Kit'",
         "Gone.ffscene is no longer"},
        {"'asset.move','file':'Room.ffscene','folder':'Kit','to':'Kit/Seats'", "into itself"},
        {"'asset.move','to':'Kit'", "name an asset"},
        {"'asset.move','asset':[1],'to':'Kit'", "asset: expected an id"},
        {"'asset.rename','file':'Room.ffscene','name':' '", "blank"},
        {"'asset.rename','folder':'Kit','name':'yard'", "already a folder called yard"},
        {"'asset.rename','folder':['Kit','Yard'],'name':'Both'", "one thing"},
        {"'asset.delete','folder':''", "no longer"},
        {"'asset.delete','folder':'.firefly'", "no longer"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_host_refuses(&host, cases[i][1], "{'op':%s}", cases[i][0]);
    assert_host_refuses(&host, "blank", "{'op':'asset.rename','asset':'%s','name':''}", material);
    assert_string_equal(stored_names(&host), before);
    fake_host_free(&host);
}

TEST(a_model_moves_with_its_own_folder_and_back)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    const char *model = row_text(&host, "model", "lamp", "id");
    fake_host_run(&host, "{'op':'asset.move','asset':['%s','%s'],'file':'Room.ffscene','to':'Kit'}",
                  row_text(&host, "image", "weave", "id"), model);
    assert_string_equal(shown_rows(&host), ":Kit Kit:Room Kit:lamp Kit:weave");
    assert_non_null(fake_host_read(&host, "Kit/lamp/lamp.mtl"));
    assert_true(lamp_is_textured(&host));
    assert_host_gives(&host, "'Kit/Room.ffscene'", "{'op':'save'}");

    move(&host, "model", "lamp", "");
    fake_host_start(&host, "b", "file:Kit/Room.ffscene");
    assert_string_equal(shown_rows(&host), ":Kit Kit:Room :lamp :weave");
    assert_string_equal(row_text(&host, "model", "lamp", "file"), "models/lamp/lamp.obj");
    assert_true(lamp_is_textured(&host));
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(a_loose_model_takes_only_the_side_files_that_are_its_alone)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "kit/lamp.obj", "mtllib all.mtl own.mtl\nusemtl Silk\n" TRIANGLE);
    fake_files_put(&host.files, "kit/nut.obj", "mtllib all.mtl\nusemtl Silk\n" TRIANGLE);
    fake_files_put(&host.files, "kit/all.mtl", "newmtl Silk\nmap_Kd weave.hdr\n");
    fake_files_put(&host.files, "kit/own.mtl", "newmtl Brass\n");
    fake_files_put(&host.files, "kit/weave.hdr", PICTURE);
    fake_files_put(&host.files, "far/off/own.mtl", "another");
    fake_host_start(&host, "a", "new");
    move(&host, "model", "lamp", "far/off");
    assert_string_equal(fake_host_read(&host, "far/off/own 2.mtl"), "newmtl Brass\n");
    assert_non_null(fake_host_read(&host, "kit/all.mtl"));

    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'prefab.place','prefab':'lamp'}");
    assert_true(lamp_is_textured(&host));
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(a_rename_may_change_only_letter_case_and_never_replaces)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    assert_host_gives(&host, "'room.ffscene'",
                      "{'op':'asset.rename','file':'Room.ffscene','name':'room'}");
    assert_host_gives(&host, "'models/lamp/Lamp.obj'",
                      "{'op':'asset.rename','file':'models/lamp/lamp.obj','name':'Lamp'}");
    fake_host_run(&host, "{'op':'save','file':'kit/Den'}");
    fake_host_run(&host, "{'op':'asset.move','file':'room.ffscene','to':'kit'}");
    assert_host_gives(&host, "'Kit'", "{'op':'asset.rename','folder':'kit','name':'Kit'}");
    assert_host_gives(&host, "'Kit/den 2.ffscene'",
                      "{'op':'asset.rename','file':'Kit/room.ffscene','name':'den'}");
    assert_host_gives(&host, "'Kit/Den.ffscene'", "{'op':'save'}");
    assert_true(lamp_is_textured(&host));
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(a_standard_folder_becomes_the_users_in_their_spelling)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    assert_host_gives(&host, "'Models'", "{'op':'folder.create','folder':'Models'}");
    fake_host_run(&host, "{'op':'folder.create','folder':'Materials'}");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'save'}");
    assert_string_equal(shown_rows(&host),
                        ":Materials :Models :Room Models:lamp Materials:Oak Models:weave");

    fake_host_run(&host, "{'op':'asset.rename','folder':'Models','name':'Things'}");
    move(&host, "material", "Oak", "");
    assert_string_equal(shown_rows(&host),
                        ":Materials :Things :Room Things:lamp :Oak Things:weave");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

TEST(what_has_no_file_yet_keeps_its_folder_until_it_is_saved_there)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    move(&host, "material", "Oak", "Stone");
    move(&host, "material", "Oak", "Kit");
    fake_host_run(&host, "{'op':'asset.rename','folder':'Kit','name':'Wood'}");
    fake_host_start(&host, "a", "new");
    assert_string_equal(shown_rows(&host), ":Stone :Wood Wood:Oak");
    assert_host_refuses(&host, "\"Oak\" in Wood has unsaved changes",
                        "{'op':'asset.delete','folder':'Wood'}");

    fake_host_run(&host, "{'op':'save','file':'Room'}");
    assert_string_equal(
        stored_names(&host),
        "Room.ffscene Stone/.fffolder Wood/.fffolder Wood/Oak.ffmaterial workspace.ffworkspace");
    fake_host_free(&host);
}

TEST(unsaved_edits_follow_a_file_that_moves)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
    fake_host_run(&host, "{'op':'save','file':'Room'}");
    fake_host_run(&host, "{'op':'set','target':'Oak','field':'material.roughness','value':0.125}");
    move(&host, "material", "Oak", "Wood");
    fake_host_start(&host, "a", "new");
    fake_host_run(&host, "{'op':'save'}");
    assert_contains(fake_host_read(&host, "Wood/Oak.ffmaterial"), "0.125");
    assert_null(fake_host_read(&host, "materials/Oak.ffmaterial"));
    fake_host_free(&host);
}

TEST(a_variant_names_its_base)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'prefab.create','target':'lamp','name':'Light'}");
    fake_host_run(&host, "{'op':'prefab.create','name':'Tall'}");
    assert_string_equal(row_text(&host, "prefab", "Light", "variant_of"), "");
    assert_string_equal(row_text(&host, "prefab", "Tall", "variant_of"), "Light");
    fake_host_free(&host);
}

static void start_with_kit(FakeHost *host)
{
    start_with_lamp(host);
    fake_host_run(host, "{'op':'save','file':'Yard/Shed'}");
    fake_host_run(host,
                  "{'op':'asset.move','file':['models/lamp/lamp.obj','Room.ffscene'],'to':'Kit'}");
}

/* Returns whether the fault struck. */
static bool is_whole_despite(const char *command, Fault fault, size_t changes, const char *after)
{
    FakeHost host = {0};
    start_with_kit(&host);
    const char *before = stored_names(&host);
    fake_host_arm(&host, fault, changes);
    fake_host_try(&host, "{'op':%s}", command);
    bool has_struck = host.has_struck;
    fake_host_start(&host, "b", "new");
    if (!has_struck || strcmp(stored_names(&host), before) != 0)
        assert_string_equal(stored_names(&host), after);
    fake_host_free(&host);
    return has_struck;
}

TEST(a_fault_at_any_change_leaves_the_old_workspace_or_the_new)
{
    static const char *const commands[] = {
        "'asset.rename','folder':'Kit','name':'Props'",
        "'asset.rename','file':'Kit/lamp/lamp.obj','name':'light'",
        "'asset.move','file':['Kit/lamp/weave.hdr','Kit/Room.ffscene'],'to':'Yard'",
        "'asset.delete','folder':['Kit','Yard']",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        FakeHost host = {0};
        start_with_kit(&host);
        fake_host_run(&host, "{'op':%s}", commands[i]);
        for (Fault fault = FAULT_FAIL; fault <= FAULT_KILL; fault++)
            for (size_t n = 0; is_whole_despite(commands[i], fault, n, stored_names(&host));)
                n++;
        fake_host_free(&host);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fireflys_own_folders_are_seen_through_and_the_users_are_not),
        cmocka_unit_test(an_empty_folder_lasts_and_travels),
        cmocka_unit_test(bad_names_and_places_are_refused_and_change_nothing),
        cmocka_unit_test(a_model_moves_with_its_own_folder_and_back),
        cmocka_unit_test(a_loose_model_takes_only_the_side_files_that_are_its_alone),
        cmocka_unit_test(a_rename_may_change_only_letter_case_and_never_replaces),
        cmocka_unit_test(a_standard_folder_becomes_the_users_in_their_spelling),
        cmocka_unit_test(what_has_no_file_yet_keeps_its_folder_until_it_is_saved_there),
        cmocka_unit_test(unsaved_edits_follow_a_file_that_moves),
        cmocka_unit_test(a_variant_names_its_base),
        cmocka_unit_test(a_fault_at_any_change_leaves_the_old_workspace_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
