/* While slow work waits for the host, the editor goes on, and Cancel ends the wait. */
#include "support/unsaved_work.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
#define IMPORT "{'op':'import.dropped','source':1,'files':['tile.obj']}"

static void begin_stalled_import(FakeHost *host, RequestKind stalled)
{
    start_with_saved_cube(host);
    fake_files_put(&host->dropped, "tile.obj", TRIANGLE);
    host->stalled_kinds = 1U << stalled;
    assert_null(fake_host_try(host, IMPORT));
    assert_int_equal(host->delayed.count, 1);
}

static bool has_file_like(const FakeHost *host, const char *part)
{
    for (size_t i = 0; i < host->files.count; i++)
        if (strstr(host->files.items[i].name, part))
            return true;
    return false;
}

/* What a parser and a copy of a large file are to the engine. */
static const RequestKind slow_steps[] = {REQUEST_IMPORT, REQUEST_COPY};

TEST(edits_saves_and_deletes_overtake_an_import)
{
    for (size_t i = 0; i < COUNT_OF(slow_steps); i++) {
        FakeHost host = {0};
        begin_stalled_import(&host, slow_steps[i]);
        const char *paint = fake_host_run(&host, "{'op':'material.create','name':'Paint'}")->string;
        fake_host_run(&host, "{'op':'add','shape':'cone','name':'Meanwhile'}");
        fake_host_run(&host, "{'op':'save'}");
        assert_contains(fake_host_read(&host, SCENE), "Meanwhile");
        fake_host_run(&host, "{'op':'asset.delete','asset':'%s'}", paint);

        fake_host_resume(&host);
        assert_contains(fake_host_names(&host), "Saved,Meanwhile,tile");
        fake_host_free(&host);
    }
}

TEST(a_cancelled_import_leaves_nothing)
{
    for (size_t i = 0; i < COUNT_OF(slow_steps); i++) {
        FakeHost host = {0};
        begin_stalled_import(&host, slow_steps[i]);
        assert_string_equal(fake_host_status(&host, "can_cancel"), "true");
        fake_host_try(&host, "{'op':'work.cancel'}");
        fake_host_resume(&host); /* the answer comes too late */
        assert_contains(host.error.message, "tile.obj: cancelled");
        assert_string_equal(fake_host_names(&host), "Saved");
        assert_false(has_file_like(&host, "tile"));
        assert_host_gives(&host, "false", "{'op':'work.cancel'}");

        fake_host_run(&host, IMPORT);
        assert_contains(fake_host_names(&host), "Saved,tile");
        fake_host_free(&host);
    }
}

TEST(cancel_ends_an_import_whose_parser_never_answers)
{
    FakeHost host = {0};
    begin_stalled_import(&host, REQUEST_IMPORT);
    fake_host_try(&host, "{'op':'work.cancel'}");
    assert_true(request_is_cancelled(host.delayed.items[0]));
    assert_string_equal(fake_host_status(&host, "task"), "null");
    fake_host_resume(&host);
    fake_host_free(&host);
}

TEST(a_save_is_never_cancelled)
{
    FakeHost host = {0};
    start_with_saved_cube(&host);
    fake_host_run(&host, "{'op':'add','shape':'cone','name':'Kept'}");
    fake_host_arm(&host, FAULT_DELAY, 0);
    assert_null(fake_host_try(&host, "{'op':'save'}"));
    assert_host_gives(&host, "false", "{'op':'work.cancel'}");
    fake_host_resume(&host);
    assert_contains(fake_host_read(&host, SCENE), "Kept");
    fake_host_free(&host);
}

