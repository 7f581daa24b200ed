/* No edit of the tree moves a vertex, and a motion moves each as it says, under any scale. */
#include "support/models.h"
#include "support/two_chairs.h"

#include "edit/objects.h"
#include "math/angles.h"
#include "native/codecs/codecs.h"
#include "scene/measure.h"
#include "scene/model/model_extract.h"
#include "scene/totals.h"

enum { OBJECT_COUNT = 6, SEED_COUNT = 40 };

static Mat4 matrix_of(const Desk *desk, const char *target)
{
    return world_matrix(&desk->scene, desk_object(desk, target));
}

/* Compares where they put the corners of a cube. */
static void assert_same_vertices(Mat4 actual, Mat4 expected)
{
    Box cube = {VEC3(-0.5F, -0.5F, -0.5F), VEC3(0.5F, 0.5F, 0.5F)};
    float size = box_longest_side(box_transform(cube, expected)) +
                 glms_vec3_norm(mat4_translation(expected));
    for (int i = 0; i < 8; i++) {
        Vec3 corner = VEC3(i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F);
        assert_vec3_near(mat4_point(actual, corner), mat4_point(expected, corner),
                         1e-4 * MAX(size, 1));
    }
}

static const char *name_of(Desk *desk, uint32_t number)
{
    return arena_format(&desk->arena, "Box%u", number);
}

static const char *vec3_text(Desk *desk, Vec3 v)
{
    return arena_format(&desk->arena, "[%.9g,%.9g,%.9g]", v.x, v.y, v.z);
}

static Vec3 random_scale(Random *random)
{
    Vec3 scale = random_vec3(random, 0.4F, 2);
    for (int axis = 0; axis < 3; axis++)
        scale.raw[axis] *= random_below(random, 4) ? 1 : -1;
    return scale;
}

/* Turned, stretched and mirrored cubes, some of them under others. */
static Desk *random_boxes(Random *random)
{
    Desk *desk = desk_create(random->state);
    for (uint32_t i = 0; i < OBJECT_COUNT; i++) {
        const char *parent =
            i && random_below(random, 3)
                ? arena_format(&desk->arena, "'%s'", name_of(desk, random_below(random, i)))
                : "null";
        const char *position = vec3_text(desk, random_vec3(random, -2, 2));
        const char *angles = vec3_text(desk, random_vec3(random, -180, 180));
        desk_run(desk,
                 "{'op':'add','shape':'cube','name':'%s','parent':%s,'position':%s,'angles':%s,"
                 "'scale':%s}",
                 name_of(desk, i), parent, position, angles, vec3_text(desk, random_scale(random)));
    }
    return desk;
}

static bool rearrange(Desk *desk, Random *random)
{
    static const char *const ops[] = {"group", "ungroup", "prefab.create", "prefab.unpack"};
    const char *target = name_of(desk, random_below(random, OBJECT_COUNT));
    const char *other = name_of(desk, random_below(random, OBJECT_COUNT));
    uint32_t choice = random_below(random, COUNT_OF(ops) + 4);
    if (choice < COUNT_OF(ops))
        return desk_try(desk, "{'op':'%s','target':'%s'}", ops[choice], target);
    if (choice == COUNT_OF(ops))
        return desk_try(desk, "{'op':'parent','target':'%s','parent':null}", target);
    return desk_try(desk, "{'op':'parent','target':'%s','parent':'%s'}", target, other);
}

TEST(rearranging_the_tree_moves_no_vertex_and_survives_reopening)
{
    size_t done = 0;
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = {seed};
        Desk *desk = random_boxes(&random);
        Mat4 before[OBJECT_COUNT];
        for (uint32_t i = 0; i < OBJECT_COUNT; i++)
            before[i] = matrix_of(desk, name_of(desk, i));
        for (int step = 0; step < 25; step++)
            done += rearrange(desk, &random);

        Desk *reopened = desk_reopen(desk);
        for (uint32_t i = 0; i < OBJECT_COUNT; i++) {
            Id id = 0;
            for (Entity e = scene_first(&desk->scene, NO_ENTITY); e;
                 e = scene_next(&desk->scene, e, NO_ENTITY))
                if (mesh_renderer_get(&desk->scene.world, e) &&
                    strcmp(scene_name(&desk->scene, e), name_of(desk, i)) == 0)
                    id = world_id(&desk->scene.world, e);
            assert_same_vertices(matrix_of(desk, id_format(id).text), before[i]);
            assert_same_vertices(matrix_of(reopened, id_format(id).text), before[i]);
        }
        desk_free(reopened);
        desk_free(desk);
    }
    assert_true(done > (size_t)SEED_COUNT * 10);
}

