/* Models in a workspace: importing them, finding them again, and following their changes. */
#include "assets/map_names.h"
#include "support/fake_host.h"

#define SHADE "o Shade\nusemtl Silk\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"
#define FOOT "o Foot\nusemtl Silk\nv 0 0 1\nv 1 0 1\nv 0 1 1\nf -3 -2 -1\n"
#define LAMP "mtllib lamp.mtl\n" SHADE
#define SILK "newmtl Silk\nKd 1 0 0\n"
#define MODEL "models/lamp/lamp.obj"

static const Json *drop(FakeHost *host, const char *obj, const char *mtl, const char *more)
{
    fake_files_put(&host->dropped, "in/lamp.obj", obj);
    fake_files_put(&host->dropped, "in/lamp.mtl", mtl);
    return fake_host_try(host, "{'op':'import.dropped','source':1,'files':[%s%s%s]%s}",
                         obj ? "'in/lamp.obj'" : "", obj && mtl ? "," : "",
                         mtl ? "'in/lamp.mtl'" : "", more);
}

static double number(FakeHost *host, const char *target, const char *field)
{
    return fake_host_run(host, "{'op':'get','target':'%s','field':'%s'}", target, field)->number;
}

static double triangles(FakeHost *host)
{
    return json_get(fake_host_run(host, "{'op':'info'}"), "triangles")->number;
}

static const char *model_id(FakeHost *host)
{
    return fake_host_run(host, "{'op':'get','target':'lamp','field':'prefab'}")->string;
}

static void place_and_edit_lamp(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    assert_non_null(drop(host, LAMP, SILK, ",'position':[1,2,3]"));
    fake_host_run(host, "{'op':'set','target':'Shade','field':'transform.position.x','value':7}");
    fake_host_run(host, "{'op':'set','target':'Silk','field':'material.roughness','value':0.25}");
}

static void assert_edits_kept(FakeHost *host, double triangle_count)
{
    assert_near(triangles(host), triangle_count, 0);
    assert_near(number(host, "lamp", "transform.position.y"), 2, 0);
    assert_near(number(host, "lamp/Shade", "transform.position.x"), 7, 0);
    assert_near(number(host, "lamp/Shade", "material.roughness"), 0.25, 0);
}

static void assert_dropped_at(const char *obj, const char *surface, Vec3 expected)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(drop(&host, obj, NULL, surface));
    assert_near(number(&host, "lamp", "transform.position.x"), expected.x, 1e-5);
    assert_near(number(&host, "lamp", "transform.position.y"), expected.y, 1e-5);
    assert_near(number(&host, "lamp", "transform.position.z"), expected.z, 1e-5);
    fake_host_free(&host);
}

TEST(a_dropped_model_rests_on_the_surface_unless_it_needs_rescaling)
{
    const char *off_center = "v 10 -1 0\nv 12 -1 0\nv 10 3 6\nf 1 2 3\n";
    const char *on_floor = ",'position':[1,2,3],'normal':[0,1,0]";
    assert_dropped_at(off_center, on_floor, VEC3(-10, 3, 0));
    assert_dropped_at(off_center, ",'position':[1,2,3],'normal':[-1,0,0]", VEC3(-11, 1, 0));
    assert_dropped_at(off_center, ",'position':[1,2,3]", VEC3(1, 2, 3));
    assert_dropped_at("v 0 -1 0\nv 300 0 0\nv 0 1 0\nf 1 2 3\n", on_floor, VEC3(1, 2, 3));
}

