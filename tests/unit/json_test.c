/* Reading and writing JSON, and each of the parser's fast paths against the plain way. */
#include "support/test.h"

#include "base/byte_mask.h"
#include "base/json/json_writer.h"
#include "base/text/number.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_rewritten(const char *text, const char *expected)
{
    Arena arena = {0};
    Error error = {""};
    Buffer out = {0};
    json_write_value(&(JsonWriter){&out}, json_parse(bytes_of(text), &arena, &error));
    assert_string_equal(error.message, "");
    assert_string_equal(buffer_string(&out), expected);
    buffer_free(&out);
    arena_free(&arena);
}

TEST(json_survives_reading_and_writing)
{
    assert_rewritten("\xEF\xBB\xBF {\r\n\t\"a\" : [ 1.50, -2e3, true, null, {}, [] ] }",
                     "{\"a\":[1.5,-2000,true,null,{},[]]}");
    assert_rewritten("\"\\u00e9 \\ud83d\\ude00 \\\" \\\\ \\/ \\t \\n\"",
                     "\"é 😀 \\\" \\\\ / \\u0009 \\n\"");
    assert_rewritten("\"lone \\ud83d, nul \\u0000, latin \xE9\"", "\"lone �, nul �, latin é\"");
}

TEST(bad_json_is_refused_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"", "line 1, column 1: the JSON ends"},
        {"{\n\"a\":1,\n}", "line 3, column 1: invalid JSON: expected a key"},
        {"[1 2]", "column 4: invalid JSON: expected ',' or ']'"},
        {"[1,\n<<<<<<< HEAD\n2]", "line 2, column 1: a merge-conflict marker"},
        {"\"a\\qb\"", "an escape"},
        {"\"open", "a closing quote"},
        {"[NaN]", "expected a value"},
        {"1e999", "too large"},
        {"{} {}", "expected the end"},
    };
    Arena arena = {0};
    Error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(json_parse(bytes_of(cases[i][0]), &arena, &error));
        assert_contains(error.message, cases[i][1]);
    }
    uint8_t deep[JSON_MAX_DEPTH + 1];
    memset(deep, '[', sizeof deep);
    assert_null(json_parse((Bytes){deep, sizeof deep}, &arena, &error));
    assert_contains(error.message, "deeper than the limit");
    assert_null(arena.block);
}

TEST(a_byte_mask_marks_each_match)
{
    Random random = {1};
    for (int round = 0; round < 1000; round++) {
        uint8_t bytes[BYTE_MASK_WIDTH];
        uint32_t expected = 0;
        for (int i = 0; i < BYTE_MASK_WIDTH; i++) {
            bytes[i] = (uint8_t)('{' + 0x40 * random_below(&random, 3));
            expected |= (uint32_t)(bytes[i] == '{') << i;
        }
        assert_int_equal(byte_mask(bytes, '{'), expected);
    }
    assert_int_equal(byte_mask_first(0x28), 3);
    assert_int_equal(byte_mask_first(0), BYTE_MASK_WIDTH);
}

static void assert_parses_as_strtod(const char *text)
{
    double parsed;
    double expected = strtod(text, NULL);
    assert_int_equal(number_parse(bytes_of(text), &parsed), strlen(text));
    assert_memory_equal(&parsed, &expected, sizeof parsed);
}

TEST(long_numbers_round_as_the_c_library_has_them)
{
    Random random = {2};
    for (int i = 0; i < 50000; i++) {
        char text[64];
        unsigned long long digits = id_generate(&random) >> random_below(&random, 14);
        snprintf(text, sizeof text, i % 2 ? "%llue-%u" : "-0.00%llue%u", digits,
                 random_below(&random, 32));
        assert_parses_as_strtod(text);
    }
    /* Halfway between two doubles, and a hair to either side. */
    const char *texts[] = {"9007199254740993",    "9007199254740995",     "4503599627370496.5",
                           "4503599627370497.5",  "4503599627370496.501", "4503599627370497.499",
                           "-0.0000000000000000", "0.10000000149011612"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_parses_as_strtod(texts[i]);
}

/* Appends the items of the member "list", or the first fault. */
static void list_plainly(Bytes text, Buffer *out)
{
    Arena arena = {0};
    Error error;
    const Json *root = json_parse(text, &arena, &error);
    const Json *list = json_get(root, "list");
    for (size_t i = 0; i < json_length(list); i++)
        json_write_value(&(JsonWriter){out}, json_at(list, i));
    buffer_append_string(out, root ? "" : error.message);
    arena_free(&arena);
}

static void list_lazily(Bytes text, Buffer *out)
{
    Arena arena = {0};
    Error error;
    JsonLazyList list = {0};
    const Json *value = json_parse_lazily(text, "list", &list, &arena, &error);
    assert_int_equal(json_length(json_get(value, "list")), 0);
    for (size_t i = 0; value && i < list.starts.count; i++) {
        value = json_lazy_item(&list, i, &error);
        if (value)
            json_write_value(&(JsonWriter){out}, value);
    }
    out->size = value ? out->size : 0;
    buffer_append_string(out, value ? "" : error.message);
    json_lazy_list_free(&list);
    arena_free(&arena);
}

TEST(a_lazy_list_gives_the_same_items_and_faults)
{
    static const char original[] =
        "{\"list\":[{\"old\":1}],\"other\":{\"list\":[2]},\"list\": [{\"a long key with a } in\":"
        "\"\\\\\",\"b\":{\"c\":[1,{}],\"d\":\"\\\"{{ and more than sixteen bytes\"}} "
        ",\n7,[{}],{}]}";
    Random random = {3};
    for (int round = 0; round < 5000; round++) {
        uint8_t text[sizeof original - 1];
        memcpy(text, original, sizeof text);
        if (round) /* anywhere past the first "list", which is never looked into */
            text[19 + random_below(&random, sizeof text - 19)] =
                (uint8_t) "{}[]\"\\,: 1"[random_below(&random, 10)];
        Buffer plain = {0};
        Buffer lazy = {0};
        list_plainly((Bytes){text, sizeof text}, &plain);
        list_lazily((Bytes){text, sizeof text}, &lazy);
        assert_string_equal(buffer_string(&lazy), buffer_string(&plain));
        if (round == 0)
            assert_contains(buffer_string(&lazy), "sixteen bytes\"}}7[{}]{}");
        buffer_free(&plain);
        buffer_free(&lazy);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_survives_reading_and_writing),
        cmocka_unit_test(bad_json_is_refused_with_its_place_and_cause),
        cmocka_unit_test(a_byte_mask_marks_each_match),
        cmocka_unit_test(long_numbers_round_as_the_c_library_has_them),
        cmocka_unit_test(a_lazy_list_gives_the_same_items_and_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
