/* Two writers of one workspace: what each changed is kept, or the user is asked. */
#include "support/two_writers.h"

TEST(changes_to_other_fields_of_one_object_or_material_are_both_kept)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_oak(&host);
        fake_host_run(&host, "{'op':'move','target':'Saved','by':[1,0,0]}");
        fake_host_run(&host, SET("Oak", "material.roughness", "0.25"));
        ELSEWHERE(&host, SET("Saved", "name", "'Theirs'"), SET("Oak", "material.metallic", "1"));
        catch_up(&host, way);
        save_and_reopen(&host);
        assert_host_gives(&host, "[1,0,0]", GET("Theirs", "transform.position"));
        assert_host_gives(&host, "0.25", GET("Oak", "material.roughness"));
        assert_host_gives(&host, "1", GET("Oak", "material.metallic"));
        fake_host_free(&host);
    }
}

TEST(a_conflict_that_undo_has_closed_stays_closed_through_later_edits_and_reloads)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_run(&host, SET("Saved", "name", "'Mine'"));
    fake_host_run(&host, SET("Oak", "material.roughness", "0.75"));
    fake_host_run(&host, SET("Oak", "material.roughness", "0.25"));
    ELSEWHERE(&host, SET("Oak", "material.roughness", "0.75"));
    catch_up(&host, BY_REFRESHING);
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, SET("Mine", "name", "'Again'"));
    catch_up(&host, BY_RELOADING);
    fake_host_run(&host, SET("Oak", "material.roughness", "0.125"));
    catch_up(&host, BY_RELOADING);
    assert_string_equal(conflicts(&host), "");
    fake_host_free(&host);
}

TEST(a_conflict_is_asked_about_until_it_is_settled)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_oak(&host);
        fake_host_run(&host, SET("Oak", "material.roughness", "0.25"));
        ELSEWHERE(&host, SET("Oak", "material.roughness", "0.75"),
                  SET("Oak", "material.metallic", "1"));
        const char *theirs = fake_host_read(&host, "materials/Oak.ffmaterial");
        catch_up(&host, way);
        for (Way again = 0; again < WAY_COUNT; again++) {
            assert_host_refuses(&host, "Oak.ffmaterial has changed outside", "{'op':'save'}");
            assert_string_equal(conflicts(&host),
                                "Oak[{'field':'Roughness','mine':'0.25','theirs':'0.75'}]");
            assert_string_equal(fake_host_read(&host, "materials/Oak.ffmaterial"), theirs);
            catch_up(&host, again);
        }
        bool keeps_mine = way % 2;
        fake_host_run(&host, "{'op':'conflict.resolve','target':'Oak','keep':'%s'}",
                      keeps_mine ? "mine" : "theirs");
        fake_host_start(&host, "a", RESUME);
        save_and_reopen(&host);
        assert_host_gives(&host, keeps_mine ? "0.25" : "0.75", GET("Oak", "material.roughness"));
        assert_host_gives(&host, "1", GET("Oak", "material.metallic"));
        fake_host_free(&host);
    }
}

TEST(either_choice_is_one_undo_step)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, SET("Saved", "name", "'Mine'"));
    ELSEWHERE(&host, SET("Saved", "name", "'Theirs'"));
    fake_host_run(&host, "{'op':'refresh'}");
    assert_host_refuses(&host, "no open conflict",
                        "{'op':'conflict.resolve','keep':'mine','target':'Other'}");

    fake_host_run(&host, "{'op':'conflict.resolve','keep':'theirs'}");
    assert_string_equal(fake_host_names(&host), "Theirs");
    assert_string_equal(fake_host_status(&host, "conflict_count"), "0");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(conflicts(&host), "Mine[{'field':'Name','mine':'Mine','theirs':'Theirs'}]");

    fake_host_run(&host, "{'op':'conflict.resolve','keep':'mine'}");
    assert_string_equal(fake_host_names(&host), "Mine");
    assert_string_equal(fake_host_status(&host, "conflict_count"), "0");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(fake_host_names(&host), "Theirs");
    fake_host_free(&host);
}

