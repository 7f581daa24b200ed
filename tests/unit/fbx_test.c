/* FBX, in both its forms and both its ages. */
#include "support/models.h"
#include "support/puppet.h"

static const char *const arms[] = {"arm.fbx", "arm-binary.fbx"};

static void start_with(FakeHost *host, const char *name)
{
    fake_host_start(host, "a", "new");
    add_fixture(&host->dropped, "a.fbx", arena_format(&host->arena, FEATURES "%s", name));
    fake_host_run(host, "{'op':'import.dropped','source':1,'files':['a.fbx']}");
}

static Vec3 aim_of(const Model *model, const char *name)
{
    return glms_quat_rotatev(node_named(model, name)->pose.rotation, VEC3(0, 0, -1));
}

TEST(it_arrives_in_metres_with_y_up_and_no_helper_nodes)
{
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        Arena arena = {0};
        ImportedModel imported = import_fixture(arena_format(&arena, FEATURES "%s", arms[i]));
        const Model *model = &imported.model;
        assert_int_equal(model->node_count, 5);
        assert_int_equal(imported.warnings.count, 0);
        assert_vec3_near(model_rough_bounds(model).max, VEC3(0.5F, 2, 0), 1e-6);
        assert_vec3_near(node_named(model, "Arm")->pose.scale, VEC3(1, 1, 1), 1e-6);

        assert_vec3_near(node_named(model, "Eye")->pose.position, VEC3(0, 0, 5), 1e-5);
        assert_vec3_near(aim_of(model, "Eye"), VEC3(0, 0, -1), 1e-5);
        assert_vec3_near(
            VEC3(model->lenses->fov_y_degrees, model->lenses->near_clip, model->lenses->far_clip),
            VEC3(30, 0.1F, 10), 1e-5);
        assert_vec3_near(aim_of(model, "Lamp"), VEC3(0, -1, 0), 1e-5);
        assert_near(model->lights->outer_cone_degrees, 30, 0);

        const Material *cloth = material_named(model, "Cloth"),
                       *steel = material_named(model, "Steel");
        assert_vec3_near(glms_vec3(cloth->base_color), VEC3(0.5F, 0.25F, 0), 0);
        assert_true(cloth->alpha_mode == ALPHA_BLEND && cloth->roughness == 0.5F);
        assert_true(steel->metallic == 1 && steel->roughness == 0.25F &&
                    steel->maps[MAP_BASE_COLOR].image);
        assert_near(steel->maps[MAP_BASE_COLOR].offset.y, -3, 0);
        imported_model_free(&imported);
        arena_free(&arena);
    }
}

TEST(a_take_bends_the_skin_and_leads_through_an_in_between_shape)
{
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        FakeHost host = {0};
        start_with(&host, arms[i]);
        fake_host_run(&host, SET("a", "animation.clip", "'Wave'"));
        fake_host_run(&host, TIME(0.5));
        assert_host_gives(&host, "0.5", GET("Arm", "mesh.weights.Wide 50%%"));
        fake_host_run(&host, TIME(1.5));
        assert_near(shown_bounds(&host, "a").max.x, 0.5 + 1.1, 1e-5);
        fake_host_run(&host, TIME(2));
        assert_vec3_near(shown_bounds(&host, "a").max, VEC3(1.7F, 1, 0), 1e-5);
        fake_host_free(&host);
    }
}

TEST(version_6_has_its_meshes_shapes_and_takes_elsewhere)
{
    FakeHost host = {0};
    start_with(&host, "old.fbx");
    assert_string_equal(fake_host_names(&host), "a,Sail");
    fake_host_run(&host, SET("a", "animation.clip", "'Drift'"));
    fake_host_run(&host, TIME(0.5));
    assert_vec3_near(shown_bounds(&host, "a").max, VEC3(1.25F, 1, 0.25F), 1e-4);
    fake_host_run(&host, TIME(1.99));
    assert_near(shown_bounds(&host, "a").min.x, 1, 1e-4);
    fake_host_free(&host);
}

