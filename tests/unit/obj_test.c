/* OBJ text as exporters write it, and each fast path against the plain way. */
#include "support/models.h"

#include "formats/names.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

/* Two unit squares at a right angle, which share the edge along X. */
#define FOLD SQUARE "v 0 0 1\nv 1 0 1\n"

TEST(objects_and_groups_become_a_tree)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    const Model *model = &imported.model;
    assert_int_equal(model->node_count, 4);
    assert_int_equal(node_named(model, "Tray")->mesh, MODEL_NONE);
    assert_int_equal(node_named(model, "Floor")->parent, 0);
    assert_int_equal(node_named(model, "Roof")->parent, 0);
    assert_int_equal(node_named(model, "Wire")->parent, MODEL_NONE);

    /* "Floor" is taken up again, with another material. */
    assert_int_equal(geometry_of(model, "Floor", 0)->index_count, 6);
    assert_int_equal(geometry_of(model, "Floor", 1)->index_count, 9);
    assert_int_equal(geometry_of(model, "Wire", 0)->topology, TOPOLOGY_LINES);
    ASSERT_INDICES(geometry_of(model, "Wire", 0), 0, 1, 1, 2);
    assert_int_equal(geometry_of(model, "Wire", 1)->topology, TOPOLOGY_POINTS);
    assert_int_equal(imported.file_count, 4);
    imported_model_free(&imported);
}

TEST(corners_weld_only_where_all_three_indices_agree)
{
    ImportedModel imported = import_text(
        "a.obj", SQUARE "vt 0 0\nvt 0.25 0.75\nf 1/1 2/1 3/1\nf 1/2 3/1 4/1\nf 1/2 2/1 4/1");
    const Geometry *geometry = geometry_of(&imported.model, "a", 0);
    ASSERT_INDICES(geometry, 0, 1, 2, 3, 2, 4, 3, 1, 4);
    assert_near(geometry->uvs[0][3].x, 0.25, 0);
    assert_near(geometry->uvs[0][3].y, 0.25, 0);
    assert_null(geometry->normals);
    imported_model_free(&imported);
}

TEST(a_smoothing_group_shares_normals_even_across_materials)
{
    ImportedModel imported =
        import_text("a.obj", FOLD "s 1\nf 1 2 3\nf 1 3 4\nusemtl B\nf 2 1 5 6");
    const Geometry *front = geometry_of(&imported.model, "a", 0);
    /* Two triangles meet one quad at the first corner, and must not outweigh it. */
    assert_vec3_near(front->normals[0], VEC3(0, sqrtf(0.5F), sqrtf(0.5F)), 1e-6);
    assert_vec3_near(front->normals[2], VEC3(0, 0, 1), 1e-6);
    imported_model_free(&imported);
}

TEST(different_smoothing_groups_keep_their_edge)
{
    const char *texts[] = {FOLD "s 1\nf 1 2 3 4\ns 2\nf 2 1 5 6",
                           FOLD "s 1\nf 1 2 3 4\ns off\nf 2 1 5 6"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ImportedModel imported = import_text("a.obj", texts[i]);
        const Geometry *geometry = geometry_of(&imported.model, "a", 0);
        assert_int_equal(geometry->vertex_count, 8);
        assert_vec3_near(geometry->normals[0], VEC3(0, 0, 1), 1e-6);
        assert_vec3_near(geometry->normals[4], VEC3(0, 1, 0), 1e-6);
        imported_model_free(&imported);
    }
}

TEST(useless_normals_are_generated_anew)
{
    ImportedModel imported =
        import_text("a.obj", SQUARE
                    "vn -nan(ind) 0 0\nvn 0 1.#QNAN 0\nvn 0 0 0\nvn 3 0 0\nf 1//1 2//2 3//3 4//4");
    const Geometry *geometry = geometry_of(&imported.model, "a", 0);
    for (int i = 0; i < 3; i++)
        assert_vec3_near(geometry->normals[i], VEC3(0, 0, 1), 0);
    assert_vec3_near(geometry->normals[3], VEC3(1, 0, 0), 0);
    assert_warns(&imported.warnings, "a.obj: line 5: normals");
    imported_model_free(&imported);
}