TEST(undo_and_redo_leave_what_arrived_since)
{
    FakeHost host = {0};
    start_with_oak(&host);
    const char *before =
        json_text(&host.arena, fake_host_run(&host, GET("Oak", "material.roughness")));
    fake_host_run(&host, SET("Oak", "material.roughness", "0.25"));
    fake_host_run(&host, "{'op':'save'}");
    ELSEWHERE(&host, SET("Oak", "material.metallic", "1"));
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_run(&host, "{'op':'save'}");
    assert_host_gives(&host, before, GET("Oak", "material.roughness"));
    assert_contains(fake_host_read(&host, "materials/Oak.ffmaterial"), "\"metallic\":1");
    fake_host_run(&host, "{'op':'redo'}");
    assert_host_gives(&host, "0.25", GET("Oak", "material.roughness"));
    assert_host_gives(&host, "1", GET("Oak", "material.metallic"));

    /* An undo that would erase their value asks. */
    fake_host_run(&host, "{'op':'save'}");
    ELSEWHERE(&host, SET("Oak", "material.roughness", "0.75"));
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, "{'op':'undo'}");
    assert_contains(conflicts(&host), "'theirs':'0.75'");
    fake_host_run(&host, "{'op':'redo'}");
    assert_string_equal(conflicts(&host), "");
    assert_false(open_scene_is_unsaved(&host.app->open));
    fake_host_free(&host);
}

TEST(a_deleted_group_and_an_edit_inside_it_are_one_question)
{
    for (int keeps_mine = 0; keeps_mine <= 1; keeps_mine++) {
        FakeHost host = {0};
        start_with_saved_cube(&host);
        fake_host_run(&host, "{'op':'add','shape':'cone','name':'Old','parent':'Saved'}");
        fake_host_run(&host, "{'op':'save'}");
        fake_host_run(&host, "{'op':'add','shape':'cone','name':'New','parent':'Old'}");
        ELSEWHERE(&host, "{'op':'delete','target':'Saved'}");
        fake_host_start(&host, "a", RESUME);
        assert_string_equal(
            conflicts(&host),
            "Saved[{'field':'With all that is in it','mine':'Kept','theirs':'Deleted'}]");

        fake_host_run(&host, "{'op':'add','shape':'cone','name':'Newer','parent':'New'}");
        fake_host_run(&host, "{'op':'conflict.resolve','target':'Saved','keep':'%s'}",
                      keeps_mine ? "mine" : "theirs");
        save_and_reopen(&host);
        assert_string_equal(fake_host_names(&host), keeps_mine ? "Saved,Old,New,Newer" : "");
        assert_int_equal(host.app->tasks.warnings.count, 0);
        fake_host_free(&host);
    }
}

TEST(two_objects_are_never_merged_into_each_other)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Cone'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'parent','target':'Cone','parent':'Saved'}");
    ELSEWHERE(&host, "{'op':'parent','target':'Saved','parent':'Cone'}");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_string_equal(fake_host_names(&host), "Saved,Cone");
    assert_int_equal(json_length(fake_host_run(&host, "{'op':'conflicts'}")), 1);
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'theirs'}");
    save_and_reopen(&host);
    assert_string_equal(fake_host_names(&host), "Cone,Saved");
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(saving_under_another_name_leaves_their_scene_and_ends_the_dispute)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_files_put(&host.files, "Copy.ffscene", "{}");
    fake_host_run(&host, SET("Saved", "name", "'Mine'"));
    ELSEWHERE(&host, SET("Saved", "name", "'Theirs'"));
    fake_host_run(&host, "{'op':'refresh'}");
    assert_host_refuses(&host, "already exists", "{'op':'save','file':'Copy'}");
    fake_host_run(&host, "{'op':'save','file':'Copy','replace':true}");
    assert_contains(fake_host_read(&host, "Copy.ffscene"), "Mine");
    assert_contains(fake_host_read(&host, SCENE), "Theirs");
    assert_string_equal(fake_host_status(&host, "conflict_count"), "0");
    fake_host_free(&host);
}

