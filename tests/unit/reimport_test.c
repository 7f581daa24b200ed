/* A model's new version: edits stay on the parts that they were made on, or the user is told. */
#include "edit/command/lookup.h"
#include "support/textured_lamp.h"

#define GET(target, field) "{'op':'get','target':'" target "','field':'" field "'}"

/* A node that shows the one triangle. */
#define NODE(name, x) "{'name':'" name "','mesh':0,'translation':[" #x ",0,0]}"

static const char *house(FakeHost *host, size_t node_count, const char *nodes)
{
    const char *roots = "0";
    for (size_t i = 1; i < node_count; i++)
        roots = arena_format(&host->arena, "%s,%zu", roots, i);
    return with_double_quotes(
        &host->arena,
        arena_format(&host->arena,
                     "{'asset':{'version':'2.0'},'scenes':[{'nodes':[%s]}],'nodes':[%s],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                     "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
                     "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'byteLength':36,"
                     "'uri':'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}",
                     roots, nodes));
}

static void drop(FakeHost *host, const char *name, const char *text, const char *more)
{
    fake_files_put(&host->dropped, name, text);
    fake_host_run(host, "{'op':'import.dropped','source':1,'files':['%s']%s}", name, more);
}

/* Each object of that name, as its X and its scale along X, in order of X. */
static const char *placements(FakeHost *host, const char *name)
{
    const char *text = "";
    const Json *rows = fake_host_run(host, "{'op':'list'}");
    for (int x = 0; x < 10; x++) {
        for (size_t i = 0; i < json_length(rows); i++) {
            const char *id = json_get(json_at(rows, i), "id")->string;
            if (strcmp(json_get(json_at(rows, i), "name")->string, name) == 0 &&
                fake_host_run(host, GET("%s", "transform.position.x"), id)->number == x)
                text =
                    arena_format(&host->arena, "%s%dx%g ", text, x,
                                 fake_host_run(host, GET("%s", "transform.scale.x"), id)->number);
        }
    }
    return text;
}

static const char *id_of_row(FakeHost *host, size_t row)
{
    return json_get(json_at(fake_host_run(host, "{'op':'list'}"), row), "id")->string;
}

/* Of three walls, the second is deleted and the third is stretched. */
static void start_with_house(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    drop(host, "house.gltf",
         house(host, 3, NODE("Wall", 1) "," NODE("Wall", 2) "," NODE("Wall", 3)), "");
    fake_host_run(host, "{'op':'set','target':'%s','field':'transform.scale.x','value':5}",
                  id_of_row(host, 3));
    fake_host_run(host, "{'op':'delete','target':'%s'}", id_of_row(host, 2));
    fake_host_run(host, "{'op':'save'}");
}

typedef enum { BY_IMPORTING, WHILE_OPEN, WHILE_CLOSED, AS_A_NAMESAKE, WAY_COUNT } Way;

static void accept_update_offer(FakeHost *host)
{
    const char *offer = strstr(buffer_string(&host->notices), "{\"op\":\"asset.supersede\"");
    assert_non_null(offer);
    fake_host_run(host, "%.*s", (int)strcspn(offer, "}") + 1, offer);
}

static void bring_version(FakeHost *host, Way way, const char *name, const char *text)
{
    const char *stem = arena_format(&host->arena, "%.*s", (int)strcspn(name, "."), name);
    host->notices.size = 0;
    if (way == WHILE_OPEN || way == WHILE_CLOSED)
        fake_files_put(&host->files, row_text(host, "model", stem, "file"), text);
    else
        drop(host, name, text,
             way == BY_IMPORTING ? arena_format(&host->arena, ",'replace':'%s'", stem) : "");
    if (way == WHILE_OPEN)
        fake_host_run(host, "{'op':'refresh'}");
    if (way == WHILE_CLOSED)
        fake_host_start(host, "a", "");
    if (way == AS_A_NAMESAKE)
        accept_update_offer(host);
}

