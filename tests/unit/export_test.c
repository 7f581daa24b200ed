/* Each format that is written, read back and held against what went in. */
#include "support/models.h"

#include "math/angles.h"
#include "native/codecs/codecs.h"

typedef struct {
    ExportedFiles exported;
    ImportedModel again;
} RoundTrip;

static RoundTrip round_trip(const Model *model, const char *name)
{
    RoundTrip trip = {0};
    Error error;
    if (!export_model(model, name, &native_codecs, &trip.exported, &error))
        fail_msg("%s", error.message);
    trip.again = import_listed(&trip.exported.files, name);
    assert_int_equal(trip.again.missing_count, 0);
    assert_int_equal(model_triangle_count(&trip.again.model), model_triangle_count(model));
    return trip;
}

static void round_trip_free(RoundTrip *trip)
{
    imported_model_free(&trip->again);
    exported_files_free(&trip->exported);
}

static void assert_same_array(const void *a, const void *b, size_t size)
{
    assert_int_equal(a == NULL, b == NULL);
    if (a)
        assert_memory_equal(a, b, size);
}

static void assert_same_node(const Model *before, const Model *after, const ModelNode *a)
{
    const ModelNode *b = node_named(after, a->name);
    assert_string_equal(a->parent < 0 ? "" : before->nodes[a->parent].name,
                        b->parent < 0 ? "" : after->nodes[b->parent].name);
    assert_vec3_near(a->pose.position, b->pose.position, 0);
    assert_vec3_near(a->pose.scale, b->pose.scale, 0);
    assert_true(quat_same_rotation(a->pose.rotation, b->pose.rotation));
    assert_true(a->light == b->light && a->lens == b->lens);
    for (uint32_t i = 0; a->mesh != MODEL_NONE && i < before->meshes[a->mesh].part_count; i++) {
        const Geometry *g = geometry_of(before, a->name, i);
        const Geometry *h = geometry_of(after, a->name, i);
        assert_int_equal(g->topology, h->topology);
        assert_indices(h, g->indices, g->index_count);
        assert_same_array(g->positions, h->positions, g->vertex_count * sizeof(Vec3));
        assert_same_array(g->normals, h->normals, g->vertex_count * sizeof(Vec3));
        assert_same_array(g->tangents, h->tangents, g->vertex_count * sizeof(Vec4));
        assert_same_array(g->colors, h->colors, g->vertex_count * sizeof(Vec4));
        assert_same_array(g->uvs[1], h->uvs[1], g->vertex_count * sizeof(Vec2));
    }
}

TEST(gltf_holds_everything)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    const Model *before = &imported.model;
    const char *names[] = {"out.glb", "my \xC3\xA9 100%.GLTF"};
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        RoundTrip trip = round_trip(before, names[n]);
        const Model *after = &trip.again.model;
        assert_int_equal(trip.exported.files.count, n ? 5 : 1);
        assert_int_equal(trip.exported.warnings.count + trip.again.warnings.count, 0);
        assert_int_equal(after->mesh_count, before->mesh_count);
        assert_int_equal(after->geometry_count, before->geometry_count);
        for (uint32_t i = 0; i < before->node_count; i++)
            assert_same_node(before, after, &before->nodes[i]);
        for (uint32_t i = 0; i < before->material_count; i++)
            assert_int_equal(fields_differing(&material_fields, &before->materials[i].values,
                                              material_named(after, before->materials[i].name)),
                             0);
        for (uint32_t i = 0; i < before->image_count; i++)
            assert_true(
                bytes_equal(before->images[i].encoded.bytes, after->images[i].encoded.bytes));
        for (uint32_t i = 0; i < before->lens_count; i++)
            assert_int_equal(fields_differing(&lens_fields, &before->lenses[i], &after->lenses[i]),
                             0);
        assert_near(after->lights[0].outer_cone_degrees, 90, 1e-4);
        assert_vec3_near(after->lights[0].color, before->lights[0].color, 0);
        round_trip_free(&trip);
    }
    imported_model_free(&imported);
}