TEST(unsaved_edits_and_drafts_follow_a_scene_that_another_renamed)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_saved_cube(&host);
        fake_files_put(&host.files, "Backup.ffscene", fake_host_read(&host, SCENE));
        fake_host_run(&host, "{'op':'refresh'}");
        fake_host_run(&host, "{'op':'add','shape':'cone','name':'Mine'}");
        if (way == BY_A_DRAFT)
            fake_host_run(&host, "{'op':'new'}");
        ELSEWHERE(&host, SET("Saved", "name", "'Theirs'"),
                  "{'op':'asset.rename','file':'" SCENE "','name':'Hall'}");
        if (way == BY_A_DRAFT)
            fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT "'}");
        else
            catch_up(&host, way);
        assert_host_gives(&host, "'Hall.ffscene'", "{'op':'save'}");
        assert_string_equal(fake_host_names(&host), "Theirs,Mine");
        assert_null(fake_host_read(&host, SCENE));
        fake_host_free(&host);
    }
}

static size_t count_base_copies(const FakeHost *host)
{
    size_t count = 0;
    for (size_t i = 0; i < host->files.count; i++)
        count += strstr(host->files.items[i].name, ".ffbase") != NULL;
    return count;
}

static void start_with_large_scene(FakeHost *host)
{
    start_with_saved_cube(host);
    fake_host_run(host, "{'op':'add','shape':'cone','name':'Many'}");
    fake_host_run(host, "{'op':'array','target':'Many','pattern':'line','count':2500}");
    fake_host_run(host, "{'op':'save'}");
    fake_host_run(host, "{'op':'move','target':'Saved','by':[1,0,0]}");
}

TEST(a_large_scenes_base_is_kept_beside_the_journal)
{
    FakeHost host = {0};
    start_with_large_scene(&host);
    assert_in_range(strlen(fake_host_read(&host, JOURNAL)), 1, 1000);
    for (int i = 0; i < 3; i++) {
        fake_host_alter(&host, SCENE, "\"Saved", "\"Saved again");
        fake_host_start(&host, "a", RESUME);
    }
    assert_int_equal(count_base_copies(&host), 2);
    save_and_reopen(&host);
    assert_host_gives(&host, "[1,0,0]", GET("Saved again again again", "transform.position"));
    assert_int_equal(count_base_copies(&host), 0);
    fake_host_free(&host);
}

TEST(without_its_base_every_difference_is_asked_about)
{
    FakeHost host = {0};
    start_with_large_scene(&host);
    for (size_t i = host.files.count; i-- > 0;)
        if (strstr(host.files.items[i].name, ".ffbase"))
            fake_files_put(&host.files, host.files.items[i].name, NULL);
    fake_host_alter(&host, SCENE, "\"Saved\"", "\"Theirs\"");
    for (int i = 0; i < 2; i++) {
        fake_host_start(&host, "a", RESUME);
        assert_string_equal(conflicts(&host),
                            "Saved[{'field':'Name','mine':'Saved','theirs':'Theirs'},"
                            "{'field':'Position','mine':'1, 0, 0','theirs':'0, 0, 0'}]");
    }
    fake_host_free(&host);
}

/* As release 0.1 wrote it: the cube, moved. */
static void put_version_1_draft(FakeHost *host)
{
    const char *id = json_get(json_at(fake_host_run(host, "{'op':'list'}"), 0), "id")->string;
    const char *text =
        arena_format(&host->arena,
                     "{'format':'firefly.journal','version':1,'title':'Untitled','scene':'" SCENE
                     "','base':'%s'}\n{'label':'Move','changes':[{'put':{'id':'%s','name':'Saved',"
                     "'transform':{'position':[1,0,0]},'mesh':{'asset':'0000000000000100'},"
                     "'hierarchy':{'order':1}}}]}\n",
                     id_format(bytes_hash(bytes_of(fake_host_read(host, SCENE)))).text, id);
    fake_files_put(&host->files, DRAFT, with_double_quotes(&host->arena, text));
}

TEST(a_version_1_draft_finds_its_renamed_scene_and_merges_from_then_on)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Untouched'}");
    fake_host_run(&host, "{'op':'save'}");
    put_version_1_draft(&host);
    fake_files_move(&host.files, SCENE, "Hall.ffscene");
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT "'}");
    assert_string_equal(fake_host_names(&host), "Saved,Untouched");

    fake_host_alter(&host, "Hall.ffscene", "Saved", "Theirs");
    fake_host_start(&host, "a", "");
    assert_host_gives(&host, "'Hall.ffscene'", "{'op':'save'}");
    assert_host_gives(&host, "[1,0,0]", GET("Theirs", "transform.position"));
    fake_host_free(&host);
}