TEST(a_huge_model_is_placed_again_at_the_scale_it_was_given_or_with_the_offer)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(drop(&host, "v 0 -100 0\nv 300 0 0\nv 0 100 0\nf 1 2 3\n", NULL, ""));
    host.notices.size = 0;
    fake_host_run(&host, "{'op':'view.add_prefab','prefab':'lamp'}");
    assert_noticed(&host, "300 m across");
    assert_near(json_get(fake_host_run(&host, "{'op':'prefab.differences'}"), "count")->number, 0,
                0);
    fake_host_run(&host, "{'op':'set','field':'transform.scale','value':[0.25,0.25,0.25]}");

    host.notices.size = 0;
    const char *scale = "{'op':'get','field':'transform.scale'}";
    fake_host_run(&host, "{'op':'view.drop_asset','prefab':'lamp','x':1,'y':1}");
    assert_host_gives(&host, "[0.25,0.25,0.25]", "%s", scale);
    assert_near(fake_host_run(&host, "{'op':'get','field':'transform.position.y'}")->number, 25,
                1e-3);
    assert_int_equal(host.notices.size, 0);
    size_t count = fake_host_object_count(&host);
    fake_host_run(&host, "{'op':'undo'}");
    assert_int_equal(fake_host_object_count(&host), count / 3 * 2);

    assert_host_refuses(&host, "Shelf",
                        "{'op':'view.add_prefab','prefab':'lamp','parent':'Shelf'}");
    assert_int_equal(fake_host_object_count(&host), count / 3 * 2);

    /* A script gets what it asks for. */
    fake_host_run(&host, "{'op':'prefab.place','prefab':'lamp'}");
    assert_host_gives(&host, "[1,1,1]", "%s", scale);

    /* A scale that only undoes a parent's stretch is no guide. */
    fake_host_run(&host, "{'op':'new'}");
    fake_host_run(&host, "{'op':'add','shape':'cube','name':'Shelf','scale':[8,1,8]}");
    fake_host_run(&host, "{'op':'prefab.place','prefab':'lamp'}");
    fake_host_run(&host, "{'op':'parent','parent':'Shelf'}");
    fake_host_run(&host, "{'op':'view.add_prefab','prefab':'lamp'}");
    assert_host_gives(&host, "[1,1,1]", "%s", scale);
    fake_host_free(&host);
}

TEST(models_that_are_dropped_together_stay_aligned)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_files_put(&host.dropped, "legs.obj", "v 0 -2 0\nv 1 -2 0\nv 0 0 0\nf 1 2 3\n");
    fake_files_put(&host.dropped, "top.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    fake_host_run(
        &host,
        "{'op':'import.dropped','source':1,'files':['legs.obj','top.obj'],'normal':[0,1,0]}");
    assert_near(number(&host, "legs", "transform.position.y"), 2, 0);
    assert_near(number(&host, "top", "transform.position.y"), 2, 0);
    fake_host_free(&host);
}

TEST(a_models_rough_bounds_follow_its_nodes_parents)
{
    Geometry cube = {.bounds = {VEC3(-1, -1, -1), VEC3(1, 1, 1)}};
    ModelNode nodes[] = {{.parent = MODEL_NONE, .mesh = MODEL_NONE, .pose = POSE_IDENTITY},
                         {.parent = 0, .mesh = 0, .pose = POSE_IDENTITY}};
    nodes[0].pose.scale = VEC3(2, 2, 2);
    nodes[1].pose.position = VEC3(5, 0, 0);
    Model model = {nodes, &(ModelMesh){.part_count = 1}, &(ModelPart){0}, &cube, .node_count = 2};
    Box bounds = model_rough_bounds(&model);
    assert_near(bounds.min.x, 8, 0);
    assert_near(bounds.max.x, 12, 0);
    assert_near(bounds.min.y, -2, 0);
}

TEST(an_import_is_one_step_and_survives_a_reload_unsaved)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    assert_string_equal(fake_host_read(&host, MODEL), LAMP);
    fake_host_start(&host, "a", "new");
    assert_edits_kept(&host, 1);

    fake_host_run(&host, "{'op':'undo'}");
    fake_host_start(&host, "a", "new");
    assert_near(number(&host, "Silk", "material.base_color.g"), 0, 0);
    assert_true(number(&host, "Silk", "material.roughness") != 0.25);
    fake_host_run(&host, "{'op':'save'}");
    assert_null(fake_host_read(&host, "materials/Silk.ffmaterial"));
    fake_host_free(&host);
}