TEST(our_default_material_is_spelled_out)
{
    ImportedModel imported = import_fixture(FEATURES "draco.glb");
    assert_near(material_named(&imported.model, "Default")->metallic, 1, 0); /* as glTF's is */
    imported.model.material_count = 0;
    imported.model.parts[0].material = MODEL_NONE;
    RoundTrip trip = round_trip(&imported.model, "out.glb");
    const Material *material = material_named(&trip.again.model, "Default");
    assert_int_equal(fields_differing(&material_fields, material, &material_defaults), 0);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(an_image_that_gltf_cannot_hold_becomes_a_png_of_the_same_pixels)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    RoundTrip trip = round_trip(&imported.model, "out.glb");
    Id number = material_named(&trip.again.model, "Old wood")->maps[MAP_NORMAL].image;
    EncodedImage images[] = {imported.model.images[1].encoded,
                             trip.again.model.images[number - 1].encoded};
    assert_true(images[0].format == IMAGE_TGA && images[1].format == IMAGE_PNG);
    Pixels pixels[2];
    for (int i = 0; i < 2; i++)
        assert_true(native_decode_image(images[i], &pixels[i], &(Error){0}));
    assert_memory_equal(pixels[0].data, pixels[1].data, 3 * 2 * 4);
    memory_free(pixels[0].data);
    memory_free(pixels[1].data);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(an_hdr_texture_is_clamped_to_white_with_a_warning)
{
    FileList files = {0};
    add_text(&files, "a.obj", "v 0 0 0\nusemtl M\np 1");
    add_text(&files, "a.mtl", "newmtl M\nmap_Kd a.hdr");
    /* One pixel of (2, 0.5, 0.125). */
    add_text(&files, "a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x20\x08\x82");
    ImportedModel imported = import_listed(&files, "a.obj");
    RoundTrip trip = round_trip(&imported.model, "out.glb");
    assert_warns(&trip.exported.warnings, "a.hdr became a PNG");
    Pixels pixels;
    assert_true(native_decode_image(trip.again.model.images[0].encoded, &pixels, &(Error){0}));
    assert_memory_equal(pixels.data, ((uint8_t[]){255, 188, 99, 255}), 4);
    memory_free(pixels.data);
    round_trip_free(&trip);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(obj_holds_its_own_materials_and_lines)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    TextureMap *map = &imported.model.materials[0].values.maps[MAP_BASE_COLOR];
    map->wrap_u = map->wrap_v = WRAP_REPEAT;
    RoundTrip trip = round_trip(&imported.model, "my tray.obj");
    const Model *after = &trip.again.model;
    assert_non_null(file_list_find(&trip.exported.files, "my_tray_rgba_2.tga"));
    for (uint32_t i = 0; i < imported.model.material_count; i++)
        assert_int_equal(fields_differing(&material_fields, &imported.model.materials[i].values,
                                          &after->materials[i].values),
                         0);
    ASSERT_INDICES(geometry_of(after, "Wire", 0), 0, 1, 1, 2);
    assert_near(geometry_of(after, "Floor", 0)->uvs[0][2].y, 0, 0);
    assert_near(geometry_of(after, "Floor", 0)->colors[3].x, 0.21404, 1e-4);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(obj_bakes_transforms_and_says_what_it_loses)
{
    ImportedModel imported = import_fixture(FEATURES "everything.glb");
    RoundTrip trip = round_trip(&imported.model, "out.obj");
    const Geometry *mirrored = geometry_of(&trip.again.model, "First", 0);
    assert_vec3_near(mirrored->bounds.min, VEC3(-3, 2, 3), 0);
    const Vec3 *p = mirrored->positions;
    Vec3 wound = glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0]));
    assert_true(wound.z > 0 && mirrored->normals[0].z == 1);
    assert_vec3_near(geometry_of(&trip.again.model, "Second", 0)->normals[0], VEC3(0, 0, -1), 0);

    const char *lost[] = {"hierarchy",    "share a mesh", "lights", "cameras",  "second UV set",
                          "transmission", "unlit",        "rotate", "occlusion"};
    for (size_t i = 0; i < COUNT_OF(lost); i++)
        assert_warns(&trip.exported.warnings, lost[i]);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(names_stay_names)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    Model *model = &imported.model;
    model->nodes[1].name = "a\nf 1 2 3 \\";
    model->materials[0].name = model->materials[1].name = "x # y";
    model->images[0].name = "../../Über.png";
    model->images[1] = (ModelImage){"u\u0308ber.PNG", model->images[0].encoded};
    RoundTrip trip = round_trip(model, "out.obj");
    assert_non_null(node_named(&trip.again.model, "a f 1 2 3 _"));
    assert_near(material_named(&trip.again.model, "x _ y_2")->base_color.w, 0.25, 0);
    assert_non_null(file_list_find(&trip.exported.files, "out_Über.png"));
    assert_non_null(file_list_find(&trip.exported.files, "out_u\u0308ber_2.png"));
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(what_cannot_be_exported_is_refused)
{
    RoundTrip trip = round_trip(&(Model){0}, "empty.glb");
    assert_int_equal(trip.again.model.node_count, 0);
    round_trip_free(&trip);

    ExportedFiles exported;
    Error error;
    assert_false(export_model(&(Model){0}, "a.obj", &native_codecs, &exported, &error));
    assert_contains(error.message, "a.obj: there are no meshes");
    assert_false(export_model(&(Model){0}, "a.fbx", &native_codecs, &exported, &error));
    assert_contains(error.message, "a.fbx: the name must end in");
}