TEST(edits_stay_on_namesakes_that_are_added_reordered_removed_and_brought_back)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_house(&host);
        bring_version(
            &host, way, "house.gltf",
            house(&host, 4,
                  NODE("Wall", 9) "," NODE("Wall", 3) "," NODE("Wall", 1) "," NODE("Wall", 2)));
        assert_string_equal(placements(&host, "Wall"), "1x1 3x5 9x1 ");
        assert_null(strstr(buffer_string(&host.notices), "cannot tell"));

        bring_version(&host, way, "house.gltf",
                      house(&host, 2, NODE("Wall", 2) "," NODE("Wall", 9)));
        assert_string_equal(placements(&host, "Wall"), "9x1 ");
        bring_version(&host, way, "house.gltf",
                      house(&host, 2, NODE("Wall", 3) "," NODE("Wall", 9)));
        assert_string_equal(placements(&host, "Wall"), "3x5 9x1 ");
        fake_host_start(&host, "a", "");
        assert_string_equal(placements(&host, "Wall"), "3x5 9x1 ");
        fake_host_free(&host);
    }
}

TEST(namesakes_that_nothing_tells_apart_are_named)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        start_with_house(&host);
        bring_version(&host, way, "house.gltf",
                      house(&host, 3, NODE("Wall", 4) "," NODE("Wall", 5) "," NODE("Wall", 6)));
        assert_noticed(&host, "house.gltf: cannot tell which part is which");
        assert_noticed(&host, "Wall");
        assert_string_equal(placements(&host, "Wall"), "4x1 6x5 ");
        fake_host_free(&host);
    }
}

/* As release 0.1 wrote it, with no description of the parts. */
static void strip_parts(FakeHost *host, const char *sidecar)
{
    fake_host_alter(host, sidecar, "\"parts\"", "\"unknown\"");
}

TEST(ids_of_release_0_1_resolve_and_then_follow_their_parts)
{
    FakeHost host = {0};
    start_with_house(&host);
    strip_parts(&host, "models/house/house.gltf.ffasset");
    fake_host_start(&host, "a", "");
    assert_string_equal(placements(&host, "Wall"), "1x1 3x5 ");
    bring_version(&host, WHILE_CLOSED, "house.gltf",
                  house(&host, 3, NODE("Wall", 3) "," NODE("Wall", 2) "," NODE("Wall", 1)));
    assert_string_equal(placements(&host, "Wall"), "1x1 3x5 ");
    fake_host_free(&host);
}

TEST(a_model_that_changed_under_a_sidecar_of_release_0_1_is_doubted)
{
    FakeHost host = {0};
    start_with_house(&host);
    strip_parts(&host, "models/house/house.gltf.ffasset");
    bring_version(&host, WHILE_CLOSED, "house.gltf",
                  house(&host, 2, NODE("Wall", 3) "," NODE("Wall", 1)));
    assert_noticed(&host, "cannot tell which part is which");
    fake_host_free(&host);
}

#define WOOD "usemtl Wood\nv 2 0 0\nv 3 0 0\nv 2 1 0\nf -3 -2 -1\n"
#define STEEL "usemtl Steel\nv 0 0 0\nv 0.5 0 0\nv 0 1 0\nf -3 -2 -1\n"
#define GLASS "usemtl Glass\nv 0 0 5\nv 4 0 5\nv 0 1 5\nf -3 -2 -1\n"

/* The material of the part that reaches this far along X. */
static const char *material_at(FakeHost *host, float right)
{
    const Scene *scene = &host->app->scene;
    Entity desk = lookup_object(scene, "Top", &host->error);
    const Mesh *mesh = scene_mesh(scene, desk);
    for (uint32_t i = 0; i < mesh->part_count; i++)
        if (library_geometry(&scene->library, mesh->parts[i].geometry)->bounds.max.x == right)
            return scene_name(scene,
                              world_find(&scene->world, scene_part_material(scene, desk, i)));
    return "";
}

TEST(a_chosen_material_stays_on_its_part_of_a_mesh)
{
    for (Way way = 0; way < WAY_COUNT; way++) {
        FakeHost host = {0};
        fake_host_start(&host, "a", "new");
        drop(&host, "desk.obj", "o Top\n" STEEL WOOD, "");
        fake_host_run(&host, "{'op':'material.create','name':'Paint','target':'Top','part':1}");
        fake_host_run(&host, "{'op':'save'}");
        const char *const versions[] = {"o Top\n" WOOD STEEL, "o Top\n" GLASS STEEL WOOD,
                                        "o Top\n" WOOD, "o Top\n" STEEL GLASS WOOD};
        for (size_t i = 0; i < COUNT_OF(versions); i++) {
            bring_version(&host, way, "desk.obj", versions[i]);
            assert_string_equal(material_at(&host, 3), "Paint");
            assert_string_not_equal(material_at(&host, 0.5F), "Paint");
            assert_string_not_equal(material_at(&host, 4), "Paint");
        }
        fake_host_free(&host);
    }
}