static const char *paste_copy(Desk *desk, const char *target, const char *parent)
{
    const Json *text = desk_run(desk, "{'op':'copy','target':'%s'}", target);
    Buffer command = {0};
    JsonWriter writer = {&command};
    json_begin_object(&writer);
    json_write_string(json_key(&writer, "op"), "paste");
    json_write_string(json_key(&writer, "text"), text->string);
    json_write_string(json_key(&writer, "parent"), parent);
    json_end_object(&writer);
    const Json *ids = desk_try(desk, "%s", buffer_string(&command));
    buffer_free(&command);
    return ids ? json_at(ids, 0)->string : NULL;
}

TEST(a_paste_or_duplicate_has_the_same_vertices_under_any_parent)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = {seed};
        Desk *desk = random_boxes(&random);
        Mat4 original = matrix_of(desk, "Box5");
        if (seed % 2)
            desk_run(desk, "{'op':'prefab.create','target':'Box5'}");
        const char *parent = name_of(desk, random_below(&random, OBJECT_COUNT - 1));
        const char *pasted = paste_copy(desk, "Box5", parent);
        assert_same_vertices(matrix_of(desk, pasted), original);
        assert_same_vertices(matrix_of(desk, desk_run(desk, "{'op':'duplicate'}")->string),
                             original);
        desk_free(desk);
    }
}

static Mat4 about(Vec3 pivot, Pose pose)
{
    pose.position = glms_vec3_sub(pivot, mat4_direction(pose_matrix(pose), pivot));
    return pose_matrix(pose);
}

TEST(turns_stretches_and_mirrors_of_a_selection_are_exact_in_the_world)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = {seed};
        Desk *desk = random_boxes(&random);
        desk_run(desk, "{'op':'select','target':['Box4','Box5']}");
        for (int step = 0; step < 4; step++) {
            Mat4 before[] = {matrix_of(desk, "Box4"), matrix_of(desk, "Box5")};
            bool is_nested = scene_node(&desk->scene, desk_object(desk, "Box5"))->parent ==
                             desk_object(desk, "Box4");
            Pose change = POSE_IDENTITY;
            if (step % 2) {
                change.scale = random_scale(&random);
                desk_run(desk, "{'op':'scale','by':%s,'pivot':'active'}",
                         vec3_text(desk, change.scale));
            } else {
                float degrees = random_between(&random, -180, 180);
                change.rotation = euler_to_quat(VEC3(0, 0, degrees));
                desk_run(desk, "{'op':'rotate','axis':'z','degrees':%.9g,'pivot':'active'}",
                         degrees);
            }
            Mat4 motion = about(mat4_translation(before[!is_nested]), change);
            assert_same_vertices(matrix_of(desk, "Box4"), glms_mat4_mul(motion, before[0]));
            assert_same_vertices(matrix_of(desk, "Box5"), glms_mat4_mul(motion, before[1]));
        }
        desk_free(desk);
    }
}

static Desk *cone_and_slab(void)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'Slab','scale':[2,0.1,1]}");
    desk_run(desk, "{'op':'add','shape':'cone','name':'Cone','position':[1,1,0],"
                   "'angles':[20,30,45]}");
    return desk;
}

TEST(shear_comes_and_goes_with_the_parent_and_only_shows_in_files_while_it_is_there)
{
    Desk *desk = cone_and_slab();
    for (int i = 0; i < 2; i++) {
        desk_run(desk, "{'op':'parent','target':'Cone','parent':%s}", i ? "null" : "'Slab'");
        Buffer files = scene_files(&desk->scene);
        assert_int_equal(strstr(buffer_string(&files), "shear") != NULL, i == 0);
        buffer_free(&files);
    }
    assert_vec3_near(transform_angles(transform_get(&desk->scene.world, desk_object(desk, "Cone"))),
                     VEC3(20, 30, 45), 1e-3);
    desk_free(desk);
}

TEST(the_copies_of_a_ring_under_an_uneven_parent_are_turned_rigidly)
{
    Desk *desk = cone_and_slab();
    desk_run(desk, "{'op':'parent','target':'Cone','parent':'Slab'}");
    desk_run(desk, "{'op':'array','target':'Cone','pattern':'ring','count':8,'center':[0,0,0]}");
    Mat4 turn = glms_quat_mat4(euler_to_quat(VEC3(0, 45, 0)));
    assert_same_vertices(matrix_of(desk, "Cone 2"), glms_mat4_mul(turn, matrix_of(desk, "Cone")));
    desk_free(desk);
}

