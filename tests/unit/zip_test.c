/* Archives from other tools, our own, and damaged ones. */
#include "support/models.h"

#include "formats/limits.h"
#include "formats/zip/zip.h"
#include "formats/zip/zip_format.h"
#include "native/codecs/codecs.h"

static Buffer zip_of(const char *name, const char *text)
{
    Buffer archive = {0};
    assert_true(zip_write(&(NamedFile){(char *)name, bytes_of(text)}, 1, &native_codecs, &archive,
                          &(Error){0}));
    return archive;
}

static void assert_refused(Buffer *archive, const char *cause)
{
    FileList files = {0};
    Error error;
    assert_false(zip_read(buffer_bytes(archive), &native_codecs, &files, &error));
    assert_contains(error.message, cause);
    assert_int_equal(files.count, 0);
    buffer_free(archive);
}

TEST(the_checksum_is_crc32)
{
    CrcTable table;
    crc_table_init(&table);
    assert_int_equal(crc_of(&table, bytes_of("123456789")), 0xCBF43926);
}

/* Python's zipfile wrote it as a stream, with Zip64 records and a comment. */
TEST(another_tools_archive_holds_a_model)
{
    Buffer archive = test_read_file(FEATURES "streamed.zip");
    FileList files = {0};
    assert_true(zip_read(buffer_bytes(&archive), &native_codecs, &files, &(Error){0}));
    assert_int_equal(files.count, 4);
    assert_string_equal(files.items[2].name, "pack/textures/rgba.png");
    assert_string_equal(files.items[3].name, "pack/caf\xC3\xA9.txt");
    ImportedModel imported = import_listed(&files, "pack/everything.obj");
    assert_int_equal(imported.model.image_count, 1);
    imported_model_free(&imported);
    file_list_free(&files);
    buffer_free(&archive);
}

TEST(what_is_written_is_read_back)
{
    Random random = {11};
    FileList files = {0};
    static const char *const names[] = {"empty", "a/noise.bin", "a/b/\xE2\x9D\xA4 text.txt"};
    for (int i = 0; i < 3; i++) {
        Buffer content = {0};
        while (content.size < 100000U * (size_t)i)
            buffer_append_byte(&content, (uint8_t)random_below(&random, i == 1 ? 256 : 4));
        file_list_take(&files, names[i], &content);
    }
    Buffer archive = {0};
    FileList again = {0};
    assert_true(zip_write(files.items, files.count, &native_codecs, &archive, &(Error){0}));
    assert_true(archive.size < 170000);
    assert_true(zip_read(buffer_bytes(&archive), &native_codecs, &again, &(Error){0}));
    assert_int_equal(again.count, 3);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(again.items[i].name, names[i]);
        assert_true(bytes_equal(again.items[i].bytes, files.items[i].bytes));
    }
    file_list_free(&files);
    file_list_free(&again);
    buffer_free(&archive);
}

TEST(no_name_leads_outside)
{
    Buffer archive = zip_of("a\\..\\..\\b", "x");
    assert_refused(&archive, "a/../../b would lie outside");

    archive = zip_of("/C:/./a//b", "x");
    FileList files = {0};
    assert_true(zip_read(buffer_bytes(&archive), &native_codecs, &files, &(Error){0}));
    assert_string_equal(files.items[0].name, "a/b");
    file_list_free(&files);
    buffer_free(&archive);
}

TEST(damage_is_refused)
{
    static const struct {
        size_t offset_in_entry;
        uint8_t byte;
        const char *cause;
    } cases[] = {{0, 0, "directory is damaged"},
                 {8, 1, "a needs a password"},
                 {10, 14, "method 14"},
                 {16, 0, "a is damaged inside"},
                 {23, 1, "with a, its entries hold more than it does"},
                 {24, 39, "a is damaged inside"},
                 {27, 0x7F, "its sizes cannot be right"},
                 {45, 0xFF, "a is damaged inside"},
                 {ZIP_ENTRY_SIZE + 1, 0, "cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer archive = zip_of("a", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");
        size_t entry = archive.size - ZIP_END_SIZE - ZIP_ENTRY_SIZE - 1;
        archive.data[entry + cases[i].offset_in_entry] = cases[i].byte;
        assert_refused(&archive, cases[i].cause);
    }
    assert_refused(&(Buffer){0}, "not a zip file");
}