static double triangle_count(FakeHost *host)
{
    return json_get(fake_host_run(host, "{'op':'info'}"), "triangles")->number;
}

TEST(duplicates_of_a_new_version_follow_when_it_updates_the_old_one)
{
    FakeHost host = {0};
    start_with_house(&host);
    drop(&host, "house.gltf", house(&host, 2, NODE("Wall", 1) "," NODE("Roof", 7)), "");
    fake_host_run(&host, "{'op':'duplicate'}");
    accept_update_offer(&host);
    assert_string_equal(placements(&host, "Roof"), "7x1 7x1 ");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(placements(&host, "Roof"), "7x1 7x1 7x1 ");
    fake_host_run(&host, "{'op':'save'}");

    bring_version(&host, WHILE_CLOSED, "house.gltf", house(&host, 1, NODE("Roof", 8)));
    assert_string_equal(placements(&host, "Roof"), "8x1 8x1 8x1 ");
    assert_true(triangle_count(&host) == 3);
    fake_host_free(&host);
}

TEST(a_changed_file_is_kept_though_it_gives_the_same_model)
{
    for (Way way = BY_IMPORTING; way < WAY_COUNT; way += AS_A_NAMESAKE) {
        FakeHost host = {0};
        fake_host_start(&host, "a", "new");
        drop(&host, "tile.obj", TRIANGLE, "");
        bring_version(&host, way, "tile.obj", "# Copyright\n" TRIANGLE);
        assert_contains(fake_host_read(&host, row_text(&host, "model", "tile", "file")),
                        "Copyright");
        fake_host_free(&host);
    }
}

TEST(a_re_import_that_dies_at_any_change_leaves_one_version)
{
    for (size_t count = 0, has_struck = true; has_struck; count++) {
        FakeHost host = {0};
        start_with_house(&host);
        fake_files_put(&host.dropped, "house.gltf",
                       house(&host, 2, NODE("Wall", 3) "," NODE("Wall", 9)));
        fake_host_arm(&host, FAULT_KILL, count);
        fake_host_try(
            &host, "{'op':'import.dropped','source':1,'files':['house.gltf'],'replace':'house'}");
        has_struck = host.has_struck;
        fake_host_start(&host, "a", "");
        const char *walls = placements(&host, "Wall");
        if (!has_struck || strcmp(walls, "1x1 3x5 ") != 0)
            assert_string_equal(walls, "3x5 9x1 ");
        assert_non_null(row_text(&host, "model", "house", "file"));
        fake_host_free(&host);
    }
}

TEST(a_new_version_that_was_edited_stays_when_it_updates_the_old_one)
{
    static const char *const edits[] = {
        "{'op':'add','shape':'cube','parent':'Roof'}",
        "{'op':'set','target':'Roof','field':'transform.scale.y','value':2}"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        FakeHost host = {0};
        start_with_house(&host);
        drop(&host, "house.gltf", house(&host, 2, NODE("Wall", 1) "," NODE("Roof", 7)), "");
        fake_host_run(&host, "%s", with_double_quotes(&host.arena, edits[i]));
        accept_update_offer(&host);
        assert_string_equal(placements(&host, "Roof"), "7x1 7x1 ");
        assert_noticed(&host, "stays in the scene");
        fake_host_free(&host);
    }
}

static void replace_lamp(FakeHost *host, const char *library)
{
    fake_files_put(&host->dropped, "lamp.mtl", library);
    fake_host_run(
        host,
        "{'op':'import.dropped','source':1,'files':['lamp.obj','lamp.mtl'%s],'replace':'lamp'}",
        strstr(library, "weave") ? ",\"weave.hdr\"" : "");
}