TEST(a_version_1_draft_does_not_erase_a_newer_save)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    put_version_1_draft(&host);
    fake_host_alter(&host, SCENE, "Saved", "Theirs");
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT "'}");
    assert_host_refuses(&host, "conflict", "{'op':'save'}");
    assert_contains(conflicts(&host), "'theirs':'Theirs'");
    fake_host_free(&host);
}

/* It has a draft with a conflict, a scene that changed after that, and a save that died. */
TEST(a_version_2_workspace_opens_whole)
{
    static const char *const names[] = {"workspace.ffworkspace",
                                        "Room.ffscene",
                                        "materials/Brass.ffmaterial",
                                        "materials/Oak.ffmaterial",
                                        "models/lamp/lamp.obj",
                                        "models/lamp/lamp.obj.ffasset",
                                        "models/lamp/lamp.mtl",
                                        "models/lamp/weave.hdr",
                                        ".firefly/views/b65ce7f2a2ae3ac8.fftags",
                                        ".firefly/views/b65ce7f2a2ae3ac8.ffview",
                                        ".firefly/commits/5955a8b3133f2355.1",
                                        ".firefly/commits/5955a8b3133f2355.committed",
                                        ".firefly/drafts/Room.ffjournal"};
    FakeHost host = {.launch_count = 100}; /* the first seeds gave the fixture its ids */
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Buffer file =
            test_read_file(arena_format(&host.arena, "tests/fixtures/version-2/%s", names[i]));
        file_list_take(&host.files, names[i], &file);
    }
    fake_host_start(&host, "a", "");
    assert_string_equal(fake_host_names(&host), "lamp,Shade,Desk,Urn");
    assert_host_gives(&host, "[1.714859,0,0]", GET("Urn", "transform.shear"));
    assert_host_refuses(&host, "locked", "{'op':'delete','target':'lamp','spare':true}");

    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Room.ffjournal'}");
    assert_string_equal(fake_host_names(&host), "lamp,Shade,Desk,Urn,Unsaved");
    assert_host_gives(&host, "[1,0,0]", GET("Desk", "transform.position"));
    assert_string_equal(conflicts(&host),
                        "Oak[{'field':'Roughness','mine':'0.25','theirs':'0.75'}]");
    assert_int_equal(host.app->tasks.warnings.count, 0);
    fake_host_free(&host);
}

TEST(two_ends_of_a_range_that_cross_are_a_conflict)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'camera','name':'Eye'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, SET("Eye", "camera.near", "20"));
    ELSEWHERE(&host, SET("Eye", "camera.far", "10"));
    assert_host_refuses(&host, "conflict", "{'op':'save'}");
    assert_true(fake_host_run(&host, GET("Eye", "camera.far"))->number > 20);
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'theirs'}");
    assert_true(fake_host_run(&host, GET("Eye", "camera.near"))->number < 10);
    assert_host_gives(&host, "10", GET("Eye", "camera.far"));
    fake_host_free(&host);
}

TEST(the_draft_of_a_deleted_scene_goes_neither_to_its_copy_nor_to_its_namesake)
{
    for (int is_copy = 0; is_copy < 2; is_copy++) {
        FakeHost host = {0};
        start_with_saved_cube(&host);
        fake_host_run(&host, "{'op':'add','shape':'cube','name':'Rug'}");
        fake_host_run(&host, "{'op':'new'}");
        if (is_copy)
            fake_host_run(&host, "{'op':'open','file':'" SCENE "'}");
        fake_host_run(&host, "{'op':'add','shape':'cube','name':'Other'}");
        fake_host_run(&host, "{'op':'asset.delete','file':'" SCENE "'}");
        const char *other = is_copy ? "Client.ffscene" : SCENE;
        fake_host_run(&host, "{'op':'save','file':'%s'}", other);
        const char *text = fake_host_read(&host, other);

        fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT "'}");
        fake_host_start(&host, "a", "");
        assert_string_equal(fake_host_names(&host), "Saved,Rug");
        fake_host_run(&host, "{'op':'save'}");
        assert_string_equal(fake_host_read(&host, other), text);
        fake_host_free(&host);
    }
}