TEST(vertex_colours_come_in_three_spellings)
{
    const char *texts[] = {"v 0 0 0 1 0.50196 0\np 1", "v 0 0 0 255 128 0\np 1",
                           "v 0 0 0\n#MRGB 00Ff8000\np 1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ImportedModel imported = import_text("a.obj", texts[i]);
        Vec4 color = imported.model.geometries[0].colors[0];
        assert_vec3_near(glms_vec3(color), VEC3(1, 0.21586F, 0), 1e-4);
        assert_near(color.w, 1, 0);
        imported_model_free(&imported);
    }
}

TEST(vertices_alone_are_a_point_cloud)
{
    ImportedModel imported = import_text("scan.obj", SQUARE);
    assert_int_equal(geometry_of(&imported.model, "scan", 0)->topology, TOPOLOGY_POINTS);
    ASSERT_INDICES(geometry_of(&imported.model, "scan", 0), 0, 1, 2, 3);
    imported_model_free(&imported);
}

TEST(any_spelling_of_the_text_gives_the_same_model)
{
    const char *texts[] = {
        "o Caf\xC3\xA9 #2\rv 0 0 0\rv 1.5 0 0\rv 0 1 0\rf 1 2 3\r",
        "\xEF\xBB\xBFo Caf\xC3\xA9 #2 \r\nv 0 0 0\r\nv 15e-1 0 0\nv -0 +1 .0\r\nf 1 2 3\r\n\x1A",
        "o Caf\xE9 #2 # legacy\n\tv\t0  0 0#a\n v 1,5 0 0 1\nv 0 1. 0\nf 1 2 3 # b",
        "o\u00A0Caf\xE9 #2\n\u00A0v\u00A00 0 0\nv 1.5\u00A00 0\nv 0 1 0\nf 1\u00A02 3",
        "o Caf\xE9 #2\n# C:\\\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nf -3 \\ \n -2 \\\r\n-1",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ImportedModel imported = import_text("a.obj", texts[i]);
        const Geometry *geometry = geometry_of(&imported.model, "Caf\xC3\xA9 #2", 0);
        ASSERT_INDICES(geometry, 0, 1, 2);
        assert_vec3_near(geometry->bounds.max, VEC3(1.5F, 1, 0), 0);
        assert_int_equal(imported.warnings.count, 0);
        imported_model_free(&imported);
    }
}

TEST(a_name_is_one_line_of_limited_length)
{
    Arena arena = {0};
    assert_string_equal(name_copy(&arena, (Bytes){(const uint8_t *)" a\tb \0\0", 7}), "a b");
    Buffer text = {0};
    while (text.size < 2000)
        buffer_append_string(&text, "\xE2\x9D\xA4");
    assert_int_equal(strlen(name_copy(&arena, buffer_bytes(&text))), 1023);
    buffer_free(&text);
    arena_free(&arena);
}

