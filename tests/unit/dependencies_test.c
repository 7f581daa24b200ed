/* What uses an asset is known before it goes, is named when it has gone, and gets it back. */
#include "support/textured_lamp.h"

static const char *users(FakeHost *host, const char *subject)
{
    const Json *list = fake_host_run(host, "{'op':'asset.users',%s}", subject);
    return arena_format(&host->arena, "%s %s", json_join(&host->arena, list, "kind", ","),
                        json_join(&host->arena, list, "name", ","));
}

static void restore(FakeHost *host, const char *name)
{
    fake_host_run(host, "{'op':'asset.restore','file':'%s'}",
                  row_text(host, "trash", name, "file"));
}

/* A cube has the material "Oak", with the map grain.hdr, under the sky dusk.hdr. */
static void start_with_oak(FakeHost *host)
{
    fake_files_put(&host->files, "maps/grain.hdr", PICTURE);
    fake_files_put(&host->files, "maps/dusk.hdr", PICTURE);
    fake_host_start(host, "a", "new");
    fake_host_run(
        host,
        "{'op':'material.create','name':'Oak','values':{'base_color_map':{'image':'grain'}}}");
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Box'}");
    fake_host_run(host, "{'op':'material.assign','material':'Oak'}");
    fake_host_run(host,
                  "{'op':'set','field':'environment','value':{'sky':'image','image':'dusk'}}");
    fake_host_run(host, "{'op':'save','file':'Room'}");
}

TEST(scenes_drafts_prefabs_materials_and_the_sky_are_users)
{
    FakeHost host = {0};
    start_with_oak(&host);
    assert_string_equal(users(&host, "'file':'maps/grain.hdr'"), "material Oak");
    assert_string_equal(users(&host, "'folder':'maps'"), "scene,material Room,Oak");

    fake_host_run(&host, "{'op':'prefab.create','target':'Box','name':'Crate'}");
    fake_host_run(&host, "{'op':'save','file':'Shed'}");
    fake_host_run(&host, "{'op':'new'}");
    fake_host_run(&host,
                  "{'op':'set','field':'environment','value':{'sky':'image','image':'dusk'}}");
    fake_host_run(&host, "{'op':'new'}");
    assert_string_equal(users(&host, "'file':'maps/dusk.hdr'"),
                        "draft,scene,scene Untitled,Room,Shed");
    assert_string_equal(users(&host, "'file':'materials/Oak.ffmaterial'"),
                        "prefab,scene Crate,Room");
    assert_string_equal(users(&host, "'file':['materials/Oak.ffmaterial','Room.ffscene']"),
                        "prefab Crate");
    fake_host_free(&host);
}

TEST(a_model_uses_its_texture_though_it_was_never_loaded)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "kit/vase.obj", "mtllib vase.mtl\nusemtl Clay\n" TRIANGLE);
    fake_files_put(&host.files, "kit/vase.mtl", "newmtl Clay\nmap_Kd maps/clay.hdr\n");
    fake_files_put(&host.files, "kit/maps/clay.hdr", PICTURE);
    fake_host_start(&host, "a", "new");
    assert_string_equal(users(&host, "'file':'kit/maps/clay.hdr'"), "model vase");
    assert_string_equal(users(&host, "'folder':'kit/maps'"), "model vase");
    assert_string_equal(users(&host, "'folder':'kit'"), " ");

    fake_host_run(&host, "{'op':'asset.rename','file':'kit/maps/clay.hdr','name':'glaze'}");
    fake_host_start(&host, "a", "new");
    assert_string_equal(users(&host, "'file':'kit/maps/glaze.hdr'"), "model vase");
    fake_host_free(&host);
}

TEST(a_models_texture_can_be_renamed_and_moved)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'asset.rename','file':'models/lamp/weave.hdr','name':'cloth'}");
    assert_true(lamp_is_textured(&host));
    fake_host_run(&host, "{'op':'asset.move','file':'models/lamp/cloth.hdr','to':'Maps'}");
    fake_host_run(&host, "{'op':'asset.move','file':'models/lamp/lamp.obj','to':'Kit/Lights'}");
    assert_true(lamp_is_textured(&host));
    assert_int_equal(host.app->tasks.warnings.count, 0);

    fake_host_start(&host, "b", "file:Room.ffscene");
    assert_true(lamp_is_textured(&host));
    assert_string_equal(users(&host, "'file':'Maps/cloth.hdr'"), "model lamp");
    fake_host_free(&host);
}

