/* STL, PLY and 3MF, in and out. */
#include "native/codecs/codecs.h"
#include "support/models.h"

static ImportedModel import_bytes(FileList *files, const char *name, Buffer *content)
{
    file_list_take(files, name, content);
    return import_listed(files, name);
}

TEST(stl_text_may_have_several_solids_capitals_and_decimal_commas)
{
    ImportedModel imported = import_fixture(FEATURES "two-solids.stl");
    assert_vec3_near(geometry_of(&imported.model, "Right part", 0)->positions[0], VEC3(2.5F, 0, 0),
                     0);
    assert_int_equal(model_triangle_count(&imported.model), 2);
    imported_model_free(&imported);
    assert_text_refused("a.stl", "solid a\nfacet normal 0 0 1\nvertex 1 x 3",
                        "a.stl: line 3: expected a number but found \"x\"");
    assert_text_refused("a.stl", "solid a\nfacet normal 0 0 1\nvertex 1 2 3\n",
                        "cut short inside a facet");
}

static Buffer binary_stl(const char *header, uint32_t count, uint16_t first_color,
                         uint16_t second_color)
{
    Buffer file = {0};
    strncpy((char *)buffer_extend(&file, 80), header, 80);
    buffer_append_u32_le(&file, count);
    for (int i = 0; i < 2; i++) {
        buffer_append(&file, (float[12]){[6] = 1, [10] = 1}, 48);
        buffer_append(&file, i ? &second_color : &first_color, 2);
    }
    return file;
}