TEST(utf16_is_read)
{
    Buffer text = {0};
    buffer_append_string(&text, "\xFF\xFE");
    for (const char *c = SQUARE "f 1 2 3 4"; *c; c++)
        buffer_append(&text, (char[]){*c, 0}, 2);
    FileList files = {0};
    file_list_take(&files, "a.obj", &text);
    ImportedModel imported = import_listed(&files, "a.obj");
    assert_int_equal(model_triangle_count(&imported.model), 2);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(what_is_skipped_is_named)
{
    ImportedModel imported =
        import_text("a.obj", SQUARE "f 1 2\ncstype bezier\nzap 1\nf 1/1 2/2 3/3");
    assert_int_equal(model_triangle_count(&imported.model), 1);
    assert_warns(&imported.warnings, "line 5: faces or lines with too few corners");
    assert_warns(&imported.warnings, "line 6: free-form");
    assert_warns(&imported.warnings, "line 7: unknown statements are ignored, the first being zap");
    assert_warns(&imported.warnings, "line 8: faces use UVs or normals, but the file has none");
    imported_model_free(&imported);
}

TEST(a_refusal_names_the_file_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"", "a.obj: the file is empty"},
        {"hello\n", "a.obj: no line is a vertex"},
        {"<!DOCTYPE html>\n<p>", "a web page"},
        {"v 1 2", "line 1: a vertex needs 3 numbers, and this has 2"},
        {"v 0 0 0\nv\n", "line 2: 'v' has no numbers"},
        {"v 0 \\\n0 0\nv 1 nan 3", "line 3: 'nan' is not a finite number"},
        {"v 1 2 1e39", "'1e39' is not a finite number"},
        {"v 1,2,3", "put spaces, not commas"},
        {SQUARE "f 0 1 2", "line 5: there is no vertex 0"},
        {SQUARE "f 1 2 5", "line 5: vertex 5 is used, but the file has only 4"},
        {SQUARE "f 1 2 4294967297", "vertex 4294967297 is used"},
        {SQUARE "f 1 2 18446744073709551617", "but the file has only 4"},
        {"v 0 0 0\nf -1 -1 -2\n" SQUARE,
         "line 2: vertex -2 is used, but before it there are only 1"},
        {SQUARE "vt 0 0\nf 1/1 2/2 3/1", "line 6: UV 2 is used"},
        {SQUARE "vn 0 0 1\nf 1//1 2//1 3//9", "line 6: normal 9 is used"},
        {SQUARE "f 1 2 3.5", "'3.5' is not a corner"},
        {SQUARE "<<<<<<< HEAD\n", "line 5: a merge-conflict marker"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_text_refused("a.obj", cases[i][0], cases[i][1]);
    assert_text_refused("a.xyz", SQUARE, "a.xyz: not a kind of file that Firefly imports");
}

/* Nearly every line is continued, so that a careless cut between chunks would fall inside one. */
TEST(chunks_join_without_a_seam)
{
    enum { COUNT = 50000 };
    Buffer text = {0};
    for (int i = 0; i < COUNT; i++)
        buffer_format(&text, "v %d \\\r\n0 \\\r\n0\r\nv %d \\\r\n1 0\r\nf -1 \\\r\n-2 1\r\n", i, i);
    assert_true(text.size > 2 << 20);
    ImportedModel imported = import_text("a.obj", buffer_string(&text));
    const Geometry *geometry = &imported.model.geometries[0];
    assert_int_equal(geometry->index_count, 3 * COUNT);
    for (int i = 0; i < COUNT; i++)
        assert_vec3_near(geometry->positions[geometry->indices[3 * i]], VEC3(i, 1, 0), 0);
    imported_model_free(&imported);

    buffer_append_string(&text, "f 1 2 x");
    assert_text_refused("a.obj", buffer_string(&text), "line 350001: 'x' is not a corner");
    buffer_free(&text);
}

static void append_numbers(Buffer *text, Random *random, const char *keyword, int count)
{
    buffer_append_string(text, keyword);
    for (int i = 0; i < count; i++)
        buffer_format(text, random_below(random, 9) ? " %.*f" : "  %#.*f",
                      (int)random_below(random, 11),
                      random_between(random, -1, 1) * pow(10, random_below(random, 9)));
    buffer_append_string(text, (const char *[]){"\n", "\r\n", " \n"}[random_below(random, 3)]);
}

/* Tabs keep a line off the fast path. */
TEST(plain_lines_read_as_the_general_reader_has_them)
{
    enum { COUNT = 3000 };
    Random random = {7};
    Buffer text = {0};
    for (uint32_t i = 1; i <= COUNT; i++) {
        append_numbers(&text, &random, "v", 3 + (int)random_below(&random, 5));
        append_numbers(&text, &random, "vt", 1 + (int)random_below(&random, 3));
        append_numbers(&text, &random, "vn", 3);
        buffer_format(&text, "f %u/%u/%u", i, i, i);
        for (uint32_t corners = 2 + random_below(&random, 18); corners--;)
            buffer_format(&text,
                          (const char *[]){" %0*u", " %0*u/%u", " %0*u//%u", " %0*u/%u/7"}[i % 4],
                          (int)random_below(&random, 10), 1 + random_below(&random, COUNT),
                          1 + random_below(&random, COUNT));
        buffer_append_byte(&text, '\n');
    }
    ImportedModel plain = import_text("a.obj", buffer_string(&text));
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == ' ' ? '\t' : text.data[i];
    ImportedModel general = import_text("a.obj", buffer_string(&text));
    assert_true(plain.model.geometries[0].vertex_count > COUNT);
    assert_int_equal(model_hash(&plain.model), model_hash(&general.model));
    imported_model_free(&plain);
    imported_model_free(&general);
    buffer_free(&text);
}

static void assert_same_item(const void *a, uint32_t i, const void *b, uint32_t j, size_t size)
{
    assert_int_equal(a == NULL, b == NULL);
    if (a && b)
        assert_memory_equal((const char *)a + i * size, (const char *)b + j * size, size);
}

static void assert_same_corners(const Geometry *a, const Geometry *b)
{
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->index_count, b->index_count);
    assert_memory_equal(&a->bounds, &b->bounds, sizeof a->bounds);
    for (uint32_t corner = 0; corner < a->index_count; corner++) {
        uint32_t i = a->indices[corner];
        uint32_t j = b->indices[corner];
        assert_same_item(a->positions, i, b->positions, j, sizeof(Vec3));
        assert_same_item(a->normals, i, b->normals, j, sizeof(Vec3));
        assert_same_item(a->uvs[0], i, b->uvs[0], j, sizeof(Vec2));
        assert_same_item(a->colors, i, b->colors, j, sizeof(Vec4));
    }
}