/* In metres. The child hangs from the parent. */
static Mat4 child_matrix(const char *parent, const char *child)
{
    Arena arena = {0};
    const char *text = arena_format(&arena,
                                    "FBXHeaderExtension: { FBXVersion: 7400 }\nGlobalSettings: { "
                                    "Properties70: { P: 'UnitScaleFactor','','','',100 } }\n"
                                    "Objects: { Model: 1, 'Model::P', 'Null' { Properties70: { %s "
                                    "} }\nModel: 2, 'Model::C', 'Null' { Properties70: { %s } } }\n"
                                    "Connections: { C: 'OO',1,0 C: 'OO',2,1 }",
                                    parent, child);
    ImportedModel imported = import_text("a.fbx", with_double_quotes(&arena, text));
    Mat4 m = glms_mat4_mul(pose_matrix(imported.model.nodes[0].pose),
                           pose_matrix(imported.model.nodes[1].pose));
    imported_model_free(&imported);
    arena_free(&arena);
    return m;
}

#define P(name, values) "P: '" name "','','',''," values " "

TEST(pivots_rotation_orders_and_inheritance_place_a_point)
{
    static const struct {
        const char *parent, *child;
        Vec3 expected; /* of the child's (1, 0, 0) */
    } cases[] = {
        {"", P("Lcl Rotation", "90,0,90"), {{0, 1, 0}}},
        {"", P("Lcl Rotation", "90,0,90") P("RotationOrder", "5"), {{0, 0, 1}}},
        {"",
         P("Lcl Rotation", "90,0,90") P("RotationOrder", "5") P("RotationActive", "0"),
         {{0, 1, 0}}},
        {"", P("PreRotation", "90,0,0") P("PostRotation", "0,0,90"), {{0, 0, -1}}},
        {"",
         P("Lcl Rotation", "0,0,90") P("RotationPivot", "2,0,0") P("RotationOffset", "0,0,7"),
         {{2, -1, 7}}},
        {"",
         P("Lcl Scaling", "3,3,3") P("ScalingPivot", "2,0,0") P("ScalingOffset", "0,5,0"),
         {{-1, 5, 0}}},
        {P("Lcl Scaling", "2,3,4"),
         P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90") P("InheritType", "0"),
         {{2, 2, 0}}},
        {P("Lcl Scaling", "2,3,4"),
         P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90") P("InheritType", "1"),
         {{2, 3, 0}}},
        {P("Lcl Scaling", "2,3,4"),
         P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,60") P("InheritType", "2"),
         {{2.5F, 0.8660254F, 0}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_vec3_near(mat4_point(child_matrix(cases[i].parent, cases[i].child), VEC3(1, 0, 0)),
                         cases[i].expected, 1e-5);
}

TEST(damage_is_refused_by_place_and_cause)
{
#define HEAD "FBXHeaderExtension: { FBXVersion: 7400 }\n"
#define MESH(arrays) HEAD "Connections: { C: \"OO\",1,0 }\nObjects: { Model: 1 {\n" arrays " } }"
    static const char *const cases[][2] = {
        {"<html>", "a.fbx: "},
        {"FBXHeaderExtension: { FBXVersion: 5000 }", "older than FBX 6.1"},
        {HEAD "Objects: {\nModel: 1 {", "line 3: it is cut short"},
        {HEAD "Objects: { }", "its scene is empty"},
        {MESH("Vertices: *4000000000 { a: 1 }"), "line 4: an array has fewer items than it counts"},
        {MESH("Vertices: *3 { a: 1,x,3 }"), "line 4: item 1 of an array of 3 is not a number"},
        {MESH("Vertices: *3 { a: 1,2,3 } PolygonVertexIndex: *3 { a: 0,0,-8 }"),
         "face 0 uses vertex 7, but there are only 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text_refused("a.fbx", cases[i][0], cases[i][1]);

    Buffer whole = test_read_file(FEATURES "arm-binary.fbx");
    for (size_t size = 20; size < whole.size - 1; size += 97) {
        FileList files = {0};
        file_list_add(&files, "a.fbx", (Bytes){whole.data, size});
        assert_listed_refused(&files, "a.fbx", "cut short");
        file_list_free(&files);
    }
    buffer_free(&whole);
    assert_text_refused("a.blend", "BLENDER",
                        "a.blend: only Blender reads this; there, choose File > Export");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_arrives_in_metres_with_y_up_and_no_helper_nodes),
        cmocka_unit_test(a_take_bends_the_skin_and_leads_through_an_in_between_shape),
        cmocka_unit_test(version_6_has_its_meshes_shapes_and_takes_elsewhere),
        cmocka_unit_test(pivots_rotation_orders_and_inheritance_place_a_point),
        cmocka_unit_test(damage_is_refused_by_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