TEST(a_journal_that_was_deleted_from_outside_is_written_again)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'move','target':'Saved','by':[1,0,0]}");
    fake_files_put(&host.files, JOURNAL, NULL);
    fake_files_put(&host.files, ".firefly/.gitignore", NULL);
    fake_host_run(&host, "{'op':'refresh'}");
    assert_non_null(fake_host_read(&host, ".firefly/.gitignore"));
    catch_up(&host, BY_RELOADING);
    assert_host_gives(&host, "[1,0,0]", GET("Saved", "transform.position"));
    fake_host_free(&host);
}

TEST(an_undo_that_overrides_another_writer_asks_each_time)
{
    FakeHost host = {0};
    start_with_oak(&host);
    ELSEWHERE(&host, SET("Oak", "material.roughness", "0.25"));
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_run(&host, "{'op':'redo'}");
    fake_host_run(&host, SET("Oak", "material.metallic", "1"));
    assert_string_equal(conflicts(&host), "");
    fake_host_run(&host, "{'op':'undo','steps':2}");
    assert_non_null(strstr(conflicts(&host), "Oak"));
    fake_host_free(&host);
}

TEST(so_does_undoing_the_choice_of_their_version_even_after_a_reload)
{
    for (int reloads = 0; reloads < 2; reloads++) {
        FakeHost host = {0};
        start_with_oak(&host);
        ELSEWHERE(&host, SET("Oak", "material.roughness", "0.25"));
        fake_host_run(&host, SET("Oak", "material.roughness", "0.75"));
        fake_host_run(&host, "{'op':'add','shape':'cone'}");
        fake_host_run(&host, "{'op':'refresh'}");
        fake_host_run(&host, "{'op':'conflict.resolve','keep':'theirs'}");
        fake_host_run(&host, SET("Oak", "material.metallic", "1"));
        if (reloads)
            catch_up(&host, BY_RELOADING);
        assert_string_equal(conflicts(&host), "");
        fake_host_run(&host, "{'op':'undo','steps':2}");
        assert_non_null(strstr(conflicts(&host), "Oak"));
        fake_host_free(&host);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_to_other_fields_of_one_object_or_material_are_both_kept),
        cmocka_unit_test(
            a_conflict_that_undo_has_closed_stays_closed_through_later_edits_and_reloads),
        cmocka_unit_test(a_conflict_is_asked_about_until_it_is_settled),
        cmocka_unit_test(either_choice_is_one_undo_step),
        cmocka_unit_test(undo_and_redo_leave_what_arrived_since),
        cmocka_unit_test(a_deleted_group_and_an_edit_inside_it_are_one_question),
        cmocka_unit_test(two_objects_are_never_merged_into_each_other),
        cmocka_unit_test(saving_under_another_name_leaves_their_scene_and_ends_the_dispute),
        cmocka_unit_test(unsaved_edits_and_drafts_follow_a_scene_that_another_renamed),
        cmocka_unit_test(a_large_scenes_base_is_kept_beside_the_journal),
        cmocka_unit_test(without_its_base_every_difference_is_asked_about),
        cmocka_unit_test(a_version_1_draft_finds_its_renamed_scene_and_merges_from_then_on),
        cmocka_unit_test(a_version_1_draft_does_not_erase_a_newer_save),
        cmocka_unit_test(a_version_2_workspace_opens_whole),
        cmocka_unit_test(two_ends_of_a_range_that_cross_are_a_conflict),
        cmocka_unit_test(the_draft_of_a_deleted_scene_goes_neither_to_its_copy_nor_to_its_namesake),
        cmocka_unit_test(a_journal_that_was_deleted_from_outside_is_written_again),
        cmocka_unit_test(an_undo_that_overrides_another_writer_asks_each_time),
        cmocka_unit_test(so_does_undoing_the_choice_of_their_version_even_after_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