TEST(a_failed_import_leaves_no_file_and_no_object)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    size_t file_count = host.files.count;
    assert_null(drop(&host, "v 0 0 0\nf 1 2 9\n", NULL, ""));
    assert_contains(host.error.message, "lamp.obj: line 2");
    fake_host_arm(&host, FAULT_FAIL, 1);
    assert_null(drop(&host, LAMP, SILK, ""));
    assert_int_equal(host.files.count, file_count);
    assert_false(open_scene_is_unsaved(&host.app->open));
    fake_host_free(&host);
}

TEST(the_same_file_twice_is_one_asset_and_a_namesake_is_another)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    assert_non_null(drop(&host, LAMP, SILK, ""));
    assert_null(fake_host_read(&host, "models/lamp 2/lamp.obj"));
    assert_non_null(drop(&host, LAMP FOOT, SILK, ""));
    assert_string_equal(fake_host_read(&host, MODEL), LAMP);
    assert_edits_kept(&host, 4);

    /* The offer that follows makes it the new version. */
    const char *offer = strstr(buffer_string(&host.notices), "{\"op\":\"asset.supersede\"");
    assert_non_null(offer);
    fake_host_run(&host, "%.*s", (int)strcspn(offer, "}") + 1, offer);
    assert_edits_kept(&host, 4);
    assert_int_equal(fake_host_object_count(&host), 6);
    fake_host_free(&host);
}

TEST(a_changed_model_keeps_placements_and_edits)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_files_put(&host.files, MODEL, "mtllib lamp.mtl\n" FOOT SHADE);
    fake_host_run(&host, "{'op':'refresh'}");
    assert_edits_kept(&host, 2);

    assert_non_null(drop(&host, LAMP, SILK, ",'replace':'lamp'"));
    assert_edits_kept(&host, 1);
    fake_host_run(&host, "{'op':'save'}");
    fake_host_start(&host, "b", "");
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(moved_and_renamed_files_are_found_by_id)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'prefab.create','target':'lamp','name':'Light'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_files_move(&host.files, "prefabs/Light.ffprefab", "kit/Other.ffprefab");
    fake_files_move(&host.files, "materials/Silk.ffmaterial", "kit/x.ffmaterial");
    fake_files_move(&host.files, MODEL, "kit/lantern.obj"); /* without its sidecar */
    fake_host_start(&host, "b", "");
    assert_edits_kept(&host, 1);
    assert_int_equal(host.app->tasks.warnings.count, 0);
    assert_non_null(fake_host_read(&host, "kit/lantern.obj" SIDECAR_SUFFIX));
    assert_null(fake_host_read(&host, MODEL SIDECAR_SUFFIX));
    fake_host_free(&host);
}

TEST(a_model_copied_into_the_folder_is_picked_up)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_files_put(&host.files, "things/foot.obj", FOOT);
    fake_host_run(&host, "{'op':'refresh'}");
    assert_null(fake_host_read(&host, "things/foot.obj" SIDECAR_SUFFIX));
    fake_host_run(&host, "{'op':'prefab.place','prefab':'foot'}");
    fake_host_start(&host, "a", "new");
    assert_near(triangles(&host), 1, 0);
    fake_host_free(&host);
}

TEST(placing_a_model_waits_for_a_load_that_has_begun)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "foot.obj", FOOT);
    fake_host_start(&host, "a", "new");
    const char *id = json_get(json_at(fake_host_run(&host, "{'op':'assets'}"), 0), "id")->string;
    const char *load = arena_format(&host.arena, "{\"op\":\"asset.load\",\"asset\":\"%s\"}", id);
    Buffer result = {0};
    assert_int_equal(app_run(host.app, bytes_of(load), 2, &result, &host.error), RUN_WAITING);
    buffer_free(&result);
    array_push(&host.delayed, app_next_request(host.app));

    fake_host_try(&host, "{'op':'prefab.place','prefab':'%s'}", id);
    fake_host_resume(&host);
    assert_near(triangles(&host), 1, 0);
    fake_host_free(&host);
}

