/* What the editor restores after restoring has stopped it. */
#include "support/fake_host.h"

/* A saved floor, and eight unsaved cubes. */
static void edit_room(FakeHost *host)
{
    fake_host_start(host, "a", "new");
    fake_host_run(host, "{'op':'add','shape':'plane'}");
    fake_host_run(host, "{'op':'save','file':'Room'}");
    for (int i = 0; i < 8; i++)
        fake_host_run(host, "{'op':'add','shape':'cube'}");
}

static size_t objects_after(FakeHost *host, int failed_starts)
{
    host->failed_starts = failed_starts;
    fake_host_start(host, "a", "file:Room.ffscene");
    return fake_host_object_count(host);
}

TEST(each_failure_leaves_out_more_and_a_draft_keeps_all)
{
    FakeHost host = {0};
    edit_room(&host);
    assert_int_equal(objects_after(&host, 0), 9);
    assert_int_equal(objects_after(&host, 1), 8);
    assert_int_equal(objects_after(&host, 0), 8);
    assert_int_equal(objects_after(&host, 2), 4);
    assert_int_equal(objects_after(&host, 3), 1);
    assert_int_equal(objects_after(&host, 4), 0);
    assert_noticed(&host, "Opening Room.ffscene stopped Firefly");

    fake_host_run(&host, "{'op':'open.draft','file':'.firefly/drafts/Room.ffjournal'}");
    assert_int_equal(fake_host_object_count(&host), 9);
    fake_host_free(&host);
}

TEST(a_journal_that_cannot_even_be_read_becomes_a_draft)
{
    FakeHost host = {0};
    edit_room(&host);
    const char *journal = fake_host_read(&host, JOURNAL_FOLDER "a.ffjournal");
    assert_int_equal(objects_after(&host, 6), 0);
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    assert_string_equal(fake_host_read(&host, DRAFT_FOLDER "Untitled.ffjournal"), journal);
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_leaves_out_more_and_a_draft_keeps_all),
        cmocka_unit_test(a_journal_that_cannot_even_be_read_becomes_a_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
