/* Arenas, maps, ids, pools, numbers and text. */
#include "base/error.h"
#include "base/id_map.h"
#include "base/pool.h"
#include "base/text/number.h"
#include "base/text/utf8.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

TEST(an_arena_rewinds_across_blocks)
{
    Arena arena = {0};
    const char *kept = arena_format(&arena, "%s %d", "kept", 7);
    ArenaMark mark = arena_mark(&arena);
    void *first = arena_alloc(&arena, 1, 8);
    for (size_t size = 1; size < 1 << 22; size *= 3)
        assert_int_equal(((uint8_t *)arena_alloc(&arena, size, 1))[size - 1], 0);
    arena_rewind(&arena, mark);
    assert_ptr_equal(arena_alloc(&arena, 1, 8), first);
    assert_string_equal(kept, "kept 7");
    arena_free(&arena);
}

typedef struct {
    Id key;
    size_t place;
} Keyed;

TEST(sorting_orders_keys_and_keeps_ties_in_place)
{
    Random random = {3};
    for (size_t count = 0; count < 70; count++) {
        ARRAY(Keyed) items = {0};
        for (size_t i = 0; i < count; i++)
            array_push(&items, (Keyed){random_below(&random, 20), i});
        array_sort(&items, id_compare);
        for (size_t i = 1; i < count; i++) {
            Keyed a = items.items[i - 1];
            Keyed b = items.items[i];
            assert_true(a.key < b.key || (a.key == b.key && a.place < b.place));
        }
        array_free(&items);
    }
}

TEST(a_map_agrees_with_an_array)
{
    uint32_t expected[300] = {0};
    IdMap map = {0};
    Random random = {1};
    for (uint32_t step = 1; step < 20000; step++) {
        uint32_t key = random_below(&random, COUNT_OF(expected));
        assert_int_equal(id_map_get(&map, key), expected[key]);
        expected[key] = random_below(&random, 2) ? step : 0;
        if (expected[key])
            id_map_put(&map, key, step);
        else
            id_map_remove(&map, key);
    }
    id_map_free(&map);
}

TEST(ids_parse_back_and_derived_ones_never_change)
{
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        Id owner = id_generate(&random);
        Id parsed;
        assert_true(id_parse(bytes_of(id_format(owner).text), &parsed));
        assert_int_equal(parsed, owner);
    }
    /* SplitMix64's first output for the seed 0, as its reference implementation gives it. */
    assert_string_equal(id_format(id_derive(1, 0)).text, "e220a8397b1dcdaf");
    assert_false(id_parse(bytes_of("00000000000000g0"), &(Id){0}));
    assert_false(id_parse(bytes_of("1234"), &(Id){0}));
}

TEST(a_pool_gives_equal_values_one_handle)
{
    Pool pool = {0};
    Pooled oak = pool_add_string(&pool, "Oak");
    assert_int_not_equal(pool_add_string(&pool, "Ash").index, oak.index);
    assert_int_equal(pool_add_string(&pool, "Oak").index, oak.index);
    assert_int_equal(pool_add_string(&pool, "").index, 0);
    assert_string_equal(pool_string(&pool, oak), "Oak");
    assert_false(pool_find(&pool, bytes_of("Elm"), &oak));
    pool_free(&pool);
}

static void assert_float_text(float value, const char *expected)
{
    Buffer text = {0};
    number_append_float(&text, value);
    assert_string_equal(buffer_string(&text), expected);
    buffer_free(&text);
}

TEST(floats_are_written_shortest_and_read_back_exactly)
{
    assert_float_text(0.1F, "0.1");
    assert_float_text(-0.0F, "0");
    assert_float_text(-1200, "-1200");
    assert_float_text(1.0F / 3, "0.33333334");
    assert_float_text(1e-20F, "1e-20");

    Random random = {3};
    Buffer text = {0};
    for (int i = 0; i < 20000; i++) {
        uint32_t bits = (uint32_t)id_generate(&random);
        float value = random_between(&random, -50, 50);
        if (i % 4 == 0 && (bits >> 23 & 0xFF) != 0xFF)
            memcpy(&value, &bits, sizeof value);
        double parsed;
        text.size = 0;
        number_append_float(&text, value);
        assert_int_equal(number_parse(buffer_bytes(&text), &parsed), text.size);
        assert_true((float)parsed == value);
    }
    buffer_free(&text);
}

TEST(numbers_parse_as_the_c_library_has_them)
{
    Random random = {4};
    for (int i = 0; i < 20000; i++) {
        char text[64];
        double parsed;
        double value =
            (double)(int64_t)id_generate(&random) * pow(10, (int)random_below(&random, 60) - 45);
        int size = snprintf(text, sizeof text, "%.*g", 1 + (int)random_below(&random, 24), value);
        assert_int_equal(number_parse(bytes_of(text), &parsed), size);
        assert_true(parsed == strtod(text, NULL));
    }
    assert_int_equal(number_parse(bytes_of("1e"), &(double){0}), 1);
    assert_int_equal(number_parse(bytes_of("-.e5"), &(double){0}), 0);
}

TEST(text_files_become_utf8)
{
    Buffer storage = {0};
    assert_true(bytes_is(
        utf8_from_file((Bytes){(const uint8_t *)"\xFF\xFE\xE9\0\x3D\xD8\0\xDE", 8}, &storage),
        "é😀"));
    assert_true(
        bytes_is(utf8_from_file((Bytes){(const uint8_t *)"\xFE\xFF\0a", 4}, &storage), "a"));
    assert_false(utf8_is_valid(bytes_of("\xC0\xAF")));
    assert_false(utf8_is_valid(bytes_of("\xED\xA0\x80")));
    buffer_free(&storage);

    Error error;
    error_write(&error, "%s", "bell\a \xFF é");
    assert_string_equal(error.message, "bell? ? é");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_rewinds_across_blocks),
        cmocka_unit_test(sorting_orders_keys_and_keeps_ties_in_place),
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(ids_parse_back_and_derived_ones_never_change),
        cmocka_unit_test(a_pool_gives_equal_values_one_handle),
        cmocka_unit_test(floats_are_written_shortest_and_read_back_exactly),
        cmocka_unit_test(numbers_parse_as_the_c_library_has_them),
        cmocka_unit_test(text_files_become_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
