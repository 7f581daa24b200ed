/* Which files are the workspace's, and what new ones are called. */
#include "support/unsaved_work.h"

TEST(names_become_safe_and_distinct_file_names)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    static const char *const names[][2] = {{"../up", "_._up"},
                                           {"Oak", "Oak"},
                                           {"OAK", "OAK 2"},
                                           {"con", "con_"},
                                           {"a:b?", "a_b_"},
                                           {"LPT1", "LPT1_"},
                                           {"end.", "end_"},
                                           {"nul.v2", "nul_.v2"},
                                           {"Äpfel", "Äpfel"},
                                           {"äpfel", "äpfel 2"},
                                           {"A\u0308pfel", "A\u0308pfel 3"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        fake_host_run(&host, "{'op':'material.create','name':'%s'}", names[i][0]);
    fake_host_run(&host, "{'op':'save'}");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_non_null(fake_host_read(
            &host, arena_format(&host.arena, "materials/%s.ffmaterial", names[i][1])));
    assert_null(fake_host_try(&host, "{'op':'save','file':'../out'}"));
    fake_host_free(&host);
}

TEST(a_long_name_is_cut_between_characters)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    const char *name = arena_format(&host.arena, "%0119dé and more", 0);
    fake_host_run(&host, "{'op':'material.create','name':'%s'}", name);
    fake_host_run(&host, "{'op':'save'}");
    assert_non_null(
        fake_host_read(&host, arena_format(&host.arena, "materials/%0119d.ffmaterial", 0)));
    fake_host_free(&host);
}

TEST(a_hidden_file_comes_in_under_a_name_that_a_scan_finds)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    fake_files_put(&host.dropped, ".dot.obj", "v 0 0 0\np 1\n");
    fake_host_run(&host, "{'op':'import.dropped','source':1,'files':['.dot.obj']}");
    assert_non_null(fake_host_read(&host, "models/_dot/_dot.obj"));
    fake_host_free(&host);
}

TEST(a_workspace_inside_another_keeps_its_files_to_itself)
{
    FakeHost host = {0};
    fake_files_put(&host.files, "inner/" WORKSPACE_MARKER, "");
    fake_files_put(&host.files, "inner/deep/theirs.obj", "");
    fake_files_put(&host.files, "innermost/ours.obj", "");
    fake_host_start(&host, "a", "new");
    assert_string_equal(
        json_join(&host.arena, fake_host_run(&host, "{'op':'assets'}"), "name", ","), "ours");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_become_safe_and_distinct_file_names),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(a_hidden_file_comes_in_under_a_name_that_a_scan_finds),
        cmocka_unit_test(a_workspace_inside_another_keeps_its_files_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
