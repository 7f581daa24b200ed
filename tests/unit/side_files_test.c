/* Finding a model's textures and libraries, and packing what was found. */
#include "support/models.h"

#include "formats/model_pack.h"
#include "native/codecs/codecs.h"

static const char *const model_text = "mtllib chair.mtl\nv 0 0 0\nusemtl M\np 1";

/* Where `reference` leads among the images `present`, which are separated by commas; "" for
 * nowhere. */
static void assert_found(const char *reference, const char *present, bool has_root,
                         const char *expected)
{
    Arena arena = {0};
    FileList files = {0};
    add_text(&files, "pack/models/chair.obj", model_text);
    add_text(&files, "pack/models/chair.mtl",
             arena_format(&arena, "newmtl M\nmap_Kd %s", reference));
    for (Bytes rest = bytes_of(present); rest.size;)
        add_fixture(&files, arena_string(&arena, bytes_take_until(&rest, ',')), IMAGES "rgba.png");

    ImportHost host = {file_list_source(&files), &native_codecs};
    host.files.root = has_root ? "" : NULL;
    ImportedModel imported;
    assert_true(import_model("pack/models/chair.obj", &host, &imported, &(Error){0}));
    assert_string_equal(imported.file_count == 3 ? imported.files[2] : "", expected);
    assert_int_equal(imported.missing_count, !*expected);
    imported_model_free(&imported);
    file_list_free(&files);
    arena_free(&arena);
}

TEST(textures_are_found_as_a_person_would)
{
    static const char *const cases[][2] = {
        {".\\Maps\\OAK.PNG", "pack/models/maps/oak.png"},
        {"C:\\Users\\ann\\art\\wood\\oak.png", "pack/models/wood/oak.png"},
        {"/home/ann/oak.png", "pack/models/oak.png"},
        {"../../wood/oak.png", "wood/oak.png"},
        {"../../../../../oak.png", "pack/models/oak.png"},
        {"oak.png", "pack/models/Textures/oak.png"},
        {"oak.png", "pack/models/chair.fbm/oak.png"},
        {"oak.png", "pack/textures/oak.png"},
        {"CH\xCANE.png", "pack/models/ch\xC3\xAAne.png"},
        {"oak.tif", "pack/models/oak.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_found(cases[i][0], cases[i][1], false, cases[i][1]);
}

TEST(a_name_is_found_however_its_accents_are_stored)
{
    static const char *const cases[][2] = {
        {"ch\u00EAne.png", "pack/models/che\u0302ne.png"},
        {"che\u0302ne.png", "pack/models/ch\u00EAne.png"},
        {"\u0141\u00D3D\u0179.png", "pack/models/\u0142o\u0301dz\u0301.png"},
        {"g\u1ED7.png", "pack/models/go\u0302\u0303.png"},
        {"\u041A\u041B\u0415\u0419.png", "pack/models/\u043A\u043B\u0435\u0438\u0306.png"},
        {"\u30AC\u30E9\u30B9.png", "pack/models/\u30AB\u3099\u30E9\u30B9.png"},
        {"\uBC14\uB2E5.png", "pack/models/\u1107\u1161\u1103\u1161\u11A8.png"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_found(cases[i][0], cases[i][1], false, cases[i][1]);
    assert_found("ch\u00EAne.png", "pack/models/chene.png,pack/models/che\u0300ne.png", false, "");
}

TEST(the_exact_name_wins)
{
    assert_found("Oak.png", "pack/models/OAK.png,pack/models/Oak.png,pack/models/oak.png", false,
                 "pack/models/Oak.png");
    assert_found("a/oak.png", "pack/models/oak.png,pack/models/a/oak.png", false,
                 "pack/models/a/oak.png");
}

TEST(only_a_root_is_searched_all_through)
{
    assert_found("oak.png", "pack/table/oak.png", false, "");
    assert_found("/wood/oak.png", "wood/oak.png", false, "");
    assert_found("oak.png", "oak.png,pack/table/oak.png,pack/z/z/oak.png", true,
                 "pack/table/oak.png");
    assert_found("oak.png", ".git/oak.png", true, "");
}

TEST(a_picture_is_a_model_of_one_image)
{
    ImportedModel imported = import_fixture(IMAGES "sky.hdr");
    assert_true(imported.model.node_count == 0 && imported.model.image_count == 1);
    assert_string_equal(imported.model.images[0].name, "sky.hdr");
    imported_model_free(&imported);
    assert_text_refused("a.png", "GIF89a", "a.png: the image's header is damaged");
}

TEST(resolving_again_forgets_the_first_attempt)
{
    FileList files = {0};
    add_text(&files, "chair.obj", model_text);
    ImportHost host = {file_list_source(&files), &native_codecs};
    Error error;
    Import *import = import_begin("chair.obj", &host, &error);
    assert_true(import && import_resolve(import, &error));

    add_text(&files, "chair.mtl", "newmtl M\nKd 0.5");
    host.files = file_list_source(&files);
    assert_true(import_resolve(import, &error));
    ImportedModel imported;
    import_end(import, &imported);
    assert_true(imported.warnings.count == 0 && imported.missing_count == 0 &&
                imported.file_count == 2);
    assert_near(material_named(&imported.model, "M")->base_color.x, 0.5, 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(packing_keeps_everything_and_checks_what_comes_back)
{
    ImportedModel original = import_fixture(FEATURES "everything.gltf");
    Buffer packed = {0};
    warnings_add(&original.warnings, "a remark");
    imported_model_pack(&original, &packed);
    ImportedModel copy;
    Error error;
    assert_false(imported_model_unpack(memory_copy(packed.data, packed.size - 8), packed.size - 8,
                                       &copy, &error));
    assert_true(imported_model_unpack(packed.data, packed.size, &copy, &error));
    assert_string_equal(copy.files[1], original.files[1]);
    assert_warns(&copy.warnings, "a remark");

    ExportedFiles before, after;
    assert_true(export_model(&original.model, "a.glb", &native_codecs, &before, &error));
    imported_model_free(&original);
    assert_true(export_model(&copy.model, "a.glb", &native_codecs, &after, &error));
    assert_true(bytes_equal(before.files.items[0].bytes, after.files.items[0].bytes));
    exported_files_free(&before);
    exported_files_free(&after);
    imported_model_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_found_as_a_person_would),
        cmocka_unit_test(a_name_is_found_however_its_accents_are_stored),
        cmocka_unit_test(the_exact_name_wins),
        cmocka_unit_test(only_a_root_is_searched_all_through),
        cmocka_unit_test(a_picture_is_a_model_of_one_image),
        cmocka_unit_test(resolving_again_forgets_the_first_attempt),
        cmocka_unit_test(packing_keeps_everything_and_checks_what_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