TEST(in_our_own_obj_black_stays_black_beside_a_texture)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    Material *shadow = &imported.model.materials[0].values;
    shadow->maps[MAP_EMISSIVE] = shadow->maps[MAP_BASE_COLOR];
    shadow->base_color = VEC4(0, 0, 0, 1);
    shadow->emissive = VEC3(0, 0, 0);
    shadow->ior = 1;
    RoundTrip trip = round_trip(&imported.model, "out.obj");
    const Material *again = &trip.again.model.materials[0].values;
    assert_vec3_near(glms_vec3(again->base_color), VEC3(0, 0, 0), 0);
    assert_vec3_near(again->emissive, VEC3(0, 0, 0), 0);
    assert_near(again->ior, 1, 0);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

TEST(obj_keeps_normals_upright_on_a_stretched_surface)
{
    ImportedModel imported =
        import_text("a.obj", "v 1 0 0\nv 0 1 0\nv 0 1 1\nvn 1 1 0\nf 1//1 2//1 3//1");
    imported.model.nodes[0].pose.scale = VEC3(4, 3, 1);
    RoundTrip trip = round_trip(&imported.model, "out.obj");
    assert_vec3_near(trip.again.model.geometries[0].normals[0], VEC3(0.6F, 0.8F, 0), 1e-5);
    round_trip_free(&trip);
    imported_model_free(&imported);
}

/* glTF forbids 65535 as a 16-bit index, since GPUs start a new strip there. */
TEST(indices_are_short_only_while_none_can_be_a_restart)
{
    static Vec3 positions[UINT16_MAX + 1];
    for (uint32_t count = UINT16_MAX; count <= UINT16_MAX + 1; count++) {
        ImportedModel imported = import_text("a.obj", "v 0 0 0\np 1");
        Geometry *point = &imported.model.geometries[0];
        point->positions = positions;
        point->vertex_count = count;
        point->indices = (uint32_t[]){count - 1};
        ExportedFiles out;
        assert_true(export_model(&imported.model, "a.gltf", &native_codecs, &out, &(Error){0}));
        assert_contains(arena_string(&imported.arena, out.files.items[0].bytes),
                        count == UINT16_MAX ? "\"componentType\":5123" : "\"componentType\":5125");
        exported_files_free(&out);
        imported_model_free(&imported);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_holds_everything),
        cmocka_unit_test(our_default_material_is_spelled_out),
        cmocka_unit_test(an_image_that_gltf_cannot_hold_becomes_a_png_of_the_same_pixels),
        cmocka_unit_test(an_hdr_texture_is_clamped_to_white_with_a_warning),
        cmocka_unit_test(obj_holds_its_own_materials_and_lines),
        cmocka_unit_test(obj_bakes_transforms_and_says_what_it_loses),
        cmocka_unit_test(names_stay_names),
        cmocka_unit_test(what_cannot_be_exported_is_refused),
        cmocka_unit_test(in_our_own_obj_black_stays_black_beside_a_texture),
        cmocka_unit_test(obj_keeps_normals_upright_on_a_stretched_surface),
        cmocka_unit_test(indices_are_short_only_while_none_can_be_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
