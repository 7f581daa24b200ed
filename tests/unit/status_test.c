/* What the page learns after each command, and so what it shows and reads again. */
#include "support/unsaved_work.h"

TEST(the_status_follows_edits_saves_and_undo)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "");
    assert_string_equal(fake_host_status(&host, "resume"), "''");
    fake_host_run(&host, "{'op':'new'}");
    assert_string_equal(fake_host_status(&host, "resume"), "'new'");
    assert_string_equal(fake_host_status(&host, "scene"),
                        "{'name':'Untitled','file':null,'unsaved':false}");
    assert_string_equal(fake_host_status(&host, "undo"), "null");

    fake_host_run(&host, "{'op':'add','shape':'cube'}");
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    fake_host_run(&host, "{'op':'save','file':'rooms/Hall'}");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(fake_host_status(&host, "resume"), "'file:rooms/Hall.ffscene'");
    assert_string_equal(fake_host_status(&host, "scene"),
                        "{'name':'Hall','file':'rooms/Hall.ffscene','unsaved':true}");
    assert_string_equal(fake_host_status(&host, "undo"), "'Add Cube'");
    assert_string_equal(fake_host_status(&host, "redo"), "'Add Cone'");

    fake_host_run(&host, "{'op':'redo'}");
    assert_contains(fake_host_status(&host, "scene"), "'unsaved':false");
    assert_string_equal(fake_host_status(&host, "redo"), "null");
    fake_host_free(&host);
}

TEST(the_status_names_the_open_prefab_and_the_running_task)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    const char *box = fake_host_run(&host, "{'op':'prefab.create','name':'Box'}")->string;
    assert_string_equal(fake_host_status(&host, "stage"), "null");
    fake_host_run(&host, "{'op':'prefab.edit','prefab':'Box'}");
    assert_string_equal(fake_host_status(&host, "stage"),
                        arena_format(&host.arena, "{'id':'%s','name':'Box'}", box));

    fake_host_arm(&host, FAULT_DELAY, 0);
    assert_null(fake_host_try(&host, "{'op':'save'}"));
    assert_string_equal(fake_host_status(&host, "task"), "'Saving'");
    fake_host_resume(&host);
    assert_string_equal(fake_host_status(&host, "task"), "null");
    fake_host_free(&host);
}

/* The keys of the revisions that `command` raises, each with a space after it. */
static const char *raised_by(FakeHost *host, const char *command)
{
    const Json *before = json_get(fake_host_run(host, "{'op':'status'}"), "revisions");
    fake_host_run(host, "%s", command);
    const Json *after = json_get(fake_host_run(host, "{'op':'status'}"), "revisions");
    const char *keys = "";
    for (size_t i = 0; i < after->count; i++)
        if (after->items[i].number != before->items[i].number)
            keys = arena_format(&host->arena, "%s%s ", keys, after->items[i].key);
    return keys;
}

TEST(a_command_raises_only_the_revisions_of_what_it_changes)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    assert_string_equal(raised_by(&host, "{'op':'list'}"), "");
    assert_string_equal(raised_by(&host, "{'op':'select','target':[]}"), "any selection ");
    assert_string_equal(raised_by(&host, "{'op':'set','field':'environment.exposure','value':1}"),
                        "any references history ");
    assert_contains(raised_by(&host, "{'op':'set','target':'Saved','field':'name','value':'Box'}"),
                    "tree ");
    assert_contains(raised_by(&host, "{'op':'material.create'}"), "materials ");
    assert_contains(raised_by(&host, "{'op':'save'}"), "assets ");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_status_follows_edits_saves_and_undo),
        cmocka_unit_test(the_status_names_the_open_prefab_and_the_running_task),
        cmocka_unit_test(a_command_raises_only_the_revisions_of_what_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
