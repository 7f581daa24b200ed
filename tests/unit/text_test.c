#include "base/text/search.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "support/test.h"

TEST(names_sort_by_letters_of_any_case_and_by_whole_numbers)
{
    static const char *const sorted[] = {"",
                                         "2",
                                         "10",
                                         "a",
                                         "a 3",
                                         "A2",
                                         "a2b",
                                         "a007",
                                         "a10",
                                         "a19",
                                         "a20",
                                         "a99999999999999999999998",
                                         "a99999999999999999999999",
                                         "a_",
                                         "ab",
                                         "B",
                                         "Über"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t k = 0; k < COUNT_OF(sorted); k++) {
            int order = text_compare_naturally(bytes_of(sorted[i]), bytes_of(sorted[k]));
            assert_int_equal((order > 0) - (order < 0), (i > k) - (i < k));
        }
    }
    assert_int_equal(text_compare_naturally(bytes_of("OAK 01"), bytes_of("oak 1")), 0);
}

TEST(letter_case_counts_in_no_alphabet)
{
    static const char *const pairs[][2] = {{"ÄPFEL ØL", "äpfel øl"},
                                           {"ŁÓDŹ ŘEŠ ĲŸȚ", "łódź řeš ĳÿț"},
                                           {"ΤΟΊΧΟΣ", "τοίχος"},
                                           {"СТІЛ ЁЖ Ґ", "стіл ёж ґ"},
                                           {"GỖ SƯA", "gỗ sưa"},
                                           {"ՍԵՂԱՆ", "սեղան"},
                                           {"ᲛᲐᲒᲘᲓᲐ", "მაგიდა"},
                                           {"ӘҢ Ǎ Ｘ", "әң ǎ ｘ"},
                                           {"Ⱥ𐐀", "ⱥ𐐨"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(text_equal_ignoring_case(bytes_of(pairs[i][0]), bytes_of(pairs[i][1])));
        assert_int_equal(text_compare_naturally(bytes_of(pairs[i][0]), bytes_of(pairs[i][1])), 0);
    }
    assert_true(text_contains_ignoring_case(bytes_of("Большой Стол"), bytes_of("стол")));
    assert_false(text_equal_ignoring_case(bytes_of("×"), bytes_of("÷")));
    assert_false(text_equal_ignoring_case(bytes_of("ā"), bytes_of("Ă")));
    assert_false(text_contains_ignoring_case(bytes_of("Ä"), bytes_of("ã")));
}

static bool finds(const char *typed, const char *name)
{
    Search search = search_create(bytes_of(typed));
    bool is_found = search_finds(&search, bytes_of(name));
    search_free(&search);
    return is_found;
}

TEST(a_search_passes_over_case_and_accents_however_they_are_encoded)
{
    static const char *const alike[][2] = {
        {"CAFÉ", "cafe"},     {"café", "cafe\u0301"}, {"Gỗ Sưa", "go sua"},        {"Ёлка", "елка"},
        {"τοίχος", "ΤΟΙΧΟΣ"}, {"ドア", "ト\u3099ア"}, {"문", "\u1106\u116E\u11AB"}};
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        assert_true(finds(alike[i][0], alike[i][1]));
        assert_true(finds(alike[i][1], alike[i][0]));
    }
    assert_true(finds("e t", "Cafe\u0301 table"));
    assert_true(finds("무", "문")); /* half typed */
    assert_true(finds("", ""));
    assert_false(finds("a", "\u0161\u0561")); /* which share its place in the cache */
    assert_false(finds("cafes", "Café"));
    assert_false(finds("トア", "ドア"));
    assert_false(finds("a", ""));
}

TEST(old_encodings_become_utf8_whatever_is_wrong_with_them)
{
    Buffer text = {0};
    utf8_append_repaired(&text, bytes_of("St\xFChl \x80\x81 ü\xC3"));
    assert_string_equal(buffer_string(&text), "Stühl €\xC2\x81 üÃ");

    /* A surrogate pair, half of one, a letter and half a unit. */
    static const uint8_t little[] = {0xFF, 0xFE, 0x3D, 0xD8, 0x00, 0xDE, 0x3D, 0xD8, 'a', 0, 'b'};
    static const uint8_t big[] = {0xFE, 0xFF, 0x04, 0x14, 0xD8, 0x3D};
    assert_true(
        bytes_is(utf8_from_file((Bytes){little, sizeof little}, &text), "\U0001F600\uFFFDa"));
    assert_true(bytes_is(utf8_from_file((Bytes){big, sizeof big}, &text), "Д\uFFFD"));
    assert_int_equal(utf8_from_file((Bytes){big, 2}, &text).size, 0);
    buffer_free(&text);
}

TEST(a_cut_never_splits_a_character)
{
    static const char *const starts[] = {"", "a", "a", "aü", "aü", "aü", "aü€", "aü€"};
    for (size_t size = 0; size < COUNT_OF(starts); size++)
        assert_true(bytes_is(utf8_cut(bytes_of("aü€"), size), starts[size]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_sort_by_letters_of_any_case_and_by_whole_numbers),
        cmocka_unit_test(letter_case_counts_in_no_alphabet),
        cmocka_unit_test(a_search_passes_over_case_and_accents_however_they_are_encoded),
        cmocka_unit_test(old_encodings_become_utf8_whatever_is_wrong_with_them),
        cmocka_unit_test(a_cut_never_splits_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
