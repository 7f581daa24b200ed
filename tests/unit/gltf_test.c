/* What glTF files hold, and what is forgiven or left out. */
#include "support/small_gltf.h"

#include "formats/gltf/draco_header.h"
#include "formats/gltf/gltf_plain_node.h"

TEST(the_hierarchy_keeps_its_order_poses_and_shared_geometry)
{
    const char *paths[] = {FEATURES "everything.glb", FEATURES "everything.gltf"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ImportedModel imported = import_fixture(paths[i]);
        const Model *model = &imported.model;
        const ModelNode *group = node_named(model, "Group");
        assert_vec3_near(group->pose.position, VEC3(1, 2, 3), 0);
        assert_vec3_near(group->pose.scale, VEC3(2, 2, 2), 0);
        assert_ptr_equal(&model->nodes[node_named(model, "Second")->parent], group);
        assert_true(node_named(model, "First") < node_named(model, "Second"));
        assert_ptr_equal(geometry_of(model, "First", 0), geometry_of(model, "Second", 0));
        assert_int_equal(model_triangle_count(model), 16);
        imported_model_free(&imported);
    }
}

/* The model's hash, or 0 if the file is refused. */
static uint64_t hash_with_node(const char *first_member, const char *members)
{
    Buffer text = {0};
    buffer_format(&text, VIEW "'accessors':[" POSITIONS "]," MESH("") ",'nodes':[{%s%s}]",
                  first_member, members);
    FileList files = gltf_files(buffer_string(&text));
    ImportedModel imported = {0};
    ImportHost host = {file_list_source(&files)};
    bool ok = import_model("model/a.gltf", &host, &imported, &(Error){0});
    uint64_t hash = ok ? model_hash(&imported.model) : 0;
    imported_model_free(&imported);
    file_list_free(&files);
    buffer_free(&text);
    return hash;
}

/* "extras" keeps a node off the fast path. */
TEST(the_fast_node_reader_agrees_with_the_checked_one)
{
    static const char original[] = "'name':' A b', 'mesh':0,'translation':[1,-2.5,3e2],\n"
                                   "'rotation' : [0,0.6,0,0.81],'scale':[ 2,2,1e38 ]";
    assert_true(plain_node_read(bytes_of("{\"mesh\":0,\"scale\":[1,2,3]}"), &(PlainNode){0}));
    assert_int_not_equal(hash_with_node("", original), 0);
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        static const char letters[] = "'\\,: \t\1\xE9[]-+.019e";
        char members[sizeof original];
        memcpy(members, original, sizeof original);
        for (int i = 0; i < round % 3; i++)
            members[random_below(&random, sizeof original - 1)] =
                letters[random_below(&random, sizeof letters - 1)];
        assert_int_equal(hash_with_node("", members), hash_with_node("'extras':0,", members));
    }
}

TEST(only_the_nodes_of_the_scene_are_kept_with_parents_first)
{
    FileList files = gltf_files("'scenes':[{'nodes':[4,2]}],'nodes':[{'name':'c'},{'name':'x'},"
                                "{'name':'b','children':[3,0]},{'name':'d'},{'name':'a'},"
                                "{'name':'y','children':[1]}]");
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_int_equal(imported.model.node_count, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(imported.model.nodes[i].name[0], "abdc"[i]);
        assert_int_equal(imported.model.nodes[i].parent, i < 2 ? MODEL_NONE : 1);
    }
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(quantised_attributes_become_floats)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Geometry *panel = geometry_of(&imported.model, "First", 0);
    assert_vec3_near(panel->normals[3], VEC3(0, 0, 1), 0);
    assert_near(panel->uvs[1][2].y, 1, 0);
    assert_near(panel->colors[3].w, 0.2, 1e-7);
    assert_near(panel->tangents[3].w, 1, 0);
    imported_model_free(&imported);

    FileList files =
        gltf_files(VIEW "'accessors':[{'bufferView':0,'byteOffset':52,"
                        "'componentType':5120,'normalized':true,'type':'VEC3','count':1}],"
                        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0}]}]");
    imported = import_listed(&files, "model/a.gltf");
    assert_vec3_near(imported.model.geometries[0].positions[0], VEC3(-1, -1, 1),
                     0); /* -128, -127, 127 */
    imported_model_free(&imported);
    file_list_free(&files);
}

