/* Two writers, where instances of prefabs and models are involved. */
#include "support/two_writers.h"

TEST(an_edit_follows_its_object_into_a_prefab_that_the_other_made)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Lid','parent':'Saved'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'scale','target':'Lid','by':3}");
    ELSEWHERE(&host, "{'op':'prefab.create','target':'Saved','name':'Box'}");
    save_and_reopen(&host);
    assert_host_gives(&host, "[3,3,3]", GET("Lid", "transform.scale"));
    assert_contains(fake_host_read(&host, SCENE), "member_of");
    fake_host_free(&host);
}

static void start_with_model(FakeHost *host)
{
    fake_files_put(&host->files, "tile.obj",
                   "mtllib tile.mtl\nusemtl Clay\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    fake_files_put(&host->files, "tile.mtl", "newmtl Clay\nKd 1 0 0\nPr 0.75\n");
    start_with_saved_cube(host);
    fake_host_run(host, "{'op':'prefab.place','prefab':'tile'}");
    fake_host_run(host, "{'op':'save'}");
}

TEST(an_unsaved_child_keeps_its_place_in_a_model_that_goes_missing)
{
    FakeHost host = {0};
    start_with_model(&host);
    const Json *rows = fake_host_run(&host, "{'op':'list'}");
    const char *part = json_get(json_at(rows, json_length(rows) - 1), "id")->string;
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Child','parent':'%s'}", part);
    fake_files_move(&host.files, "tile.obj", ".away");
    fake_host_start(&host, "a", RESUME);
    fake_files_move(&host.files, ".away", "tile.obj");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_string_equal(fake_host_run(&host, GET("Child", "hierarchy.parent"))->string, part);
    fake_host_free(&host);
}

TEST(a_child_keeps_its_place_in_a_missing_model_that_the_other_has_put_into_a_prefab)
{
    FakeHost host = {0};
    start_with_model(&host);
    const Json *rows = fake_host_run(&host, "{'op':'list'}");
    const char *part = json_get(json_at(rows, json_length(rows) - 1), "id")->string;
    fake_host_run(&host, SET("Saved", "name", "'Mine'"));
    ELSEWHERE(&host, "{'op':'group','target':'tile','name':'Pile'}",
              "{'op':'prefab.create','target':'Pile','name':'Box'}",
              arena_format(&host.arena, "{'op':'add','shape':'cone','name':'Child','parent':'%s'}",
                           part));
    fake_files_move(&host.files, "prefabs/Box.ffprefab", ".away");
    catch_up(&host, BY_REFRESHING);
    catch_up(&host, BY_RELOADING);
    fake_files_move(&host.files, ".away", "prefabs/Box.ffprefab");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_string_equal(fake_host_run(&host, GET("Child", "hierarchy.parent"))->string, part);
    fake_host_free(&host);
}

TEST(a_revert_is_not_lost_to_an_unpacking_nor_an_override_to_a_deletion)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Lid','parent':'Saved'}");
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Foot','parent':'Saved'}");
    fake_host_run(&host, "{'op':'prefab.create','target':'Saved','name':'Box'}");
    fake_host_run(&host, SET("Lid", "transform.scale", "[2,2,2]"));
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'prefab.revert','target':'Lid'}");
    ELSEWHERE(&host, "{'op':'prefab.unpack','target':'Saved'}");
    save_and_reopen(&host);
    assert_host_gives(&host, "[1,1,1]", GET("Lid", "transform.scale"));

    fake_host_run(&host, "{'op':'prefab.create','target':'Saved','name':'Crate'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, SET("Foot", "name", "'Mine'"));
    ELSEWHERE(&host, "{'op':'prefab.unpack','target':'Saved'}", "{'op':'delete','target':'Foot'}");
    assert_host_refuses(&host, "conflict", "{'op':'save'}");
    assert_string_equal(fake_host_names(&host), "Saved,Lid,Mine");
    fake_host_free(&host);
}

TEST(a_deletion_follows_its_object_into_a_prefab_that_the_other_made)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Lid','parent':'Saved'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_run(&host, "{'op':'delete','target':'Lid'}");
    ELSEWHERE(&host, "{'op':'prefab.create','target':'Saved','name':'Box'}");
    save_and_reopen(&host);
    assert_string_equal(fake_host_names(&host), "Saved");
    fake_host_free(&host);
}

