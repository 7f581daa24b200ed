/* From MTL's Phong materials, and exporters' habits, to metallic-roughness ones. */
#include "support/models.h"

typedef struct {
    FileList files;
    ImportedModel imported;
    const Material *material;
} Case;

/* A model whose one material, "M", is defined by `library`. */
static Case import_library(const char *library)
{
    Case loaded = {0};
    add_text(&loaded.files, "a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl M\np 1");
    add_text(&loaded.files, "a.mtl", library);
    static const char *const images[] = {"wood.png", "old wood #2.png", "wood_normal.png"};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        add_fixture(&loaded.files, images[i], IMAGES "rgba.png");
    loaded.imported = import_listed(&loaded.files, "a.obj");
    loaded.material = material_named(&loaded.imported.model, "M");
    return loaded;
}

static void case_free(Case *loaded)
{
    imported_model_free(&loaded->imported);
    file_list_free(&loaded->files);
}

TEST(phong_and_pbr_keys_are_read)
{
    ImportedModel imported = import_fixture(FEATURES "everything.obj");
    const Material *wood = material_named(&imported.model, "Old wood");
    assert_vec3_near(glms_vec3(wood->base_color), VEC3(0.8F, 0.6F, 0.4F), 0);
    assert_near(wood->roughness, 0.5, 1e-6); /* (2 / (30 + 2))^(1/4) */
    assert_int_equal(wood->alpha_mode, ALPHA_BLEND);
    assert_near(wood->normal_scale, 0.5, 0);
    assert_int_equal(imported.model.images[wood->maps[MAP_NORMAL].image - 1].encoded.format,
                     IMAGE_TGA);

    /* OBJ's (0, 0) goes to (0.5, 0.25). From the top, that is (0, 1) to (0.5, 0.75). */
    const TextureMap *map = &wood->maps[MAP_BASE_COLOR];
    assert_near(map->offset.x, 0.5, 0);
    assert_near(map->scale.y * 1 + map->offset.y, 0.75, 0);
    assert_int_equal(map->wrap_u, WRAP_CLAMP);

    const Material *glass = material_named(&imported.model, "Glass");
    assert_near(glass->base_color.w, 0.25, 0);
    assert_vec3_near(glass->emissive, VEC3(1, 0.5F, 0.25F), 0);
    assert_near(glass->emissive_strength, 4, 0);
    assert_vec3_near(VEC3(glass->roughness, glass->metallic, glass->ior),
                     VEC3(0.125F, 0.75F, 1.33F), 0);
    assert_near(glass->clearcoat_roughness, 0.5, 0);
    assert_int_equal(glass->maps[MAP_METALLIC_ROUGHNESS].image, map->image);
    imported_model_free(&imported);
}