#define POINTS(attributes)                                                                         \
    "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0" attributes "}}]}]"

TEST(accessors_follow_strides_signs_and_sparse_changes)
{
    static const struct {
        const char *members;
        Vec3 first, second;
    } cases[] = {
        {VIEW "'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':24}],'accessors':["
              "{'bufferView':0,'componentType':5126,'type':'VEC3','count':2}]," POINTS(""),
         {{0, 0, 0}},
         {{0, 1, 0}}},
        {VIEW "'accessors':[{'bufferView':0,'byteOffset':48,'componentType':5122,'type':'VEC3',"
              "'count':2}]," POINTS(""),
         {{0x0100, 0x0302, 0x8180 - 0x10000}},
         {{0x7F, 0, 0}}},
        {VIEW "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':2,"
              "'sparse':{'count':1,'values':{'bufferView':0,'byteOffset':24},"
              "'indices':{'bufferView':0,'byteOffset':48,'componentType':5121}}}]," POINTS(""),
         {{0, 1, 0}},
         {{1, 0, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = gltf_files(cases[i].members);
        ImportedModel imported = import_listed(&files, "model/a.gltf");
        assert_vec3_near(imported.model.geometries[0].positions[0], cases[i].first, 0);
        assert_vec3_near(imported.model.geometries[0].positions[1], cases[i].second, 0);
        imported_model_free(&imported);
        file_list_free(&files);
    }
}

TEST(colours_without_alpha_are_opaque)
{
    FileList files = gltf_files(VIEW POINTS(",'COLOR_0':0") ",'accessors':[" POSITIONS "]");
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_true(glms_vec4_eqv(imported.model.geometries[0].colors[1], VEC4(1, 0, 0, 1)));
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(every_mode_becomes_a_list)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Model *model = &imported.model;
    assert_int_equal(geometry_of(model, "Modes", 0)->topology, TOPOLOGY_POINTS);
    assert_int_equal(geometry_of(model, "Modes", 1)->topology, TOPOLOGY_LINES);
    ASSERT_INDICES(geometry_of(model, "Modes", 2), 0, 1, 1, 2, 2, 3, 3, 0);
    ASSERT_INDICES(geometry_of(model, "Modes", 3), 0, 1, 1, 2, 2, 3);
    ASSERT_INDICES(geometry_of(model, "Modes", 4), 0, 1, 2, 1, 3, 2);
    ASSERT_INDICES(geometry_of(model, "Modes", 5), 1, 2, 0, 2, 3, 0);
    imported_model_free(&imported);
}

TEST(morphs_and_skins_stand_in_their_default_pose)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Model *model = &imported.model;
    assert_vec3_near(geometry_of(model, "Morphed", 0)->positions[2], VEC3(2, 1, 2), 0);
    assert_vec3_near(geometry_of(model, "Morphed", 0)->positions[1], VEC3(2, 0, 0), 0);
    assert_vec3_near(geometry_of(model, "First", 0)->positions[2], VEC3(2, 1, 0), 0);

    /* The joint lifts it by 6 - 1, and its own node's 100 has no effect. */
    Mat4 world_from_local = pose_matrix(node_named(model, "Skinned")->pose);
    Vec3 corner = geometry_of(model, "Skinned", 0)->positions[2];
    assert_vec3_near(mat4_point(world_from_local, corner), VEC3(2, 6, 0), 1e-5);
    imported_model_free(&imported);
}

TEST(instances_become_children)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Model *model = &imported.model;
    const ModelNode *second = node_named(model, "Crowd 2");
    assert_int_equal(model->nodes[second->parent].mesh, MODEL_NONE);
    assert_int_equal(second->mesh, node_named(model, "First")->mesh);
    assert_vec3_near(mat4_point(pose_matrix(second->pose), VEC3(1, 1, 0)), VEC3(8, 2, 0), 1e-6);
    imported_model_free(&imported);
}

TEST(materials_are_read_in_full)
{
    ImportedModel imported = import_fixture(FEATURES "everything.gltf");
    const Material *m = material_named(&imported.model, "Everything");
    assert_vec3_near(VEC3(m->metallic, m->roughness, m->base_color.w), VEC3(0.25F, 0.75F, 0.75F),
                     0);
    assert_vec3_near(VEC3(m->normal_scale, m->occlusion_strength, m->alpha_cutoff),
                     VEC3(0.5F, 0.25F, 0.25F), 0);
    assert_vec3_near(VEC3(m->transmission, m->thickness, m->ior), VEC3(0.5F, 2, 1.25F), 0);
    assert_vec3_near(VEC3(m->clearcoat, m->clearcoat_roughness, m->clearcoat_normal_scale),
                     VEC3(1, 0.125F, 2), 0);
    assert_vec3_near(glms_vec3_scale(m->emissive, m->emissive_strength), VEC3(8, 4, 0), 0);
    assert_true(m->double_sided && m->alpha_mode == ALPHA_MASK);
    for (int kind = 0; kind <= MAP_CLEARCOAT_NORMAL; kind++)
        assert_int_not_equal(m->maps[kind].image, 0);
    assert_int_equal(imported.model.image_count, 3);
    assert_int_equal(imported.model.images[1].encoded.format, IMAGE_WEBP);

    const TextureMap *map = &m->maps[MAP_BASE_COLOR];
    assert_vec3_near(VEC3(map->offset.x, map->scale.y, map->rotation_degrees), VEC3(0.5F, 3, 90),
                     1e-5);
    assert_true(map->uv_set == 1 && map->wrap_u == WRAP_CLAMP && map->wrap_v == WRAP_MIRROR);
    assert_true(map->filter == FILTER_NEAREST && !map->mipmaps);

    const Material *gold = material_named(&imported.model, "Gold");
    assert_vec3_near(glms_vec3(gold->base_color), VEC3(1, 0.75F, 0.25F), 1e-5);
    assert_vec3_near(VEC3(gold->metallic, gold->roughness, 0), VEC3(1, 0.25F, 0), 1e-5);
    const Material *plain = material_named(&imported.model, "Material 3");
    assert_true(plain->unlit && plain->metallic == 1 && plain->roughness == 1);
    imported_model_free(&imported);
}

TEST(lights_and_cameras_are_read)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Model *model = &imported.model;
    const Light *spot = &model->lights[node_named(model, "Light 1")->light];
    assert_vec3_near(VEC3(spot->intensity, spot->range, spot->inner_cone_degrees), VEC3(40, 7, 30),
                     1e-5);
    assert_int_equal(model->lights[node_named(model, "Sun")->light].kind, LIGHT_DIRECTIONAL);
    const Lens *wide = &model->lenses[node_named(model, "Wide")->lens];
    assert_vec3_near(VEC3(wide->fov_y_degrees, wide->aspect, wide->far_clip), VEC3(90, 1.5F, 50),
                     1e-5);
    const Lens *flat = &model->lenses[node_named(model, "Camera 2")->lens];
    assert_vec3_near(VEC3(flat->height, flat->aspect, flat->near_clip), VEC3(4, 2, 1), 0);
    imported_model_free(&imported);
}