TEST(a_prefab_takes_the_shape_that_is_seen_and_not_the_stretch_that_is_undone)
{
    Desk *desk = cone_and_slab();
    Mat4 seen = matrix_of(desk, "Cone");
    desk_run(desk, "{'op':'parent','target':'Cone','parent':'Slab'}");
    desk_run(desk, "{'op':'prefab.create','target':'Cone','name':'Hat'}");
    desk_run(desk, "{'op':'prefab.place','prefab':'Hat','name':'Other'}");
    desk_run(desk, "{'op':'prefab.apply','target':'Cone'}");
    assert_same_vertices(matrix_of(desk, "Other"), MAT4_IDENTITY);
    assert_same_vertices(matrix_of(desk, "Cone"), seen);

    desk_run(desk, "{'op':'scale','target':'Cone','by':2,'pivot':'active'}");
    desk_run(desk, "{'op':'prefab.apply','target':'Cone'}");
    Mat4 twice = pose_matrix((Pose){.rotation = QUAT_IDENTITY, .scale = VEC3(2, 2, 2)});
    assert_same_vertices(matrix_of(desk, "Other"), twice);
    const Json *replacement =
        desk_run(desk, "{'op':'prefab.replace','target':'Cone','prefab':'Hat'}");
    assert_same_vertices(matrix_of(desk, replacement->string), glms_mat4_mul(seen, twice));
    desk_free(desk);
}

TEST(things_leave_a_flat_parent_flat_and_cannot_move_under_it)
{
    Desk *desk = cone_and_slab();
    desk_run(desk, "{'op':'parent','target':'Cone','parent':'Slab'}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Guest'}");
    desk_set(desk, "Slab", "transform.scale.y", "0");
    const char *cause = "\"Slab\" has a scale of zero";
    assert_refused(desk, cause, "{'op':'parent','target':'Guest','parent':'Cone'}");
    assert_refused(desk, cause, "{'op':'rotate','target':'Cone','degrees':5}");
    assert_null(paste_copy(desk, "Guest", "Cone"));
    assert_contains(desk->error.message, cause);

    Mat4 flat = matrix_of(desk, "Cone");
    desk_run(desk, "{'op':'ungroup','target':'Slab'}");
    assert_same_vertices(matrix_of(desk, "Cone"), flat);
    desk_free(desk);
}

TEST(angles_carry_on_from_those_that_were_shown)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'cube','name':'A'}");
    for (int degrees = 60; degrees <= 420; degrees += 60) {
        desk_run(desk, "{'op':'rotate','axis':'x','degrees':60}");
        assert_string_equal(desk_field(desk, "A", "transform.angles"),
                            arena_format(&desk->arena, "[%d,0,0]", degrees));
    }
    Desk *reopened = desk_reopen(desk);
    assert_string_equal(desk_field(reopened, "A", "transform.angles"), "[420,0,0]");
    desk_set(desk, "A", "transform.angles", "[90,10,30]");
    desk_run(desk, "{'op':'rotate','axis':'y','degrees':15}");
    assert_string_equal(desk_field(desk, "A", "transform.angles"), "[90,25,30]");
    desk_free(reopened);
    desk_free(desk);
}

TEST(a_camera_under_any_parent_can_be_aimed_and_looks_where_its_light_shines)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = {seed};
        Desk *desk = random_boxes(&random);
        desk_run(desk, "{'op':'component.add','target':'Box5','component':'light'}");
        Pose wanted = {random_vec3(&random, -5, 5), random_rotation(&random), VEC3(1, 1, 1)};
        history_begin(&desk->history, "Aim");
        objects_aim(&desk->history, desk_object(desk, "Box5"), pose_matrix(wanted));
        assert_true(history_commit(&desk->history, &desk->error));
        scene_update(&desk->scene);

        Mat4 view = camera_at(matrix_of(desk, "Box5"), lens_defaults).world_from_view;
        assert_same_vertices(view, pose_matrix(wanted));
        assert_vec3_near(desk->scene.frame.lights.items[0].direction,
                         glms_vec3_negate(mat4_column(view, 2)), 1e-5);
        assert_string_equal(desk_field(desk, "Box5", "transform.shear"), "[0,0,0]");
        desk_free(desk);
    }
}

static Mat4 node_matrix(const Model *model, const ModelNode *node)
{
    Mat4 m = pose_matrix(node->pose);
    while (node->parent != MODEL_NONE) {
        node = &model->nodes[node->parent];
        m = glms_mat4_mul(pose_matrix(node->pose), m);
    }
    return m;
}