TEST(two_first_edits_of_a_models_material_are_merged)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_model(&host);
        fake_host_run(&host, SET("Clay", "material.roughness", "0.25"));
        ELSEWHERE(&host, SET("Clay", "material.metallic", "1"));
        catch_up(&host, way);
        save_and_reopen(&host);
        assert_host_gives(&host, "0.25", GET("Clay", "material.roughness"));
        assert_host_gives(&host, "1", GET("Clay", "material.metallic"));
        fake_host_free(&host);
    }
}

TEST(deleting_an_edited_material_of_a_model_shows_the_models_own_at_once)
{
    FakeHost host = {0};
    start_with_model(&host);
    fake_host_run(&host, SET("Clay", "material.roughness", "0.25"));
    fake_host_run(&host, "{'op':'save'}");
    const Json *row = json_at(fake_host_run(&host, "{'op':'assets','search':'Clay'}"), 0);
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", json_get(row, "id")->string);
    const char *shown = json_text(&host.arena, fake_host_run(&host, GET("Clay", "material")));
    assert_contains(shown, "'roughness':0.75");
    fake_host_start(&host, "a", RESUME);
    assert_host_gives(&host, shown, GET("Clay", "material"));
    save_and_reopen(&host);
    assert_host_gives(&host, shown, GET("Clay", "material"));
    fake_host_free(&host);
}

static void start_with_chair(FakeHost *host)
{
    start_with_saved_cube(host);
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Leg','parent':'Saved'}");
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Foot','parent':'Leg'}");
    fake_host_run(host, "{'op':'prefab.create','target':'Saved','name':'Chair'}");
    fake_host_run(host, "{'op':'save'}");
}

TEST(deleting_a_member_conflicts_with_adding_below_it)
{
    static const char *const edits[] = {"{'op':'add','shape':'cube','name':'Pad','parent':'Foot'}",
                                        "{'op':'delete','target':'Leg'}"};
    for (int i = 0; i < 4 * WAY_COUNT; i++) {
        bool i_delete = i & 1;
        bool keeps_mine = i & 2;
        FakeHost host = {0};
        start_with_chair(&host);
        fake_host_run(&host, "%s", with_double_quotes(&host.arena, edits[i_delete]));
        ELSEWHERE(&host, edits[!i_delete]);
        catch_up(&host, i / 4);
        assert_host_refuses(&host, "conflict", "{'op':'save'}");
        fake_host_run(&host, "{'op':'conflict.resolve','keep':'%s'}",
                      keeps_mine ? "mine" : "theirs");
        save_and_reopen(&host);
        assert_string_equal(fake_host_names(&host),
                            i_delete == keeps_mine ? "Saved" : "Saved,Leg,Foot,Pad");
        fake_host_free(&host);
    }
}

TEST(an_object_that_a_variant_puts_out_of_sight_is_named)
{
    FakeHost host = {0};
    start_with_chair(&host);
    fake_host_run(&host, "{'op':'prefab.create','target':'Saved','name':'Stool'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Pad','parent':'Leg'}");
    fake_host_run(&host, "{'op':'prefab.edit','prefab':'Stool'}");
    fake_host_run(&host, "{'op':'delete','target':'Leg'}");
    assert_noticed(&host, "Pad\\\" is not shown");
    save_and_reopen(&host);
    assert_noticed(&host, "Pad\\\" is not shown");
    fake_host_run(&host, "{'op':'prefab.unpack','target':'Saved','completely':true}");
    assert_noticed(&host, "Pad\\\" hung from a deleted part");
    fake_host_free(&host);
}

TEST(an_instance_that_one_side_unpacked_is_one_question_with_its_members)
{
    FakeHost host = {0};
    start_with_chair(&host);
    fake_host_run(&host, SET("Foot", "transform.scale.x", "2"));
    fake_host_run(&host, "{'op':'prefab.create','target':'Saved','name':'Stool'}");
    fake_host_run(&host, SET("Foot", "transform.scale.y", "3"));
    ELSEWHERE(&host, "{'op':'prefab.unpack','target':'Saved'}");
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'mine','target':'Saved'}");
    assert_host_gives(&host, "[2,3,1]", GET("Foot", "transform.scale"));
    assert_string_equal(conflicts(&host), "");
    fake_host_free(&host);
}