TEST(a_texture_that_a_material_took_from_a_model_outlasts_its_new_version)
{
    for (int has_successor = 0; has_successor < 2; has_successor++) {
        FakeHost host = {0};
        start_with_lamp(&host);
        const char *image = row_text(&host, "image", "weave", "id");
        fake_host_run(
            &host,
            "{'op':'material.create','name':'Oak','values':{'base_color_map':{'image':'%s'}}}",
            image);
        fake_host_run(&host, "{'op':'save'}");
        replace_lamp(&host,
                     has_successor ? "newmtl Silk\nKd 1 0 0\nmap_Kd weave.hdr\n" : "newmtl Silk\n");
        fake_host_start(&host, "a", "");
        assert_string_equal(row_text(&host, "image", "weave", "id"), image);
        assert_int_equal(lamp_is_textured(&host), has_successor);
        fake_host_free(&host);
    }
}

TEST(an_edited_material_follows_its_model_in_the_fields_that_were_left_alone)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'set','target':'Silk','field':'material.roughness','value':0.125}");
    fake_host_run(&host, "{'op':'save'}");
    replace_lamp(&host, "newmtl Silk\nKd 0 1 0\nPr 1\n");
    for (int is_reloaded = 0; is_reloaded < 2; is_reloaded++) {
        assert_host_gives(&host, "[0,1,0,1]", GET("Silk", "material.base_color"));
        assert_host_gives(&host, "0.125", GET("Silk", "material.roughness"));
        assert_false(lamp_is_textured(&host));
        fake_host_start(&host, "a", "");
    }
    fake_host_free(&host);
}

TEST(a_supplied_library_reaches_an_edited_material_and_ends_the_warning)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    drop(&host, "lamp.obj", "mtllib lamp.mtl\nusemtl Silk\n" TRIANGLE, "");
    fake_host_run(&host, "{'op':'set','target':'Silk','field':'material.roughness','value':0.125}");
    assert_int_not_equal(json_length(json_get(fake_host_run(&host, "{'op':'info'}"), "warnings")),
                         0);
    drop(&host, "lamp.mtl", "newmtl Silk\nKd 0 1 0\n", "");
    assert_host_gives(&host, "[0,1,0,1]", GET("Silk", "material.base_color"));
    assert_int_equal(json_length(json_get(fake_host_run(&host, "{'op':'info'}"), "warnings")), 0);
    fake_host_free(&host);
}

TEST(a_copy_of_a_models_material_that_loses_its_image_is_named)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    fake_host_run(&host, "{'op':'material.duplicate','material':'Silk','name':'Mine'}");
    replace_lamp(&host, "newmtl Silk\nKd 1 0 0\nmap_Kd weave.hdr\n");
    assert_null(strstr(buffer_string(&host.notices), "has lost"));
    replace_lamp(&host, "newmtl Silk\n");
    assert_noticed(&host, "Mine\\\" has lost its image weave.hdr");
    fake_host_free(&host);
}

TEST(a_model_follows_its_texture_to_a_new_version_of_another_name)
{
    FakeHost host = {0};
    start_with_lamp(&host);
    drop(&host, "linen.hdr", PICTURE,
         arena_format(&host.arena, ",\"replace\":\"%s\"", row_text(&host, "image", "weave", "id")));
    assert_true(lamp_is_textured(&host));
    fake_host_start(&host, "a", "");
    assert_true(lamp_is_textured(&host));
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_stay_on_namesakes_that_are_added_reordered_removed_and_brought_back),
        cmocka_unit_test(namesakes_that_nothing_tells_apart_are_named),
        cmocka_unit_test(ids_of_release_0_1_resolve_and_then_follow_their_parts),
        cmocka_unit_test(a_model_that_changed_under_a_sidecar_of_release_0_1_is_doubted),
        cmocka_unit_test(a_chosen_material_stays_on_its_part_of_a_mesh),
        cmocka_unit_test(duplicates_of_a_new_version_follow_when_it_updates_the_old_one),
        cmocka_unit_test(a_changed_file_is_kept_though_it_gives_the_same_model),
        cmocka_unit_test(a_re_import_that_dies_at_any_change_leaves_one_version),
        cmocka_unit_test(a_new_version_that_was_edited_stays_when_it_updates_the_old_one),
        cmocka_unit_test(a_texture_that_a_material_took_from_a_model_outlasts_its_new_version),
        cmocka_unit_test(an_edited_material_follows_its_model_in_the_fields_that_were_left_alone),
        cmocka_unit_test(a_supplied_library_reaches_an_edited_material_and_ends_the_warning),
        cmocka_unit_test(a_copy_of_a_models_material_that_loses_its_image_is_named),
        cmocka_unit_test(a_model_follows_its_texture_to_a_new_version_of_another_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