static void assert_exports_alike(Desk *desk, const char *file)
{
    EntityArray tops = {0};
    for (Entity top = scene_node(&desk->scene, NO_ENTITY)->first_child; top;
         top = scene_node(&desk->scene, top)->next)
        array_push(&tops, top);
    Model model = model_extract(&desk->scene, &tops, true, &desk->arena, &(Warnings){0});
    ExportedFiles exported;
    assert_true(export_model(&model, file, &native_codecs, &exported, &desk->error));
    ImportedModel again = import_listed(&exported.files, file);

    for (uint32_t i = 0; i < OBJECT_COUNT; i++) {
        const char *name = name_of(desk, i);
        Box got = geometry_bounds_under(geometry_of(&again.model, name, 0),
                                        node_matrix(&again.model, node_named(&again.model, name)));
        Box wanted = geometry_bounds_under(geometry_of(&model, name, 0), matrix_of(desk, name));
        assert_vec3_near(got.min, wanted.min, 1e-3);
        assert_vec3_near(got.max, wanted.max, 1e-3);
        if (strstr(file, ".gl"))
            assert_same_vertices(node_matrix(&again.model, node_named(&again.model, name)),
                                 matrix_of(desk, name));
    }
    imported_model_free(&again);
    exported_files_free(&exported);
    array_free(&tops);
}

TEST(an_export_imports_with_the_same_vertices)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        Random random = {seed};
        Desk *desk = random_boxes(&random);
        for (uint32_t i = 1; i < OBJECT_COUNT; i += 2)
            desk_set(desk, name_of(desk, i), "transform.shear",
                     vec3_text(desk, random_vec3(&random, -1, 1)));
        assert_exports_alike(desk, "boxes.glb");
        assert_exports_alike(desk, "boxes.obj");
        desk_free(desk);
    }
}

TEST(a_sheared_node_matrix_imports_exactly)
{
    ImportedModel imported = import_text(
        "a.gltf", "{\"asset\":{\"version\":\"2.0\"},\"nodes\":["
                  "{\"matrix\":[1,0,0,0, 1,1,0,0, 0,0,1,0, 4,5,6,1]},"
                  "{\"matrix\":[0.70711,0.7071,0,0, -0.70711,0.70711,0,0, 0,0,1,0, 0,0,0,1]}]}");
    const ModelNode *nodes = imported.model.nodes;
    assert_vec3_near(mat4_point(pose_matrix(nodes[0].pose), VEC3(1, 2, 3)), VEC3(7, 7, 9), 0);
    assert_false(pose_has_shear(&nodes[1].pose));
    assert_int_equal(imported.warnings.count, 0);
    imported_model_free(&imported);
}

TEST(ungrouping_a_stretched_rack_changes_no_total)
{
    Desk *desk = desk_create(1);
    desk_run(desk, "{'op':'add','shape':'empty','name':'Rack','scale':[4,1,1]}");
    desk_run(desk, "{'op':'add','shape':'cube','name':'Brace','parent':'Rack','angles':[0,0,45]}");
    desk_run(desk, "{'op':'ungroup','target':'Rack'}");
    Totals totals = totals_of_objects(&desk->scene, NO_ENTITY);
    assert_vec3_near(totals.bounds.max, VEC3(2.8284F, 0.7071F, 0.5F), 1e-4);
    assert_near(totals.surface_area, 19.662, 1e-3);
    array_free(&totals.materials);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rearranging_the_tree_moves_no_vertex_and_survives_reopening),
        cmocka_unit_test(a_paste_or_duplicate_has_the_same_vertices_under_any_parent),
        cmocka_unit_test(turns_stretches_and_mirrors_of_a_selection_are_exact_in_the_world),
        cmocka_unit_test(
            shear_comes_and_goes_with_the_parent_and_only_shows_in_files_while_it_is_there),
        cmocka_unit_test(the_copies_of_a_ring_under_an_uneven_parent_are_turned_rigidly),
        cmocka_unit_test(a_prefab_takes_the_shape_that_is_seen_and_not_the_stretch_that_is_undone),
        cmocka_unit_test(things_leave_a_flat_parent_flat_and_cannot_move_under_it),
        cmocka_unit_test(angles_carry_on_from_those_that_were_shown),
        cmocka_unit_test(a_camera_under_any_parent_can_be_aimed_and_looks_where_its_light_shines),
        cmocka_unit_test(an_export_imports_with_the_same_vertices),
        cmocka_unit_test(a_sheared_node_matrix_imports_exactly),
        cmocka_unit_test(ungrouping_a_stretched_rack_changes_no_total),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