TEST(undoing_a_prefab_that_another_scene_has_placed_names_that_scene)
{
    FakeHost host = {0};
    start_with_chair(&host);
    ELSEWHERE(&host, "{'op':'new'}", "{'op':'prefab.place','prefab':'Chair'}",
              "{'op':'save','file':'Hall'}");
    fake_host_run(&host, "{'op':'undo'}");
    fake_host_run(&host, "{'op':'save'}");
    assert_noticed(&host, "Chair.ffprefab is now in the trash, but the scene \\\"Hall\\\" is left");
    fake_host_free(&host);
}

TEST(regrouping_a_prefab_warns_only_if_there_are_other_scenes)
{
    for (int has_other = 0; has_other < 2; has_other++) {
        FakeHost host = {0};
        start_with_chair(&host);
        fake_host_run(&host, "{'op':'save','file':'%s'}", has_other ? "Hall" : SCENE);
        fake_host_run(&host, "{'op':'prefab.edit','prefab':'Chair'}");
        fake_host_run(&host, "{'op':'group','target':'Leg'}");
        assert_int_equal(strstr(buffer_string(&host.notices), "If another scene overrides") != NULL,
                         has_other);
        fake_host_free(&host);
    }
}

TEST(keeping_a_deleted_instance_keeps_the_overrides_made_since)
{
    FakeHost host = {0};
    start_with_chair(&host);
    fake_host_run(&host, SET("Leg", "transform.scale.x", "2"));
    ELSEWHERE(&host, "{'op':'delete','target':'Saved'}");
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, SET("Foot", "transform.scale.y", "3"));
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'mine'}");
    save_and_reopen(&host);
    assert_host_gives(&host, "[1,3,1]", GET("Foot", "transform.scale"));
    fake_host_free(&host);
}

TEST(keeping_an_unpacked_instance_keeps_the_overrides_made_since)
{
    FakeHost host = {0};
    start_with_chair(&host);
    fake_host_run(&host, "{'op':'prefab.create','target':'Saved','name':'Stool'}");
    ELSEWHERE(&host, "{'op':'prefab.unpack','target':'Saved'}", "{'op':'delete','target':'Foot'}");
    fake_host_run(&host, "{'op':'refresh'}");
    fake_host_run(&host, SET("Foot", "transform.scale.y", "3"));
    fake_host_run(&host, "{'op':'conflict.resolve','keep':'mine'}");
    save_and_reopen(&host);
    assert_host_gives(&host, "[1,3,1]", GET("Foot", "transform.scale"));
    fake_host_free(&host);
}

TEST(losing_a_changed_member_to_another_writer_is_said)
{
    FakeHost host = {0};
    start_with_chair(&host);
    fake_host_run(&host, SET("Foot", "transform.scale.y", "3"));
    ELSEWHERE(&host, "{'op':'prefab.edit','target':'Saved'}", "{'op':'delete','target':'Foot'}");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_noticed(&host, "has lost a part that an instance had changed");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_follows_its_object_into_a_prefab_that_the_other_made),
        cmocka_unit_test(an_unsaved_child_keeps_its_place_in_a_model_that_goes_missing),
        cmocka_unit_test(
            a_child_keeps_its_place_in_a_missing_model_that_the_other_has_put_into_a_prefab),
        cmocka_unit_test(a_revert_is_not_lost_to_an_unpacking_nor_an_override_to_a_deletion),
        cmocka_unit_test(a_deletion_follows_its_object_into_a_prefab_that_the_other_made),
        cmocka_unit_test(two_first_edits_of_a_models_material_are_merged),
        cmocka_unit_test(deleting_an_edited_material_of_a_model_shows_the_models_own_at_once),
        cmocka_unit_test(deleting_a_member_conflicts_with_adding_below_it),
        cmocka_unit_test(an_object_that_a_variant_puts_out_of_sight_is_named),
        cmocka_unit_test(an_instance_that_one_side_unpacked_is_one_question_with_its_members),
        cmocka_unit_test(undoing_a_prefab_that_another_scene_has_placed_names_that_scene),
        cmocka_unit_test(regrouping_a_prefab_warns_only_if_there_are_other_scenes),
        cmocka_unit_test(keeping_a_deleted_instance_keeps_the_overrides_made_since),
        cmocka_unit_test(keeping_an_unpacked_instance_keeps_the_overrides_made_since),
        cmocka_unit_test(losing_a_changed_member_to_another_writer_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
