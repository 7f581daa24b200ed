/* Two writers of one workspace: what each changed is kept, or the user is asked. */
#include "support/unsaved_work.h"

#define RESUME "file:" SCENE
#define DRAFT DRAFT_FOLDER "Untitled.ffjournal"

/* Another tab runs these commands, which end with NULL, and saves. */
static void save_elsewhere(FakeHost *host, const char *const *commands)
{
    FakeHost other = fake_host_second_tab(host);
    fake_host_start(&other, "other", RESUME);
    for (; *commands; commands++)
        fake_host_run(&other, "%s", with_double_quotes(&other.arena, *commands));
    fake_host_run(&other, "{'op':'save'}");
    fake_host_free(&other);
}

#define ELSEWHERE(host, ...) save_elsewhere(host, (const char *const[]){__VA_ARGS__, NULL})
#define SET(target, field, value)                                                                  \
    "{'op':'set','target':'" target "','field':'" field "','value':" value "}"
#define GET(target, field) "{'op':'get','target':'" target "','field':'" field "'}"

/* The ways in which a tab with unsaved edits comes to see what another has saved. */
typedef enum { BY_SAVING, BY_REFRESHING, BY_RELOADING, BY_A_DRAFT, WAY_COUNT } Way;

static void catch_up(FakeHost *host, Way way)
{
    if (way == BY_REFRESHING)
        fake_host_run(host, "{'op':'refresh'}");
    if (way == BY_RELOADING)
        fake_host_start(host, "a", RESUME);
    if (way == BY_A_DRAFT) {
        fake_host_run(host, "{'op':'new'}");
        fake_host_run(host, "{'op':'open.draft','file':'" DRAFT "'}");
    }
}

static void save_and_reopen(FakeHost *host)
{
    fake_host_run(host, "{'op':'save'}");
    assert_null(fake_host_read(host, JOURNAL));
    fake_host_start(host, "a", RESUME);
}

static void start_with_oak(FakeHost *host)
{
    start_with_saved_cube(host);
    fake_host_run(host, "{'op':'material.create','name':'Oak','target':'Saved'}");
    fake_host_run(host, "{'op':'save'}");
}

static const char *conflicts(FakeHost *host)
{
    const Json *list = fake_host_run(host, "{'op':'conflicts'}");
    const char *text = "";
    for (size_t i = 0; i < json_length(list); i++)
        text =
            arena_format(&host->arena, "%s%s%s", text, json_get(json_at(list, i), "name")->string,
                         json_text(&host->arena, json_get(json_at(list, i), "fields")));
    return text;
}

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_to_other_fields_of_one_object_or_material_are_both_kept),
        cmocka_unit_test(a_conflict_is_asked_about_until_it_is_settled),
        cmocka_unit_test(either_choice_is_one_undo_step),
        cmocka_unit_test(undo_and_redo_leave_what_arrived_since),
        cmocka_unit_test(a_deleted_group_and_an_edit_inside_it_are_one_question),
        cmocka_unit_test(two_objects_are_never_merged_into_each_other),
        cmocka_unit_test(an_edit_follows_its_object_into_a_prefab_that_the_other_made),
        cmocka_unit_test(saving_under_another_name_leaves_their_scene_and_ends_the_dispute),
        cmocka_unit_test(unsaved_edits_and_drafts_follow_a_scene_that_another_renamed),
        cmocka_unit_test(a_large_scenes_base_is_kept_beside_the_journal),
        cmocka_unit_test(without_its_base_every_difference_is_asked_about),
        cmocka_unit_test(a_version_1_draft_finds_its_renamed_scene_and_merges_from_then_on),
        cmocka_unit_test(a_version_1_draft_does_not_erase_a_newer_save),
        cmocka_unit_test(a_version_2_workspace_opens_whole),
        cmocka_unit_test(an_unsaved_child_keeps_its_place_in_a_model_that_goes_missing),
        cmocka_unit_test(a_revert_is_not_lost_to_an_unpacking_nor_an_override_to_a_deletion),
        cmocka_unit_test(a_deletion_follows_its_object_into_a_prefab_that_the_other_made),
        cmocka_unit_test(two_first_edits_of_a_models_material_are_merged),
        cmocka_unit_test(deleting_an_edited_material_of_a_model_shows_the_models_own_at_once),
        cmocka_unit_test(deleting_a_member_conflicts_with_adding_below_it),
        cmocka_unit_test(an_object_that_a_variant_puts_out_of_sight_is_named),
        cmocka_unit_test(an_instance_that_one_side_unpacked_is_one_question_with_its_members),
        cmocka_unit_test(two_ends_of_a_range_that_cross_are_a_conflict),
        cmocka_unit_test(the_draft_of_a_deleted_scene_goes_neither_to_its_copy_nor_to_its_namesake),
        cmocka_unit_test(undoing_a_prefab_that_another_scene_has_placed_names_that_scene),
        cmocka_unit_test(regrouping_a_prefab_warns_only_if_there_are_other_scenes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