TEST(a_models_deleted_texture_returns_without_a_reload)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'asset.rename','file':'models/lamp/weave.hdr','name':'cloth'}");
    fake_host_run(&host, "{'op':'asset.delete','file':'models/lamp/cloth.hdr'}");
    assert_false(lamp_is_textured(&host));
    assert_noticed(&host, "weave.hdr");
    restore(&host, "cloth.hdr");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

TEST(a_deleted_texture_returns_to_a_model_that_has_moved)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'asset.delete','file':'models/lamp/weave.hdr'}");
    fake_host_run(&host, "{'op':'asset.move','file':'models/lamp/lamp.obj','to':'Kit'}");
    restore(&host, "weave.hdr");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

static void assert_both_named(FakeHost *host)
{
    assert_noticed(host, "The material \\\"Oak\\\" lacks its image grain.hdr");
    assert_noticed(host, "The sky lacks its image dusk.hdr");
}

TEST(a_deleted_texture_or_sky_is_named_then_and_ever_after)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_run(&host, "{'op':'asset.delete','folder':'maps'}");
    assert_both_named(&host);
    fake_host_start(&host, "b", "file:Room.ffscene");
    assert_both_named(&host);

    fake_host_run(&host, "{'op':'trash.empty'}");
    fake_host_run(&host, "{'op':'trash.empty'}");
    fake_host_start(&host, "b", "file:Room.ffscene");
    assert_both_named(&host);
    assert_string_equal(shown_rows(&host), ":Room :Oak");
    fake_host_free(&host);
}

TEST(images_that_are_removed_outside_are_named_once)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_files_put(&host.files, "maps/grain.hdr", NULL);
    fake_files_put(&host.files, "maps/dusk.hdr", NULL);
    fake_host_run(&host, "{'op':'refresh'}");
    assert_both_named(&host);
    host.notices.size = 0;
    fake_host_run(&host, "{'op':'refresh'}");
    assert_int_equal(host.notices.size, 0);
    fake_host_free(&host);
}

TEST(a_deleted_material_is_named_when_a_scene_that_has_it_opens)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}",
                  row_text(&host, "material", "Oak", "id"));
    fake_host_run(&host, "{'op':'save'}");
    fake_host_start(&host, "b", "file:Room.ffscene");
    assert_noticed(&host, "The material \\\"Oak\\\" is missing");
    fake_host_free(&host);
}

TEST(an_unused_material_gets_its_images_when_it_is_shown)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_start(&host, "b", "new");
    Id grain = 0;
    assert_true(id_parse(bytes_of(row_text(&host, "image", "grain", "id")), &grain));
    assert_false(catalog_find(&host.app->workspace.catalog, grain)->is_loaded);
    fake_host_run(&host, "{'op':'material.want','asset':'%s'}",
                  row_text(&host, "material", "Oak", "id"));
    assert_true(catalog_find(&host.app->workspace.catalog, grain)->is_loaded);
    fake_host_free(&host);
}

TEST(a_scene_is_used_by_its_own_drafts_alone)
{
    FakeHost host = {0};
    start_with_oak(&host);
    fake_host_run(&host, "{'op':'save','file':'Shed'}");
    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_run(&host, "{'op':'new'}");
    assert_string_equal(users(&host, "'file':'Shed.ffscene'"), "draft Shed");
    assert_string_equal(users(&host, "'file':'Room.ffscene'"), " ");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes_drafts_prefabs_materials_and_the_sky_are_users),
        cmocka_unit_test(a_model_uses_its_texture_though_it_was_never_loaded),
        cmocka_unit_test(a_models_texture_can_be_renamed_and_moved),
        cmocka_unit_test(a_models_deleted_texture_returns_without_a_reload),
        cmocka_unit_test(a_deleted_texture_returns_to_a_model_that_has_moved),
        cmocka_unit_test(a_deleted_texture_or_sky_is_named_then_and_ever_after),
        cmocka_unit_test(images_that_are_removed_outside_are_named_once),
        cmocka_unit_test(a_deleted_material_is_named_when_a_scene_that_has_it_opens),
        cmocka_unit_test(an_unused_material_gets_its_images_when_it_is_shown),
        cmocka_unit_test(a_scene_is_used_by_its_own_drafts_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