TEST(compressed_meshes_are_decoded)
{
    const char *paths[] = {FEATURES "draco.glb", FEATURES "meshopt.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ImportedModel imported = import_fixture(paths[i]);
        const Geometry *quad = &imported.model.geometries[0];
        assert_near(geometry_area_under(quad, MAT4_IDENTITY), 2, 1e-4);
        assert_vec3_near(quad->normals[1], VEC3(0, 0, 1), 1e-2);
        if (i == 0)
            assert_vec3_near(glms_vec3(quad->colors[1]), VEC3(1, 0.2F, 0), 1e-6);
        imported_model_free(&imported);
    }
}

#define STREAM(text)                                                                               \
    {                                                                                              \
        (const uint8_t *)(text), sizeof(text) - 1                                                  \
    }

TEST(each_kind_of_draco_header_gives_its_counts)
{
    static const struct {
        Bytes stream;
        DracoCounts counts;
    } cases[] = {
        {STREAM("DRACO\2\3\0\1\0\0\7\1\0\0"), {263, 0}},
        {STREAM("DRACO\2\2\1\0\0\0\x81\1\5"), {5, 129}},
        {STREAM("DRACO\2\1\1\0\0\0\2\0\0\0\4\0\0\0"), {4, 2}},
        {STREAM("DRACO\2\2\1\1\0\0\2\4\2"), {4, 2}},
        {STREAM("DRACO\2\1\1\1\0\0\2\7\4\2"), {4, 2}},
        /* Attribute 3 has k = "vw", and the whole has an empty table called "t". */
        {STREAM("DRACO\2\2\1\1\0\x80\1\3\1\1k\2vw\0\0\1\1t\0\0\2\4\2"), {4, 2}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DracoCounts counts;
        assert_true(draco_read_counts(cases[i].stream, &counts));
        assert_memory_equal(&counts, &cases[i].counts, sizeof counts);
        for (size_t size = 0; size < cases[i].stream.size; size++)
            assert_false(draco_read_counts(bytes_slice(cases[i].stream, 0, size), &counts));
    }
}

TEST(what_is_forgiven_or_left_out_is_named)
{
    static const char *const cases[][2] = {
        {VIEW MESH(",'COLOR_1':7") ",'accessors':[" POSITIONS "]", "COLOR_1 is left out"},
        {VIEW MESH(",'TEXCOORD_0':1") ",'accessors':[" POSITIONS
                                      ",{'bufferView':0,'byteOffset':24,'componentType':5126,'type'"
                                      ":'VEC2','count':3}]",
         "UVs that are not finite were set to 0"},
        {"'extensionsUsed':['KHR_materials_subsurface']",
         "KHR_materials_subsurface is not supported"},
        {"'scenes':[{},{}],'scene':1", "scenes[1] is shown"},
        {"'meshes':[{'primitives':[{'attributes':{}}]}]", "primitives[0]: it has no positions"},
        {"'images':[{'uri':'https://example.invalid/a.png'}],'textures':[{'source':0}],"
         "'materials':[{'normalTexture':{'index':0}}]",
         "texture https://example.invalid/a.png was not found"},
        {"'images':[{'uri':'data:image/png;base64,AAAA'}],'textures':[{'source':0}],"
         "'materials':[{'normalTexture':{'index':0}}]",
         "texture Image 1: not a PNG"},
        {"'textures':[{}],'materials':[{'normalTexture':{'index':0,'texCoord':4}}]", "UV set 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = gltf_files(cases[i][0]);
        ImportedModel imported = import_listed(&files, "model/a.gltf");
        assert_warns(&imported.warnings, cases[i][1]);
        imported_model_free(&imported);
        file_list_free(&files);
    }
}

TEST(useless_normals_are_generated_anew)
{
    FileList files =
        gltf_files(VIEW MESH(",'NORMAL':1") ",'accessors':[" POSITIONS
                                            ",{'componentType':5126,'type':'VEC3','count':3}]");
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_vec3_near(imported.model.geometries[0].normals[2], VEC3(0, 0, 1), 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_primitive_keeps_only_the_vertices_that_it_uses)
{
    FileList files =
        gltf_files(VIEW "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1,"
                        "'mode':0}]}],'accessors':[" POSITIONS
                        ",{'bufferView':0,'byteOffset':50,'componentType':5121,"
                        "'type':'SCALAR','count':1}]");
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_int_equal(imported.model.geometries[0].vertex_count, 1);
    assert_vec3_near(imported.model.geometries[0].positions[0], VEC3(0, 1, 0), 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_deep_chain_needs_no_stack)
{
    enum { DEPTH = 50000 };
    Buffer nodes = {0};
    buffer_append_string(&nodes, "'nodes':[{}");
    for (int i = 1; i < DEPTH; i++)
        buffer_format(&nodes, ",{'children':[%d]}", i - 1);
    buffer_append_string(&nodes, "]");
    FileList files = gltf_files(buffer_string(&nodes));
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_int_equal(node_named(&imported.model, "Node 1")->parent, DEPTH - 2);
    imported_model_free(&imported);
    file_list_free(&files);
    buffer_free(&nodes);
}

TEST(a_joint_takes_normals_and_tangents_along_even_through_a_mirror)
{
    /* One point, held by a joint that mirrors X and stretches Y. */
    static const float values[][4] = {
        {1, 1, 0}, {0.6F, 0.8F, 0}, {0.8F, -0.6F, 0, 1}, {0, 0, 0, 0}, {1, 0, 0, 0}};
#define VALUE(offset, type)                                                                        \
    "{'bufferView':0,'componentType':5126,'count':1,'byteOffset':" #offset ",'type':'" #type "'}"
    /* clang-format off */
    FileList files = gltf_files(
        "'buffers':[{'byteLength':80,'uri':'b.bin'}],'bufferViews':[{'buffer':0,'byteLength':80}],"
        "'accessors':[" VALUE(0, VEC3) "," VALUE(16, VEC3) "," VALUE(32, VEC4) ","
                        VALUE(48, VEC4) "," VALUE(64, VEC4) "],"
        "'meshes':[{'primitives':[{'mode':0,'attributes':"
        "{'POSITION':0,'NORMAL':1,'TANGENT':2,'JOINTS_0':3,'WEIGHTS_0':4}}]}],"
        "'skins':[{'joints':[1]}],'nodes':[{'name':'A','mesh':0,'skin':0},{'scale':[-1,2,1]}]");
    /* clang-format on */
    file_list_add(&files, "model/b.bin", (Bytes){(const uint8_t *)values, sizeof values});
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    const Geometry *point = geometry_of(&imported.model, "A", 0);
    assert_vec3_near(point->positions[0], VEC3(-1, 2, 0), 0);
    assert_vec3_near(point->normals[0], glms_vec3_normalize(VEC3(-3, 2, 0)), 1e-6);
    assert_vec3_near(glms_vec3(point->tangents[0]), glms_vec3_normalize(VEC3(-2, -3, 0)), 1e-6);
    assert_near(point->tangents[0].w, -1, 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hierarchy_keeps_its_order_poses_and_shared_geometry),
        cmocka_unit_test(the_fast_node_reader_agrees_with_the_checked_one),
        cmocka_unit_test(only_the_nodes_of_the_scene_are_kept_with_parents_first),
        cmocka_unit_test(quantised_attributes_become_floats),
        cmocka_unit_test(accessors_follow_strides_signs_and_sparse_changes),
        cmocka_unit_test(colours_without_alpha_are_opaque),
        cmocka_unit_test(every_mode_becomes_a_list),
        cmocka_unit_test(morphs_and_skins_stand_in_their_default_pose),
        cmocka_unit_test(instances_become_children),
        cmocka_unit_test(materials_are_read_in_full),
        cmocka_unit_test(lights_and_cameras_are_read),
        cmocka_unit_test(compressed_meshes_are_decoded),
        cmocka_unit_test(each_kind_of_draco_header_gives_its_counts),
        cmocka_unit_test(what_is_forgiven_or_left_out_is_named),
        cmocka_unit_test(useless_normals_are_generated_anew),
        cmocka_unit_test(a_primitive_keeps_only_the_vertices_that_it_uses),
        cmocka_unit_test(a_deep_chain_needs_no_stack),
        cmocka_unit_test(a_joint_takes_normals_and_tangents_along_even_through_a_mirror),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
