/* A script's writes, which reach the disk all together or not at all. */
#include "native/fs/staging.h"
#include "support/scratch.h"
#include "support/test.h"

#include <unistd.h>

static Staging staging;
static Arena arena;
static Error error;

static int set_up(void **state)
{
    if (scratch_enter(state))
        return 1;
    scratch_put("a", "first");
    scratch_put("b", "second");
    return !staging_open(&staging, ".", &error);
}

static int tear_down(void **state)
{
    staging_close(&staging);
    arena_free(&arena);
    return scratch_leave(state);
}

/* The answer's bytes are not kept. */
static Answer ask(Request request)
{
    Answer answer = {0};
    Buffer content = {0};
    staging_answer(&staging, &request, &arena, &content, &answer);
    buffer_free(&content);
    return answer;
}

static Answer write_text(const char *name, const char *text, const char *expected)
{
    return ask((Request){REQUEST_WRITE, name, .expected = expected, .bytes = bytes_of(text)});
}

static void stage_changes(void)
{
    assert_int_equal(ask((Request){REQUEST_MOVE, "a", "b"}).outcome, OUTCOME_CONFLICT);
    assert_int_equal(ask((Request){REQUEST_MOVE, "a", "moved/a"}).outcome, OUTCOME_OK);
    assert_int_equal(ask((Request){REQUEST_READ, "a"}).outcome, OUTCOME_MISSING);
    assert_int_equal(write_text("b", "changed", EXPECT_ANY).outcome, OUTCOME_OK);
}

static void assert_disk_changed(bool has_changed, const char *b)
{
    assert_on_disk("a", has_changed ? NULL : "first");
    assert_on_disk("moved/a", has_changed ? "first" : NULL);
    assert_on_disk("b", b);
}

TEST(a_listing_is_an_addition_only_while_no_listed_file_has_changed)
{
    Answer first = ask((Request){REQUEST_LIST});
    write_text("passing", "", EXPECT_ABSENT);
    ask((Request){REQUEST_MOVE, "passing", "c"});
    Answer second = ask((Request){REQUEST_LIST, .offset = first.listing_number});
    assert_true(second.is_addition);
    assert_int_equal(second.entry_count, 1);
    assert_string_equal(second.entries->name, "c");
    assert_false(ask((Request){REQUEST_LIST, .offset = first.listing_number}).is_addition);

    const char *changed[] = {"a", "c"};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        uint64_t number = ask((Request){REQUEST_LIST}).listing_number;
        write_text(changed[i], "again", EXPECT_ANY);
        Answer whole = ask((Request){REQUEST_LIST, .offset = number});
        assert_false(whole.is_addition);
        assert_int_equal(whole.entry_count, 3);
    }
    Answer named = ask((Request){REQUEST_LIST, .bytes = {(const uint8_t *)"b\0passing", 10}});
    assert_int_equal(named.entry_count, 1);
    assert_int_equal(named.entries->size, strlen("second"));
}

TEST(many_new_materials_are_written_together_and_taken_back_on_a_conflict)
{
    for (int i = 0; i < 40; i++)
        write_text(arena_format(&arena, "%d.ffmaterial", i), "paint", EXPECT_ABSENT);
    scratch_put("30.ffmaterial", "theirs");
    assert_false(staging_commit(&staging, &error));
    assert_on_disk("0.ffmaterial", NULL);
    assert_on_disk("30.ffmaterial", "theirs");

    unlink("30.ffmaterial");
    assert_true(staging_commit(&staging, &error));
    for (int i = 0; i < 40; i++)
        assert_on_disk(arena_format(&arena, "%d.ffmaterial", i), "paint");
}

TEST(changes_wait_for_the_commit_and_can_be_taken_back)
{
    stage_changes();
    Answer listing = ask((Request){REQUEST_LIST});
    assert_int_equal(listing.entry_count, 2);
    assert_disk_changed(false, "second");

    Staging inverse;
    assert_true(staging_open_inverse(&staging, &inverse, &error));
    assert_true(staging_commit(&staging, &error));
    assert_disk_changed(true, "changed");
    assert_true(staging_commit(&inverse, &error));
    staging_close(&inverse);
    assert_disk_changed(false, "second");
}

TEST(a_change_from_outside_stops_the_whole_commit)
{
    stage_changes();
    scratch_put("b", "from outside");
    assert_int_equal(write_text("b", "changed again", EXPECT_ANY).outcome, OUTCOME_OK);
    assert_false(staging_commit(&staging, &error));
    assert_contains(error.message, "b: it was changed elsewhere");
    assert_disk_changed(false, "from outside");
}

TEST(a_file_that_changed_outside_is_not_moved_away)
{
    stage_changes();
    scratch_put("a", "from outside");
    assert_false(staging_commit(&staging, &error));
    assert_contains(error.message, "a: it was changed elsewhere");
    assert_on_disk("a", "from outside");
    assert_on_disk("moved/a", NULL);
}

TEST(a_staged_file_has_a_stamp_like_any_other)
{
    const char *stamp = write_text("c", "one", EXPECT_ABSENT).stamp;
    assert_int_equal(write_text("c", "two", stamp).outcome, OUTCOME_OK);
    assert_int_equal(write_text("c", "three", stamp).outcome, OUTCOME_CONFLICT);
    assert_int_equal(write_text("../c", "out", EXPECT_ANY).outcome, OUTCOME_FAILED);
    assert_true(staging_commit(&staging, &error));
    assert_on_disk("c", "two");
}

#define staging_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        staging_test(a_listing_is_an_addition_only_while_no_listed_file_has_changed),
        staging_test(many_new_materials_are_written_together_and_taken_back_on_a_conflict),
        staging_test(changes_wait_for_the_commit_and_can_be_taken_back),
        staging_test(a_change_from_outside_stops_the_whole_commit),
        staging_test(a_file_that_changed_outside_is_not_moved_away),
        staging_test(a_staged_file_has_a_stamp_like_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