TEST(a_missing_library_can_be_supplied_afterwards)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(drop(&host, LAMP, NULL, ""));
    assert_noticed(&host, "lamp.mtl");

    /* What comes along with it replaces nothing. */
    fake_files_put(&host.files, "models/lamp/notes.txt", "old");
    fake_files_put(&host.dropped, "notes.txt", "new");
    fake_files_put(&host.dropped, "lamp.mtl", SILK);
    fake_host_run(&host, "{'op':'import.dropped','source':1,'files':['lamp.mtl','notes.txt']}");
    assert_string_equal(fake_host_read(&host, "models/lamp/notes.txt"), "old");
    assert_near(number(&host, "Shade", "material.base_color.g"), 0, 0);
    fake_host_free(&host);
}

TEST(a_supplied_file_may_spell_its_name_another_way)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    assert_non_null(drop(&host, "mtllib Ch\u00EAne.mtl\n" SHADE, NULL, ""));
    fake_files_put(&host.dropped, "che\u0302ne.mtl", SILK);
    fake_host_run(&host, "{'op':'import.dropped','source':1,'files':['che\u0302ne.mtl']}");
    assert_near(number(&host, "Shade", "material.base_color.g"), 0, 0);
    fake_host_free(&host);
}

TEST(an_unpacked_mesh_still_finds_its_model)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'prefab.unpack','target':'lamp'}");
    fake_host_run(&host, "{'op':'save'}");
    fake_host_start(&host, "b", "");
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(deleting_names_the_users_keeps_references_and_has_a_way_back)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'save','file':'One'}");
    fake_host_run(&host, "{'op':'save','file':'rooms/Two'}");
    const char *id = model_id(&host);
    fake_host_run(&host, "{'op':'asset.rename','asset':'%s','name':'a/b'}", id);
    assert_non_null(fake_host_read(&host, "models/lamp/a_b.obj" SIDECAR_SUFFIX));
    assert_int_equal(json_length(fake_host_run(&host, "{'op':'asset.users','asset':'%s'}", id)), 3);

    const char *saved = fake_host_read(&host, "rooms/Two.ffscene");
    fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", id);
    assert_null(fake_host_read(&host, "models/lamp/lamp.mtl"));
    fake_host_start(&host, "b", "file:rooms/Two.ffscene");
    assert_noticed(&host, "placeholder");
    fake_host_run(&host, "{'op':'save','file':'Three'}");
    assert_string_equal(fake_host_read(&host, "Three.ffscene"), saved);

    const Json *trash = json_at(fake_host_run(&host, "{'op':'assets','search':'Ä_b'}"), 0);
    fake_host_run(&host, "{'op':'asset.restore','file':'%s'}", json_get(trash, "file")->string);
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(a_copied_or_damaged_asset_file_is_named_and_skipped)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'save'}");
    fake_files_put(&host.files, "materials/Twin.ffmaterial",
                   fake_host_read(&host, "materials/Silk.ffmaterial"));
    fake_files_put(&host.files, "prefabs/Bad.ffprefab", "{");
    fake_host_start(&host, "b", "");
    assert_noticed(&host, "Twin.ffmaterial was skipped: it has the same id as materials/Silk");
    assert_noticed(&host, "Bad.ffprefab was skipped: line 1");
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(placing_a_damaged_model_says_that_it_could_not_be_loaded)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "lamp.glb", "glTF");
    fake_host_start(&host, "a", "new");
    const char *id = json_get(json_at(fake_host_run(&host, "{'op':'assets'}"), 0), "id")->string;
    assert_null(fake_host_try(&host, "{'op':'prefab.place','prefab':'%s'}", id));
    assert_noticed(&host, "lamp.glb: ");
    assert_contains(host.error.message, "could not be loaded");
    fake_host_free(&host);
}

TEST(a_command_waits_for_an_image_that_it_names_at_any_depth)
{
    static const char *const commands[] = {
        "{'op':'set','target':'Oak','field':'material.base_color_map.image','value':'grain'}",
        "{'op':'set','target':'Oak','field':'material.base_color_map','value':{'image':'grain'}}",
        "{'op':'material.create','values':{'base_color_map':{'image':'grain.hdr'}}}",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        FakeHost host = {0};
        fake_files_put(&host.files, "grain.hdr",
                       "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\nabcd");
        fake_host_start(&host, "a", "new");
        fake_host_run(&host, "{'op':'material.create','name':'Oak'}");
        const Asset *image = host.app->workspace.catalog.assets.items[0];
        assert_false(image->is_loaded);
        fake_host_run(&host, "%s", commands[i]);
        assert_contains(fake_host_documents(&host), id_format(image->id).text);
        fake_host_free(&host);
    }
}