TEST(an_opening_whose_model_never_loads_can_be_cancelled_and_loses_nothing)
{
    FakeHost host = {0};
    begin_stalled_import(&host, REQUEST_IMPORT);
    fake_host_resume(&host);
    fake_host_run(&host, "{'op':'save'}");
    const char *names = fake_host_names(&host);
    fake_host_run(&host, "{'op':'new'}");

    host.stalled_kinds = 1U << REQUEST_IMPORT;
    assert_null(fake_host_try(&host, "{'op':'open','file':'" SCENE "'}"));
    fake_host_try(&host, "{'op':'work.cancel'}");
    assert_string_equal(fake_host_status(&host, "opening"), "false");
    fake_host_run(&host, "{'op':'set','target':'Saved','field':'name','value':'Renamed'}");
    fake_host_run(&host, "{'op':'save'}");

    fake_host_resume(&host);
    fake_host_start(&host, "b", SCENE);
    assert_string_equal(fake_host_names(&host) + strlen("Renamed"), names + strlen("Saved"));
    fake_host_free(&host);
}

static int32_t pick_first(void *scene, int x, int y)
{
    (void)x, (void)y;
    return ((const Scene *)scene)->frame.renderables.items[0].id;
}

static void pointer(FakeHost *host, const char *event, int x)
{
    fake_host_run(host, "{'op':'input.pointer','event':'%s','x':%d,'y':300}", event, x);
    app_update(host->app, 0);
}

static void start_dragging_the_cube(FakeHost *host)
{
    editor_resize(host->app->editor, 800, 600, 1);
    editor_set_picker(host->app->editor, (Picker){pick_first, .context = &host->app->scene});
    app_update(host->app, 0);
    pointer(host, "down", 400);
    pointer(host, "move", 450);
    pointer(host, "move", 500);
}

static const char *cube_position(FakeHost *host)
{
    return json_text(
        &host->arena,
        fake_host_run(host, "{'op':'get','target':'Saved','field':'transform.position'}"));
}

TEST(a_drag_counts_when_an_import_finishes_during_it)
{
    FakeHost host = {0};
    begin_stalled_import(&host, REQUEST_IMPORT);
    const char *start = cube_position(&host);
    start_dragging_the_cube(&host);
    assert_true(editor_is_dragging(host.app->editor));
    const char *dragged = cube_position(&host);
    assert_string_not_equal(dragged, start);

    fake_host_resume(&host);
    pointer(&host, "up", 500);
    assert_contains(fake_host_names(&host), "Saved,tile");
    fake_host_run(&host, "{'op':'undo'}");
    assert_string_equal(fake_host_names(&host), "Saved");
    assert_string_equal(cube_position(&host), dragged);
    fake_host_free(&host);
}

/* Each of the opening's requests is held in turn. A drag that moves anything must be kept. */
TEST(a_drag_counts_or_never_starts_while_a_scene_opens)
{
    static const RequestKind steps[] = {REQUEST_LIST, REQUEST_READ, REQUEST_MOVE};
    int drag_count = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        FakeHost host = {0};
        start_with_saved_cube(&host);
        fake_files_put(&host.files, "Other.ffscene", fake_host_read(&host, SCENE));
        fake_host_run(&host, "{'op':'add','shape':'empty','name':'Unsaved'}");
        fake_host_run(&host, "{'op':'select','target':'Saved'}");
        host.stalled_kinds = 1U << steps[i];
        assert_null(fake_host_try(&host, "{'op':'open','file':'Other.ffscene'}"));

        start_dragging_the_cube(&host);
        drag_count += editor_is_dragging(host.app->editor);
        const char *seen = cube_position(&host);
        fake_host_resume(&host);
        pointer(&host, "up", 500);
        assert_string_equal(fake_host_names(&host), "Saved");

        fake_host_run(&host, "{'op':'open.draft','file':'" DRAFT_FOLDER "Untitled.ffjournal'}");
        assert_string_equal(cube_position(&host), seen);
        fake_host_free(&host);
    }
    assert_true(drag_count >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_saves_and_deletes_overtake_an_import),
        cmocka_unit_test(a_cancelled_import_leaves_nothing),
        cmocka_unit_test(cancel_ends_an_import_whose_parser_never_answers),
        cmocka_unit_test(a_save_is_never_cancelled),
        cmocka_unit_test(an_opening_whose_model_never_loads_can_be_cancelled_and_loses_nothing),
        cmocka_unit_test(a_drag_counts_when_an_import_finishes_during_it),
        cmocka_unit_test(a_drag_counts_or_never_starts_while_a_scene_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