TEST(a_material_is_found_whatever_its_spaces)
{
    static const char *const cases[][2] = {
        {"Old wood", "Old\u00A0wood"},
        {"Old\u00A0wood", "Old wood"},
        {"Old wood", "Old\xA0wood"},
        {"Old wood", "\u3000Old  wood\u00A0"},
        {"Old wood", "Old\u00A0wood\nKd 1\nnewmtl Oldwood\nKd 1\nnewmtl Old wood"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        FileList files = {0};
        add_text(&files, "a.obj", arena_format(&arena, "v 0 0 0\nusemtl %s\np 1", cases[i][0]));
        add_text(&files, "a.mtl",
                 arena_format(&arena, "newmtl\u00A0%s\nKd\u00A00.25", cases[i][1]));
        ImportedModel imported = import_listed(&files, "a.obj");
        assert_near(material_named(&imported.model, cases[i][0])->base_color.x, 0.25, 0);
        assert_int_equal(imported.warnings.count, 0);
        imported_model_free(&imported);
        file_list_free(&files);
        arena_free(&arena);
    }
}

TEST(opacity_forgives_exporters)
{
    static const struct {
        const char *library;
        float opacity;
    } cases[] = {{"newmtl M\nTr 1", 1},
                 {"newmtl M\nTr 0.25", 0.75F},
                 {"newmtl M\nd 1\nTr 0.5", 1},
                 {"newmtl M\nTr 0\nd -halo 0.5", 0.5F},
                 {"newmtl M\nD 0,5 # half", 0.5F},
                 {"newmtl M\nd 7", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Case loaded = import_library(cases[i].library);
        assert_near(loaded.material->base_color.w, cases[i].opacity, 0);
        assert_int_equal(loaded.material->alpha_mode,
                         cases[i].opacity < 1 ? ALPHA_BLEND : ALPHA_OPAQUE);
        case_free(&loaded);
    }
}

TEST(a_texture_name_may_hold_spaces_between_options)
{
    static const char *const libraries[] = {
        "newmtl M\nmap_Kd old wood #2.png",
        "newmtl M\nmap_Kd \"old wood #2.png\" # ours",
        "newmtl M\nMAP_KD -blendu off -mm 0 1 -t 1 old wood #2.png -imfchan r -s 1 ",
    };
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        Case loaded = import_library(libraries[i]);
        assert_int_equal(loaded.material->maps[MAP_BASE_COLOR].image, 1);
        assert_string_equal(loaded.imported.model.images[0].name, "old wood #2.png");
        case_free(&loaded);
    }
}

TEST(bump_is_taken_for_heights_unless_it_is_likely_a_normal_map)
{
    static const char *const cases[][2] = {
        {"newmtl M\nbump wood.png", "wood as normals"},
        {"newmtl M\nbump wood_normal.png", "wood_normal.png"},
        {"# Blender 4.2 MTL File\nnewmtl M\nmap_Bump wood.png", "wood.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Case loaded = import_library(cases[i][0]);
        assert_string_equal(
            loaded.imported.model.images[loaded.material->maps[MAP_NORMAL].image - 1].name,
            cases[i][1]);
        assert_int_equal(loaded.imported.warnings.count, 0);
        case_free(&loaded);
    }
}

TEST(blenders_own_meanings_are_undone)
{
    static const struct {
        const char *keys;
        float metallic, roughness;
    } cases[] = {{"illum 2", 0, 0.5F},
                 {"illum 3", 0.75F, 0.5F},
                 {"illum 6\nd 0.5", 0.75F, 0.5F},
                 {"illum 3\nPm 0.25", 0.25F, 0.5F},
                 {"illum 2\nmap_Ns wood.png", 0, 1},
                 {"illum 2\nmap_Ns wood.png\nmap_refl wood.png", 1, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer library = {0};
        buffer_format(&library, "# Blender MTL File\nnewmtl M\nNs 250\nKa 0.75 0.75 0.75\n%s",
                      cases[i].keys);
        Case loaded = import_library(buffer_string(&library));
        assert_near(loaded.material->metallic, cases[i].metallic, 0);
        assert_near(loaded.material->roughness, cases[i].roughness, 1e-6);
        assert_int_equal(loaded.imported.warnings.count, 0);
        case_free(&loaded);
        buffer_free(&library);
    }
}

TEST(black_beside_a_texture_lets_the_texture_show)
{
    Case loaded = import_library("newmtl M\nKd 0 0 0\nmap_Kd wood.png\nKe 0 0 0\nmap_Ke wood.png");
    assert_vec3_near(glms_vec3(loaded.material->base_color), VEC3(1, 1, 1), 0);
    assert_vec3_near(loaded.material->emissive, VEC3(1, 1, 1), 0);
    case_free(&loaded);
}

TEST(no_highlight_is_rough_and_an_index_of_one_is_none)
{
    static const char *const libraries[] = {"newmtl M\nNs 900\nNi 1\nKs 0 0 0",
                                            "newmtl M\nNs 900\nNi 1\nillum 1"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        Case loaded = import_library(libraries[i]);
        assert_near(loaded.material->roughness, 1, 0);
        assert_near(loaded.material->ior, material_defaults.ior, 0);
        case_free(&loaded);
    }
}

TEST(what_has_no_place_is_named)
{
    Case loaded = import_library("newmtl M\nKd spectral a.rfl\nmap_Ks wood.png\nmap_Pr wood.png\n"
                                 "map_Pm b.png\nmap_d c.png\nPs 1\nmap_ORM d.png\nmap_Ke gone.png");
    const Warnings *warnings = &loaded.imported.warnings;
    assert_warns(warnings, "a.mtl: line 2: Kd needs plain numbers");
    assert_warns(warnings, "map_Ks wood.png is left out");
    assert_warns(warnings, "texture b.png was not found");
    assert_warns(warnings, "texture c.png was not found");
    assert_warns(warnings, "sheen");
    assert_warns(warnings, "map_ORM");
    assert_warns(warnings, "a.mtl: texture gone.png was not found");
    assert_int_equal(loaded.material->maps[MAP_METALLIC_ROUGHNESS].image, 1);
    assert_vec3_near(loaded.material->emissive, VEC3(0, 0, 0),
                     0); /* or the whole model would glow */
    case_free(&loaded);
}

TEST(several_libraries_are_searched_in_order)
{
    FileList files = {0};
    add_text(&files, "a.obj",
             "mtllib one.mtl my two.MTL gone.mtl\nmtllib \"three.mtl\"\nv 0 0 0\n"
             "usemtl A\np 1\nusemtl B\np 1\nusemtl C\np 1");
    add_text(&files, "one.mtl", "newmtl A\nKd 0.25\nnewmtl Unused");
    add_text(&files, "my two.mtl", "newmtl A\nKd 0\nnewmtl B\nKd 0.5");
    add_text(&files, "three.mtl", "newmtl C\nKd 0.75");
    ImportedModel imported = import_listed(&files, "a.obj");
    assert_int_equal(imported.model.material_count, 3);
    for (int i = 0; i < 3; i++)
        assert_near(imported.model.materials[i].values.base_color.z, 0.25 * (i + 1), 0);
    assert_int_equal(imported.missing_count, 1);
    assert_string_equal(imported.missing_files[0], "gone.mtl");
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_library_renamed_with_its_model_is_found)
{
    FileList files = {0};
    add_text(&files, "chair.obj", "mtllib untitled.mtl\nv 0 0 0\nusemtl A\np 1");
    add_text(&files, "chair.mtl", "newmtl A\nKd 0.25");
    ImportedModel imported = import_listed(&files, "chair.obj");
    assert_near(material_named(&imported.model, "A")->base_color.x, 0.25, 0);
    imported_model_free(&imported);
    file_list_free(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phong_and_pbr_keys_are_read),
        cmocka_unit_test(a_material_is_found_whatever_its_spaces),
        cmocka_unit_test(opacity_forgives_exporters),
        cmocka_unit_test(a_texture_name_may_hold_spaces_between_options),
        cmocka_unit_test(bump_is_taken_for_heights_unless_it_is_likely_a_normal_map),
        cmocka_unit_test(blenders_own_meanings_are_undone),
        cmocka_unit_test(black_beside_a_texture_lets_the_texture_show),
        cmocka_unit_test(no_highlight_is_rough_and_an_index_of_one_is_none),
        cmocka_unit_test(what_has_no_place_is_named),
        cmocka_unit_test(several_libraries_are_searched_in_order),
        cmocka_unit_test(a_library_renamed_with_its_model_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