TEST(a_file_that_is_copied_while_it_is_parsed_ends_up_where_it_would_have)
{
    static const struct {
        const char *text, *place;
    } cases[] = {
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "models/tile/tile.obj"},
        {"mtllib ../paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Red\nf 1 2 3\n",
         "models/tile/shapes/tile.obj"},
        {"v 0 0 0\nf 1 2 3\n", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FakeHost host = {0};
        fake_host_start(&host, "a", "new");
        fake_files_put(&host.dropped, "shapes/tile.obj", cases[i].text);
        fake_files_put(&host.dropped, "paint.mtl", "newmtl Red\n");
        const Json *value = fake_host_try(&host, "{'op':'import.dropped','source':1,'files':['"
                                                 "shapes/tile.obj','paint.mtl'],'sizes':[1e8,11]}");
        assert_int_equal(value != NULL, cases[i].place != NULL);
        assert_int_equal(fake_host_read(&host, cases[0].place) != NULL, i == 0);
        if (cases[i].place)
            assert_string_equal(fake_host_read(&host, cases[i].place), cases[i].text);
        fake_host_free(&host);
    }
}

TEST(a_models_parts_are_offered_under_its_name)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    assert_non_null(drop(&host, "mtllib lamp.mtl\n" SHADE FOOT, SILK, ",'replace':'lamp'"));
    const Json *meshes = fake_host_run(&host, "{'op':'inspector.choices','kind':'mesh'}");
    assert_contains(json_join(&host.arena, meshes, "name", ","), "Torus,Foot,Shade");
    assert_string_equal(json_join(&host.arena, meshes, "group", ","), ",,,,,,,,lamp,lamp");
    fake_host_free(&host);
}

TEST(a_copied_or_damaged_sidecar_is_named_and_the_scene_keeps_its_model)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'save'}");
    fake_files_put(&host.files, "twin.obj", FOOT FOOT);
    fake_files_put(&host.files, "twin.obj" SIDECAR_SUFFIX,
                   fake_host_read(&host, MODEL SIDECAR_SUFFIX));
    fake_files_put(&host.files, "bad.obj" SIDECAR_SUFFIX,
                   "{\"format\":\"firefly.asset\",\"version\":1,\"id\":\"0000000000000100\"}");
    fake_host_start(&host, "b", "");
    assert_noticed(&host, "delete it, and the copy gets an id of its own");
    assert_noticed(&host,
                   "bad.obj.ffasset was skipped: id: it is one of the ids that Firefly keeps");
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(a_model_is_not_placed_while_its_id_cannot_be_stored)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "foot.obj", FOOT);
    fake_host_start(&host, "a", "new");
    fake_host_arm(&host, FAULT_FAIL, 0);
    assert_host_refuses(&host, "foot.obj.ffasset: the disk is full",
                        "{'op':'prefab.place','prefab':'foot'}");
    assert_int_equal(fake_host_object_count(&host), 0);

    /* Once there is room again. */
    fake_host_run(&host, "{'op':'prefab.place','prefab':'foot'}");
    fake_host_start(&host, "a", "new");
    assert_near(triangles(&host), 1, 0);
    fake_host_free(&host);
}

TEST(a_moved_model_is_not_guessed_between_two_that_fit)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    fake_host_run(&host, "{'op':'save'}");
    fake_files_move(&host.files, MODEL, "one.obj");
    fake_files_put(&host.files, "two.obj", LAMP);
    fake_host_start(&host, "b", "");
    assert_noticed(&host, "placeholder");
    assert_non_null(fake_host_read(&host, MODEL SIDECAR_SUFFIX));
    fake_host_free(&host);
}