/* A quad in an object of its own keeps a file off the fast path. */
TEST(a_prewelded_file_gives_what_welding_would)
{
    static const struct {
        const char *elements;
        uint32_t first_index; /* 2 where the vertices keep the file's order */
    } cases[] = {
        {"f 4 3 2\nf 2 4 5\ng b\nf 6 1 2\nf 3 4 5\n", 2},
        {"f 4/4 3/3 2/2\n", 2},
        {"s 1\nf 4//4 3//3 2//2\nl 1//1 2//2\n", 2},
        {"f 4/4/4 3/3/3 2/2/2\nusemtl b\nf 1/1/1 2/2/2 3/3/3\n", 2},
        {"s 1\nf 4 3 2\n", 0},
        {"f 4 3 1\n", 0},
        {"f 4/4 3/3 2/2\nf 2 3 4\n", 0},
        {"f 4/4 3/3 2/1\n", 0},
    };
    Random random = {8};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        for (int vertex = 0; vertex < 6; vertex++) {
            append_numbers(&text, &random, "v", i % 2 ? 6 : 3);
            append_numbers(&text, &random, "vt", 2);
            append_numbers(&text, &random, "vn", 3);
        }
        buffer_append_string(&text, cases[i].elements);
        ImportedModel fast = import_text("a.obj", buffer_string(&text));
        buffer_append_string(&text, "o quad\ns off\nf 1 2 3 4\n");
        ImportedModel welded = import_text("a.obj", buffer_string(&text));
        assert_int_equal(fast.model.geometries[0].indices[0], cases[i].first_index);
        assert_int_equal(welded.model.geometries[0].indices[0], 0);
        for (uint32_t g = 0; g < fast.model.geometry_count; g++)
            assert_same_corners(&fast.model.geometries[g], &welded.model.geometries[g]);
        imported_model_free(&fast);
        imported_model_free(&welded);
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_groups_become_a_tree),
        cmocka_unit_test(corners_weld_only_where_all_three_indices_agree),
        cmocka_unit_test(a_smoothing_group_shares_normals_even_across_materials),
        cmocka_unit_test(different_smoothing_groups_keep_their_edge),
        cmocka_unit_test(useless_normals_are_generated_anew),
        cmocka_unit_test(vertex_colours_come_in_three_spellings),
        cmocka_unit_test(vertices_alone_are_a_point_cloud),
        cmocka_unit_test(any_spelling_of_the_text_gives_the_same_model),
        cmocka_unit_test(a_name_is_one_line_of_limited_length),
        cmocka_unit_test(utf16_is_read),
        cmocka_unit_test(what_is_skipped_is_named),
        cmocka_unit_test(a_refusal_names_the_file_the_line_and_the_cause),
        cmocka_unit_test(chunks_join_without_a_seam),
        cmocka_unit_test(plain_lines_read_as_the_general_reader_has_them),
        cmocka_unit_test(a_prewelded_file_gives_what_welding_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