TEST(a_bomb_is_refused_before_it_is_unpacked)
{
    enum { SIZE = 5 << 20 };
    Buffer archive = {0};
    Bytes filler = {memory_alloc(SIZE, 1), SIZE};
    buffer_append(&archive, filler.data, filler.size);
    Buffer small = zip_of("a", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");
    buffer_append(&archive, small.data, small.size);
    uint8_t *end = archive.data + archive.size - ZIP_END_SIZE;
    end[18] = SIZE >> 16; /* the directory's offset */
    memcpy(end - 1 - ZIP_ENTRY_SIZE + 20, (uint32_t[]){SIZE, UINT32_MAX - 1}, 8);
    assert_refused(&archive, "with a, the zip file unpacks to more than the limit of");
    memory_free((void *)filler.data);
    buffer_free(&small);
}

TEST(the_file_that_does_not_fit_is_named)
{
    /* The limits are checked before any byte is read. */
    Bytes half = {(const uint8_t *)"", LIMIT_FILE_SIZE / 2};
    NamedFile files[] = {{"first.glb", half}, {"second.glb", half}, {"third.glb"}};
    Error error;
    assert_false(zip_write(files, COUNT_OF(files), &native_codecs, &(Buffer){0}, &error));
    assert_contains(error.message, "second.glb does not fit");
}

/* One file, whose entry repeats its name in an extra field that was made for `name_then`. */
static Buffer zip_with_unicode_name(const char *name, const char *name_then, const char *unicode)
{
    CrcTable table;
    crc_table_init(&table);
    Buffer archive = zip_of(name, "x");
    uint8_t end[ZIP_END_SIZE];
    archive.size -= sizeof end;
    memcpy(end, archive.data + archive.size, sizeof end);

    uint8_t field_size = (uint8_t)(5 + strlen(unicode));
    archive.data[archive.size - strlen(name) - ZIP_ENTRY_SIZE + 30] = 4 + field_size;
    end[12] += 4 + field_size; /* the directory's size */
    buffer_append(&archive, (uint8_t[]){0x75, 0x70, field_size, 0, 1}, 5);
    buffer_append_u32_le(&archive, crc_of(&table, bytes_of(name_then)));
    buffer_append_string(&archive, unicode);
    buffer_append(&archive, end, sizeof end);
    return archive;
}

TEST(a_name_in_another_code_page_is_read_from_its_unicode_copy)
{
    const char *russian = "\xA4\xE3\xA1.png"; /* in code page 866 */
    const char *cases[][2] = {{russian, "\u0434\u0443\u0431.png"},
                              {"renamed since", "\u00F1\u03C0\u00ED.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer archive = zip_with_unicode_name(russian, cases[i][0], "\u0434\u0443\u0431.png");
        FileList files = {0};
        assert_true(zip_read(buffer_bytes(&archive), &native_codecs, &files, &(Error){0}));
        assert_string_equal(files.items[0].name, cases[i][1]);
        file_list_free(&files);
        buffer_free(&archive);
    }
    Buffer archive = zip_with_unicode_name("a", "a", "../a");
    assert_refused(&archive, "../a would lie outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_crc32),
        cmocka_unit_test(another_tools_archive_holds_a_model),
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(no_name_leads_outside),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(a_bomb_is_refused_before_it_is_unpacked),
        cmocka_unit_test(the_file_that_does_not_fit_is_named),
        cmocka_unit_test(a_name_in_another_code_page_is_read_from_its_unicode_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