TEST(binary_stl_may_begin_with_solid_and_have_either_kind_of_colour)
{
    static const struct {
        const char *header;
        uint16_t colors[2];
        Vec3 expected[2];
    } cases[] = {{"solid part", {0x8000 | 31, 0}, {{{0, 0, 1}}, {{1, 1, 1}}}},
                 {"COLOR=\xFF\xFF\x01\xFF", {31, 0x8000}, {{{1, 0, 0}}, {{1, 1, 0}}}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = {0};
        Buffer file = binary_stl(cases[i].header, 2, cases[i].colors[0], cases[i].colors[1]);
        ImportedModel imported = import_bytes(&files, "a.stl", &file);
        for (size_t face = 0; face < 2; face++)
            assert_vec3_near(glms_vec3(imported.model.geometries->colors[3 * face]),
                             cases[i].expected[face], 1e-3);
        imported_model_free(&imported);
        file_list_free(&files);
    }
    FileList files = {0};
    Buffer file = binary_stl("solid", 4000000000, 0, 0);
    file_list_take(&files, "a.stl", &file);
    assert_listed_refused(&files, "a.stl", "counts 4000000000 triangles, and 2 are there");
    file_list_free(&files);
}

TEST(ply_has_polygons_colours_and_a_texture_laid_by_corners)
{
    ImportedModel imported = import_fixture(FEATURES "everything.ply");
    const Geometry *geometry = imported.model.geometries;
    assert_int_equal(geometry->index_count, 9);
    assert_int_equal(geometry->vertex_count, 7);
    assert_near(geometry->colors[3].x, 0.503, 1e-3);
    assert_near(geometry->uvs[0][0].y, 1, 0);
    assert_true(imported.model.materials->values.maps[MAP_BASE_COLOR].image);
    assert_warns(&imported.warnings, "properties of each vertex are left out: quality");
    imported_model_free(&imported);
}

#define PLY(format, rest) "ply\r\nformat " format " 1.0\r\nelement vertex " rest
#define XYZ(type) "\r\nproperty " type " x\r\nproperty " type " y\r\nproperty " type " z\r\n"

TEST(ply_may_be_big_endian_strips_lines_or_splats)
{
    ImportedModel imported = import_text(
        "a.ply", PLY("binary_big_endian", "1" XYZ("short") "end_header\r\n\n\1\1\2\xFF\xFE"));
    assert_vec3_near(imported.model.geometries->positions[0], VEC3(2561, 258, -2), 0);
    imported_model_free(&imported);

    imported = import_text(
        "a.ply",
        PLY("ascii",
            "4" XYZ("float") "element tristrips 1\nproperty list int int "
                             "vertex_indices\nend_header\n0 0 0 1 0 0 0 1 0 1 1 0\n5 0 1 2 3 -1"));
    ASSERT_INDICES(imported.model.geometries, 0, 1, 2, 2, 1, 3);
    imported_model_free(&imported);

    imported = import_text(
        "a.ply", PLY("ascii", "2" XYZ("float") "element edge 1\nproperty int vertex1\nproperty int "
                                               "vertex2\nend_header\n0 0 0 1 0 0 1 0"));
    assert_int_equal(imported.model.geometries->topology, TOPOLOGY_LINES);
    imported_model_free(&imported);

    imported = import_text(
        "a.ply",
        PLY("ascii",
            "1" XYZ("float") "property float f_dc_0\nproperty float f_dc_1\nproperty float "
                             "f_dc_2\nproperty float opacity\nend_header\n0 0 0 9 -9 0 1"));
    assert_int_equal(imported.model.geometries->topology, TOPOLOGY_POINTS);
    assert_vec3_near(glms_vec3(imported.model.geometries->colors[0]), VEC3(1, 0, 0.215F), 2e-3);
    assert_warns(&imported.warnings, "Gaussian splats");
    imported_model_free(&imported);
}

TEST(a_damaged_ply_is_refused_by_place_and_cause)
{
    static const char *const cases[][2] = {
        {PLY("ascii", "4000000000" XYZ("float") "end_header\n0 0 0"),
         "the 4000000000 of \"vertex\" that its header counts"},
        {PLY("ascii", "1" XYZ("real") "end_header\n"),
         "line 4: expected a type such as float, but found \"real\""},
        {PLY("ascii", "2" XYZ("float") "end_header\n0 0 0\n0 x 0"),
         "line 9: expected a number but found \"x\""},
        {PLY("ascii", "2" XYZ("float") "end_header\n0 0 0 0"), "cut short in vertex 2 of 2"},
        {PLY("ascii", "1" XYZ("float") "element face 1\nproperty list uchar int "
                                       "vertex_index\nend_header\n0 0 0 3 0 0 5"),
         "face 0 uses vertex 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text_refused("a.ply", cases[i][0], cases[i][1]);
}

static ImportedModel import_3mf(FileList *files)
{
    Buffer model = test_read_file(FEATURES "everything.model"),
           archive = threemf_package(buffer_bytes(&model));
    buffer_free(&model);
    return import_bytes(files, "a.3mf", &archive);
}

TEST(threemf_has_components_in_other_parts_with_their_own_units)
{
    FileList files = {0};
    ImportedModel imported = import_3mf(&files);
    const Model *model = &imported.model;
    assert_vec3_near(model_rough_bounds(model).min, VEC3(5, 0, -2), 1e-6);
    assert_vec3_near(model_rough_bounds(model).max, VEC3(6, 5, 0), 1e-6);
    assert_vec3_near(mat4_point(pose_matrix(node_named(model, "Flag")->pose), VEC3(1, 0, 0)),
                     VEC3(0, 1, -1), 1e-6);
    assert_int_equal(material_named(model, "Red & clear")->alpha_mode, ALPHA_BLEND);
    assert_int_equal(material_named(model, "Old%20Wood")->maps[MAP_BASE_COLOR].wrap_u, WRAP_MIRROR);
    assert_near(geometry_of(model, "Wedge", 1)->uvs[0][1].y, 0.75, 0);
    assert_int_equal(geometry_of(model, "Wedge", 1)->index_count, 6);
    assert_vec3_near(glms_vec3(geometry_of(model, "Wedge", 2)->colors[1]), VEC3(0, 0, 1), 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_damaged_3mf_is_refused_by_place_and_cause)
{
    static const char *const cases[][2] = {
        {"<model>\n<resources></model>", "3D/3dmodel.model: line 2: the XML is damaged"},
        {"<!DOCTYPE a [<!ENTITY b 'c'>]><model/>", "a document type is not allowed"},
        {"<model unit='ell'/>", "\"ell\" is not a unit"},
        {"<model><item objectid='3'/></model>", "object 3 is used, but is not in 3D/3dmodel.model"},
        {"<model><item objectid='3' path='/gone.model'/></model>",
         "/gone.model is not in the package"},
        {"<model><object id='1'><component objectid='1'/></object><item objectid='1'/></model>",
         "object 1 contains itself"},
        {"<model><object id='1'>\n<triangle v1='0' v2='1' v3='2'/></object></model>",
         "line 2: object a: face 0 uses vertex 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = {0};
        Buffer archive = threemf_package(bytes_of(cases[i][0]));
        file_list_take(&files, "a.3mf", &archive);
        assert_listed_refused(&files, "a.3mf", cases[i][1]);
        file_list_free(&files);
    }
}

/* Six times the volume, which is negative for a mesh that is inside out. */
static float signed_volume(const Model *model)
{
    float sum = 0;
    Mat4 m = pose_matrix(model->nodes->pose);
    for (const Geometry *g = model->geometries; g < model->geometries + model->geometry_count; g++)
        for (const uint32_t *v = g->indices; v < g->indices + g->index_count; v += 3)
            sum += glms_vec3_dot(g->positions[v[0]],
                                 glms_vec3_cross(g->positions[v[1]], g->positions[v[2]]));
    return sum * fabsf(mat4_determinant3(m));
}

TEST(an_export_keeps_a_mirrored_solid_where_it_is_and_right_side_out)
{
    FileList files = {0};
    ImportedModel original = import_3mf(&files);
    ModelNode node = *node_named(&original.model, "Wedge");
    node.parent = MODEL_NONE;
    node.name = "<a & \"b\">";
    node.pose = (Pose){VEC3(1, 2, 3), glms_quatv(1, VEC3(1, 0, 0)), VEC3(-2, 1, 1)};
    original.model.nodes = &node;
    original.model.node_count = 1;
    static const char *const names[] = {"b.stl", "b.ply", "b.3mf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ExportedFiles exported;
        assert_true(
            export_model(&original.model, names[i], &native_codecs, &exported, &(Error){0}));
        ImportedModel again = import_listed(&exported.files, names[i]);
        assert_near(signed_volume(&again.model), 12, 1e-3);
        assert_near(model_rough_bounds(&again.model).min.x, -1, 1e-5);
        if (i == 2) {
            assert_non_null(node_named(&again.model, node.name));
            assert_true(again.model.image_count == 1 && again.model.part_count == 3);
        }
        imported_model_free(&again);
        exported_files_free(&exported);
    }
    imported_model_free(&original);
    file_list_free(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stl_text_may_have_several_solids_capitals_and_decimal_commas),
        cmocka_unit_test(binary_stl_may_begin_with_solid_and_have_either_kind_of_colour),
        cmocka_unit_test(ply_has_polygons_colours_and_a_texture_laid_by_corners),
        cmocka_unit_test(ply_may_be_big_endian_strips_lines_or_splats),
        cmocka_unit_test(a_damaged_ply_is_refused_by_place_and_cause),
        cmocka_unit_test(threemf_has_components_in_other_parts_with_their_own_units),
        cmocka_unit_test(a_damaged_3mf_is_refused_by_place_and_cause),
        cmocka_unit_test(an_export_keeps_a_mirrored_solid_where_it_is_and_right_side_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
