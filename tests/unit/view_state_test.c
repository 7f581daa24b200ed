/* The view, hiding and locks come back after a reload, and stay out of the scene's file. */
#include "support/unsaved_work.h"

static const char *result_of(FakeHost *host, const char *command)
{
    return json_text(&host->arena, fake_host_run(host, "%s", command));
}

/* The view, and each row's eye and padlock. */
static const char *state_of(FakeHost *host)
{
    fake_host_run(host, "{'op':'select','target':[]}");
    return arena_format(&host->arena, "%s %s", result_of(host, "{'op':'view.get'}"),
                        result_of(host, "{'op':'tree.rows','count':20}"));
}

/* Returns the state that it leaves. */
static const char *arrange(FakeHost *host)
{
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Locked'}");
    fake_host_run(host, "{'op':'lock'}");
    fake_host_run(host, "{'op':'add','shape':'cube','name':'Hidden'}");
    fake_host_run(host, "{'op':'hide'}");
    fake_host_run(host, "{'op':'view.orbit','yaw':33,'pitch':7}");
    return state_of(host);
}

static size_t view_file_count(const FakeHost *host)
{
    size_t count = 0;
    for (size_t i = 0; i < host->files.count; i++)
        count += bytes_starts_with(bytes_of(host->files.items[i].name), ".firefly/views/");
    return count;
}

TEST(locks_hiding_and_a_camera_come_back_after_a_save_and_a_reload)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    arrange(&host);
    fake_host_run(&host, "{'op':'camera.create','name':'Eye','look':true}");
    fake_host_run(&host, "{'op':'view.zoom','factor':2}");
    fake_host_run(&host, "{'op':'save'}");
    const char *left = state_of(&host);

    fake_host_start(&host, "a", SCENE);
    assert_string_equal(state_of(&host), left);
    assert_contains(fake_host_status(&host, "editor"), "'camera':'Eye'");
    fake_host_run(&host, "{'op':'select.all'}");
    fake_host_run(&host, "{'op':'delete'}");
    assert_string_equal(fake_host_names(&host), "Locked,Hidden");
    fake_host_free(&host);
}

TEST(they_come_back_unsaved_and_in_a_scene_that_has_no_file)
{
    static const char *const starts[] = {"new", "", SCENE};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        FakeHost host = {0};
        if (strcmp(starts[i], SCENE) == 0)
            start_with_saved_cube(&host);
        else
            fake_host_start(&host, "a", starts[i]);
        const char *left = arrange(&host);
        fake_host_start(&host, "a", starts[i]);
        assert_string_equal(state_of(&host), left);
        fake_host_free(&host);
    }
}

TEST(they_are_no_edit_and_leave_no_trace_in_the_file)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    const char *text = fake_host_read(&host, SCENE);
    fake_host_run(&host, "{'op':'lock','target':'Saved'}");
    fake_host_run(&host, "{'op':'hide','target':'Saved'}");
    fake_host_run(&host, "{'op':'view.orbit','yaw':33}");
    assert_false(open_scene_is_unsaved(&host.app->open));
    fake_host_run(&host, "{'op':'save'}");
    assert_string_equal(fake_host_read(&host, SCENE), text);
    fake_host_free(&host);
}

TEST(each_scene_has_its_own_and_they_follow_a_new_name)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    const char *empty = state_of(&host);
    const char *left = arrange(&host);
    fake_host_run(&host, "{'op':'save','file':'First'}");
    fake_host_run(&host, "{'op':'save','file':'Copy'}");
    fake_host_run(&host, "{'op':'asset.rename','file':'Copy.ffscene','name':'Open'}");
    fake_host_run(&host, "{'op':'asset.rename','file':'First.ffscene','name':'Closed'}");
    fake_host_run(&host, "{'op':'new'}");
    assert_string_equal(state_of(&host), empty);

    fake_host_run(&host, "{'op':'open','file':'Open.ffscene'}");
    assert_string_equal(state_of(&host), left);
    fake_host_run(&host, "{'op':'unlock_all'}");
    fake_host_run(&host, "{'op':'view.orbit','yaw':90}");
    fake_host_start(&host, "b", "Closed.ffscene");
    assert_string_equal(state_of(&host), left);
    fake_host_free(&host);
}

TEST(a_draft_keeps_them)
{
    FakeHost host = {0};
    fake_host_start(&host, "a", "new");
    const char *left = arrange(&host);
    fake_host_run(&host, "{'op':'new'}");
    fake_host_start(&host, "b", "new");
    fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
    assert_string_equal(state_of(&host), left);
    fake_host_free(&host);
}

TEST(an_isolation_can_be_ended_after_a_reload)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone'}");
    const char *whole = arrange(&host);
    fake_host_run(&host, "{'op':'isolate','target':'Cone'}");
    fake_host_start(&host, "a", SCENE);
    assert_contains(fake_host_status(&host, "editor"), "'isolating':true");
    fake_host_run(&host, "{'op':'isolate'}");
    assert_string_equal(state_of(&host), whole);
    fake_host_free(&host);
}

TEST(the_example_has_a_locked_room_until_the_user_unlocks_it)
{
    FakeHost host = {0};
    for (int start = 0; start < 2; start++) {
        fake_host_start(&host, "a", "");
        assert_host_refuses(&host, "is locked", "{'op':'delete','target':'Floor','spare':true}");
    }
    fake_host_run(&host, "{'op':'unlock_all'}");
    fake_host_start(&host, "a", "");
    fake_host_run(&host, "{'op':'delete','target':'Floor','spare':true}");
    fake_host_free(&host);
}

TEST(a_drag_of_the_view_is_written_once_when_it_ends)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'input.pointer','event':'down','x':9,'y':9,'button':2}");
    fake_host_run(&host, "{'op':'input.pointer','event':'move','x':90,'y':9}");
    assert_int_equal(view_file_count(&host), 0);
    fake_host_run(&host, "{'op':'input.pointer','event':'up','x':90,'y':9}");
    assert_int_equal(view_file_count(&host), 1);
    fake_host_free(&host);
}

TEST(damaged_files_cost_only_themselves)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    arrange(&host);
    for (size_t i = 0; i < host.files.count; i++)
        if (bytes_starts_with(bytes_of(host.files.items[i].name), ".firefly/views/"))
            host.files.items[i].bytes.size /= 2;
    fake_host_start(&host, "a", SCENE);
    assert_string_equal(fake_host_names(&host), "Saved,Locked,Hidden");
    assert_noticed(&host, "What was hidden and locked in Untitled could not be read");
    fake_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locks_hiding_and_a_camera_come_back_after_a_save_and_a_reload),
        cmocka_unit_test(they_come_back_unsaved_and_in_a_scene_that_has_no_file),
        cmocka_unit_test(they_are_no_edit_and_leave_no_trace_in_the_file),
        cmocka_unit_test(each_scene_has_its_own_and_they_follow_a_new_name),
        cmocka_unit_test(a_draft_keeps_them),
        cmocka_unit_test(an_isolation_can_be_ended_after_a_reload),
        cmocka_unit_test(the_example_has_a_locked_room_until_the_user_unlocks_it),
        cmocka_unit_test(a_drag_of_the_view_is_written_once_when_it_ends),
        cmocka_unit_test(damaged_files_cost_only_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
