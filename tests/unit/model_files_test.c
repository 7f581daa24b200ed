/* Models on the real disk: what an import may reach, and what a failed export leaves. */
#include "native/model_files.h"
#include "native/staged_import.h"
#include "support/models.h"
#include "support/scratch.h"

#include <stdio.h>
#include <unistd.h>

static ImportedModel everything;

/* Before any test has left the project's folder. */
static int import_everything(void **state __attribute__((unused)))
{
    everything = import_fixture(FEATURES "everything.glb");
    return 0;
}

static int free_everything(void **state __attribute__((unused)))
{
    imported_model_free(&everything);
    return 0;
}

TEST(a_buffer_is_not_read_through_a_link_that_leads_out)
{
    scratch_put("linked/a.gltf",
                "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"a.bin\"}]}");
    scratch_put("private.bin", "data");
    assert_int_equal(symlink("../private.bin", "linked/a.bin"), 0);
    ImportedModel imported;
    Error error;
    assert_false(import_from_disk("linked/a.gltf", &imported, &error));
    assert_contains(error.message, "a.bin links to a file outside the model's folder");
}

TEST(a_workspace_is_searched_and_never_left)
{
    scratch_put("work/models/a.obj",
                "mtllib ../../outside.mtl far.mtl link.mtl\nv 0 0 0\nusemtl M\np 1");
    scratch_put("outside.mtl", "newmtl M\nKd 0");
    scratch_put("work/some/where/far.mtl", "newmtl M\nKd 0.5");
    assert_int_equal(symlink("../../outside.mtl", "work/models/link.mtl"), 0);

    ImportedModel imported;
    Error error;
    Staging staging;
    assert_true(staging_open(&staging, "work/", &error));
    assert_true(staged_import(&staging, "models/a.obj", (Bytes){0}, &imported, &error));
    assert_near(material_named(&imported.model, "M")->base_color.x, 0.5, 0);
    assert_int_equal(imported.file_count, 2);
    assert_warns(&imported.warnings, "../../outside.mtl was not found");
    assert_warns(&imported.warnings, "link.mtl lies outside the workspace");
    imported_model_free(&imported);

    assert_false(staged_import(&staging, "../outside.obj", (Bytes){0}, &imported, &error));
    assert_contains(error.message, "not a name inside the workspace");
    staging_close(&staging);
}

TEST(a_large_file_is_mapped_and_read_on_threads)
{
    enum { COUNT = 5000 };
    Buffer text = {0};
    for (int i = 0; i < COUNT; i++)
        buffer_format(&text, "v %d 0 0 #%1000s\np -1\n", i, "");
    scratch_put("large.obj", buffer_string(&text));
    ImportedModel imported = import_fixture("large.obj");
    for (int i = 0; i < COUNT; i++)
        assert_near(imported.model.geometries[0].positions[i].x, i, 0);
    imported_model_free(&imported);
    buffer_free(&text);
}

TEST(a_failed_export_leaves_the_folder_as_it_was)
{
    scratch_put("out/a.gltf", "the old one");
    scratch_put("out/a.bin/in the way", "");
    Warnings warnings = {0};
    Error error;
    assert_false(
        export_to_disk(&everything.model, "out/a.gltf", &(ExportOptions){0}, &warnings, &error));
    assert_contains(error.message, "a.bin: Is a directory");
    assert_on_disk("out/a.gltf", "the old one");
    assert_true(!remove("out/a.bin/in the way") && !remove("out/a.bin") && !remove("out/a.gltf"));
    assert_int_equal(rmdir("out"), 0); /* so nothing else was there */

    assert_false(
        export_to_disk(&everything.model, "out/a.gltf", &(ExportOptions){0}, &warnings, &error));
    assert_contains(error.message, "out/a.gltf: No such file or directory");
}

TEST(an_export_with_a_space_in_its_name_finds_its_side_files_again)
{
    assert_true(export_to_disk(&everything.model, "b c.gltf", &(ExportOptions){0}, &(Warnings){0},
                               &(Error){0}));
    ImportedModel imported = import_fixture("b c.gltf");
    assert_int_equal(imported.file_count, 5);
    imported_model_free(&imported);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_buffer_is_not_read_through_a_link_that_leads_out),
        scratch_test(a_workspace_is_searched_and_never_left),
        scratch_test(a_large_file_is_mapped_and_read_on_threads),
        scratch_test(a_failed_export_leaves_the_folder_as_it_was),
        scratch_test(an_export_with_a_space_in_its_name_finds_its_side_files_again),
    };
    return cmocka_run_group_tests(tests, import_everything, free_everything);
}