TEST(a_models_instance_has_nothing_to_apply_to)
{
    FakeHost host = {0};
    place_and_edit_lamp(&host);
    assert_host_refuses(&host, "model", "{'op':'prefab.apply','target':'lamp'}");
    assert_edits_kept(&host, 1);
    fake_host_free(&host);
}

TEST(maps_are_known_by_the_names_that_libraries_give_them)
{
    static const struct {
        const char *file, *set;
        uint32_t maps;
    } cases[] = {
        {"Wood049_1K-JPG_Color.jpg", "Wood049_1K-JPG", 1 << MAP_BASE_COLOR},
        {"Wood049_1K-JPG_AmbientOcclusion.jpg", "Wood049_1K-JPG", 1 << MAP_OCCLUSION},
        {"rough_metal_nor_gl_2k.png", "rough_metal", 1 << MAP_NORMAL},
        {"rough_metal_disp_2k.png", "rough_metal", 0},
        {"rough_metal_arm_2k.png", "rough_metal",
         1 << MAP_OCCLUSION | 1 << MAP_METALLIC_ROUGHNESS | 1 << MAP_METALLIC},
        {"Chair_Base_Color.png", "Chair", 1 << MAP_BASE_COLOR},
        {"ChairRoughness.png", "Chair", 1 << MAP_METALLIC_ROUGHNESS},
        {"Tiles_COL_VAR1_3K.jpg", "Tiles", 1 << MAP_BASE_COLOR},
        {"farm.jpg", "", 0},
        {"", "", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MapName name = map_name_read(cases[i].file);
        assert_int_equal(name.maps, cases[i].maps);
        assert_true(bytes_is(name.set, cases[i].set));
        assert_false(name.is_directx);
    }
    assert_true(map_name_read("Wood049_NormalDX.jpg").is_directx);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dropped_model_rests_on_the_surface_unless_it_needs_rescaling),
        cmocka_unit_test(a_huge_model_is_placed_again_at_the_scale_it_was_given_or_with_the_offer),
        cmocka_unit_test(models_that_are_dropped_together_stay_aligned),
        cmocka_unit_test(a_models_rough_bounds_follow_its_nodes_parents),
        cmocka_unit_test(an_import_is_one_step_and_survives_a_reload_unsaved),
        cmocka_unit_test(a_failed_import_leaves_no_file_and_no_object),
        cmocka_unit_test(the_same_file_twice_is_one_asset_and_a_namesake_is_another),
        cmocka_unit_test(a_changed_model_keeps_placements_and_edits),
        cmocka_unit_test(moved_and_renamed_files_are_found_by_id),
        cmocka_unit_test(a_model_copied_into_the_folder_is_picked_up),
        cmocka_unit_test(placing_a_model_waits_for_a_load_that_has_begun),
        cmocka_unit_test(a_missing_library_can_be_supplied_afterwards),
        cmocka_unit_test(a_supplied_file_may_spell_its_name_another_way),
        cmocka_unit_test(an_unpacked_mesh_still_finds_its_model),
        cmocka_unit_test(deleting_names_the_users_keeps_references_and_has_a_way_back),
        cmocka_unit_test(a_copied_or_damaged_asset_file_is_named_and_skipped),
        cmocka_unit_test(placing_a_damaged_model_says_that_it_could_not_be_loaded),
        cmocka_unit_test(a_command_waits_for_an_image_that_it_names_at_any_depth),
        cmocka_unit_test(a_file_that_is_copied_while_it_is_parsed_ends_up_where_it_would_have),
        cmocka_unit_test(a_models_parts_are_offered_under_its_name),
        cmocka_unit_test(a_copied_or_damaged_sidecar_is_named_and_the_scene_keeps_its_model),
        cmocka_unit_test(a_model_is_not_placed_while_its_id_cannot_be_stored),
        cmocka_unit_test(a_moved_model_is_not_guessed_between_two_that_fit),
        cmocka_unit_test(a_models_instance_has_nothing_to_apply_to),
        cmocka_unit_test(maps_are_known_by_the_names_that_libraries_give_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
