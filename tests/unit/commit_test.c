/* A task's commit, with a fault at every change that it asks the host for. */
#include "io/commit/commit.h"
#include "io/commit/commit_plan.h"
#include "io/task.h"
#include "support/fake_host.h"
#include "support/test.h"
#include "workspace/scan.h"

static FakeHost host;
static const char *new_stamp, *conflict;
static bool has_ended, has_failed;
static Error error;

#define BEFORE "a=A b=B case=C gone=G model=M1 paint=P1 scene=the first scene sidecar=S1 "
#define AFTER                                                                                      \
    "Case=C a=B b=A model=M2 new/prefab=N red=P2 scene=the second scene sidecar=S2 "               \
    "trash/model=M1 "

static void fill_workspace(void)
{
    static const char *const files[][2] = {
        {"a", "A"},      {"b", "B"},      {"case", "C"},     {"gone", "G"},
        {"model", "M1"}, {"paint", "P1"}, {"sidecar", "S1"}, {"scene", "the first scene"}};
    if (host.app)
        fake_host_free(&host);
    host = (FakeHost){0};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        fake_files_put(&host.files, files[i][0], files[i][1]);
    fake_files_put(&host.dropped, "download", "M2");
    fake_host_start(&host, "tab", "");
}

static int tear_down(void **state)
{
    (void)state;
    fake_host_free(&host);
    host = (FakeHost){0};
    return 0;
}

/* The files whose names start with `prefix`; for "", the visible ones. */
static const char *files_in(const char *prefix)
{
    const char *text = "";
    file_list_source(&host.files); /* sorts it */
    for (size_t i = 0; i < host.files.count; i++) {
        const NamedFile *file = &host.files.items[i];
        if (*prefix ? bytes_starts_with(bytes_of(file->name), prefix) : name_is_visible(file->name))
            text = arena_format(&host.arena, "%s%s=%.*s ", text, file->name,
                                BYTES_ARGUMENTS(file->bytes));
    }
    return text;
}

static const char *stamp_of(Task *task, const char *name)
{
    return listing_find(&task_catalog(task)->listing, name)->stamp;
}

static void note_every_kind_of_change(Task *task)
{
    commit_move(task, "model", "trash/model");
    commit_copy(task, 1, "download", "model");
    commit_write(task, "sidecar", bytes_of("S2"), stamp_of(task, "sidecar"), NULL);
    commit_write(task, "new/prefab", bytes_of("N"), EXPECT_ABSENT, NULL);
    commit_write(task, "paint", bytes_of("P2"), stamp_of(task, "paint"), NULL);
    commit_move(task, "paint", "red");
    commit_move(task, "a", "spare");
    commit_move(task, "b", "a");
    commit_move(task, "spare", "b");
    commit_move(task, "case", "Case");
    commit_remove(task, "gone");
    commit_remove(task, "never there");
    commit_write(task, "scene", bytes_of("the second scene"), stamp_of(task, "scene"), &new_stamp);
}

static void note_end(Task *task)
{
    has_ended = true;
    has_failed = task->has_failed;
    error = task->error;
    conflict = commit_conflict(task) ? arena_format(&host.arena, "%s", commit_conflict(task)) : "";
    new_stamp = new_stamp ? arena_format(&host.arena, "%s", new_stamp) : NULL;
    commit_abandon(task);
}

static void run_task(const TaskType *type, Fault fault, size_t changes_until_fault)
{
    new_stamp = NULL;
    has_ended = false;
    fake_host_arm(&host, fault, changes_until_fault);
    task_start_in_background(&host.app->tasks, type, 0);
    fake_host_run(&host, "{'op':'status'}");
}

static TaskPhase *const all_stages[] = {scan_list, note_every_kind_of_change, commit_apply, NULL};
static const TaskType all_changes = {"Changing", all_stages, note_end, TASK_IMPORT};

/* Returns false once the commit ends before the fault. */
static bool commit_with_fault(Fault fault, size_t changes_until_fault)
{
    fill_workspace();
    run_task(&all_changes, fault, changes_until_fault);
    return host.has_struck;
}

static void restart(void)
{
    fake_host_start(&host, "tab", "");
    assert_string_equal(files_in(COMMIT_FOLDER), "");
}

static bool is_after(void)
{
    bool has_changed = strcmp(files_in(""), BEFORE) != 0;
    if (has_changed)
        assert_string_equal(files_in(""), AFTER);
    return has_changed;
}

TEST(a_commit_makes_every_change_and_leaves_nothing_behind)
{
    commit_with_fault(FAULT_NONE, 0);
    assert_false(has_failed);
    assert_string_equal(files_in(""), AFTER);
    assert_string_equal(files_in(COMMIT_FOLDER), "");
    assert_string_equal(new_stamp, id_format(bytes_hash(bytes_of("the second scene"))).text);
}

TEST(a_refusal_of_any_change_leaves_the_workspace_as_it_was)
{
    size_t failure_count = 0;
    for (size_t n = 0; commit_with_fault(FAULT_FAIL, n); n++) {
        assert_string_equal(files_in(""), has_failed ? BEFORE : AFTER);
        if (has_failed) {
            failure_count++;
            assert_contains(error.message, "the disk is full");
            assert_null(strstr(error.message, COMMIT_FOLDER));
            assert_null(new_stamp);
            assert_string_equal(files_in(COMMIT_FOLDER), "");
        }
        restart();
        assert_int_equal(is_after(), !has_failed);
    }
    assert_true(failure_count > 20);
}

TEST(a_kill_at_any_change_and_another_during_recovery_leave_the_old_or_the_new)
{
    size_t counts[2] = {0};
    for (size_t n = 0; commit_with_fault(FAULT_KILL, n); n++) {
        assert_non_null(fake_host_read(&host, "scene"));
        restart();
        bool was_finished = is_after();
        assert_true(was_finished || has_failed);
        counts[was_finished]++;

        for (size_t m = 0, has_struck = true; has_struck; m++) {
            commit_with_fault(FAULT_KILL, n);
            fake_host_arm(&host, FAULT_KILL, m);
            fake_host_try(&host, "{'op':'refresh'}");
            has_struck = host.has_struck;
            restart();
            assert_int_equal(is_after(), was_finished);
        }
    }
    assert_true(counts[false] > 5 && counts[true] > 5);
}

/* The scene is replaced last, so changing it sends a commit all the way back. */
TEST(a_kill_while_going_back_leaves_the_old)
{
    size_t n = 0;
    while (commit_with_fault(FAULT_KILL, n) && !strstr(files_in(""), "sidecar=S2"))
        n++;
    for (size_t m = 0, has_struck = true; has_struck; m++) {
        commit_with_fault(FAULT_KILL, n);
        fake_files_put(&host.files, "scene", "theirs");
        fake_host_arm(&host, FAULT_KILL, m);
        fake_host_try(&host, "{'op':'refresh'}");
        has_struck = host.has_struck;
        restart();
        fake_host_alter(&host, "scene", "theirs", "the first scene");
        assert_string_equal(files_in(""), BEFORE);
    }
}

/* Whether the workspace is `expected`, but for the file `name`. */
static bool is_otherwise(const char *expected, const char *name)
{
    fake_files_put(&host.files, name, NULL);
    const char *start = strstr(expected, arena_format(&host.arena, "%s=", name));
    if (!start)
        return strcmp(files_in(""), expected) == 0;
    const char *rest = files_in("");
    size_t size = (size_t)(start - expected);
    const char *end =
        strcmp(name, "scene") == 0 ? strstr(start, "sidecar") : strchr(start, ' ') + 1;
    return strncmp(rest, expected, size) == 0 && strcmp(rest + size, end) == 0;
}

TEST(recovery_overwrites_no_outside_change)
{
    static const char *const names[] = {"scene", "sidecar", "model", "new/prefab", "red"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t n = 0; commit_with_fault(FAULT_KILL, n); n++) {
            fake_files_put(&host.files, names[i], "theirs");
            restart();
            assert_string_equal(fake_host_read(&host, names[i]), "theirs");
            assert_true(is_otherwise(BEFORE, names[i]) || is_otherwise(AFTER, names[i]));
        }
}

TEST(when_both_ways_are_blocked_the_version_that_gives_way_goes_to_the_trash)
{
    size_t n = 0;
    while (commit_with_fault(FAULT_KILL, n) && !strstr(files_in(""), "sidecar=S2"))
        n++;
    fake_files_put(&host.files, "sidecar", "their sidecar");
    fake_files_put(&host.files, "scene", "their scene");
    restart();
    assert_contains(files_in(""), "new/prefab=N red=P2 scene=their scene sidecar=their sidecar");
    assert_contains(files_in(TRASH_FOLDER), "/scene=the second scene");
    assert_noticed(&host, "scene changed after Firefly was interrupted");
}

TEST(an_outside_change_at_any_moment_is_a_conflict_and_changes_nothing)
{
    for (size_t n = 0; commit_with_fault(FAULT_DELAY, n); n++) {
        bool is_too_late = strstr(files_in(""), "the second scene") != NULL;
        fake_files_put(&host.files, "scene", "theirs");
        fake_host_resume(&host);
        assert_int_equal(has_failed, !is_too_late);
        assert_string_equal(conflict, is_too_late ? "" : "scene");
        assert_string_equal(fake_host_read(&host, "scene"), "theirs");
        assert_true(is_otherwise(is_too_late ? AFTER : BEFORE, "scene"));
        assert_string_equal(files_in(COMMIT_FOLDER), "");
    }
}

TEST(another_tab_leaves_a_live_commit_alone)
{
    for (size_t n = 0; commit_with_fault(FAULT_DELAY, n); n++) {
        FakeHost other = {0};
        fake_host_start(&other, "other", "");
        FileList own_files = other.files;
        other.files = host.files;
        other.claims = host.claims;
        fake_host_run(&other, "{'op':'refresh'}");
        host.files = other.files;
        host.claims = other.claims;
        other.files = own_files;
        other.claims = (IdMap){0};
        fake_host_free(&other);

        fake_host_resume(&host);
        assert_false(has_failed);
        assert_string_equal(files_in(""), AFTER);
    }
}

TEST(cancel_either_stops_a_commit_or_comes_too_late)
{
    size_t cancelled_count = 0;
    for (size_t n = 0; commit_with_fault(FAULT_DELAY, n); n++) {
        fake_host_run(&host, "{'op':'work.cancel'}");
        fake_host_resume(&host);
        assert_true(has_ended);
        assert_int_equal(is_after(), !has_failed);
        assert_string_equal(files_in(COMMIT_FOLDER), "");
        cancelled_count += has_failed;
    }
    assert_true(cancelled_count > 0);
}

static void note_one_write(Task *task)
{
    commit_write(task, "a", bytes_of("changed"), EXPECT_ANY, &new_stamp);
}

TEST(a_commit_of_one_file_is_one_write)
{
    static TaskPhase *const stages[] = {note_one_write, commit_apply, commit_apply, NULL};
    fill_workspace();
    run_task(&(TaskType){NULL, stages, note_end}, FAULT_KILL, 1);
    assert_false(host.has_struck || has_failed);
    assert_string_equal(fake_host_read(&host, "a"), "changed");
    assert_non_null(new_stamp);
}

static void prepare_copy(Task *task)
{
    commit_prepare_copy(task, 1, "download");
}

static void drop_download(Task *task)
{
    (void)task;
    fake_files_put(&host.dropped, "download", NULL);
}

TEST(a_prepared_copy_outlasts_scans_and_is_used_or_discarded)
{
    static TaskPhase *const used[] = {
        prepare_copy, drop_download, scan_list, note_every_kind_of_change, commit_apply, NULL};
    static TaskPhase *const unused[] = {prepare_copy, scan_list, NULL};
    fill_workspace();
    run_task(&(TaskType){NULL, unused, note_end}, FAULT_NONE, 0);
    assert_string_equal(files_in(COMMIT_FOLDER), "");
    run_task(&(TaskType){NULL, used, note_end}, FAULT_NONE, 0);
    assert_string_equal(files_in(""), AFTER);
    assert_string_equal(files_in(COMMIT_FOLDER), "");
}

TEST(a_record_that_cannot_be_read_is_reported_once_and_its_files_are_kept)
{
    fill_workspace();
    fake_files_put(&host.files, COMMIT_FOLDER "00000000000000aa.1", "precious");
    fake_files_put(&host.files, COMMIT_FOLDER "00000000000000aa.prepared",
                   "{\"format\":\"firefly.commit\",\"version\":1,\"files\":[{\"number\":1}]}");
    fake_host_run(&host, "{'op':'refresh'}");
    assert_noticed(&host, "00000000000000aa.prepared: entry 1 of its files is damaged");
    host.notices.size = 0;
    fake_host_run(&host, "{'op':'refresh'}");
    assert_null(strstr(buffer_string(&host.notices), "damaged"));
    assert_contains(files_in(COMMIT_FOLDER), "=precious");
}

#define commit_test(name) cmocka_unit_test_teardown(name, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        commit_test(a_commit_makes_every_change_and_leaves_nothing_behind),
        commit_test(a_refusal_of_any_change_leaves_the_workspace_as_it_was),
        commit_test(a_kill_at_any_change_and_another_during_recovery_leave_the_old_or_the_new),
        commit_test(a_kill_while_going_back_leaves_the_old),
        commit_test(recovery_overwrites_no_outside_change),
        commit_test(when_both_ways_are_blocked_the_version_that_gives_way_goes_to_the_trash),
        commit_test(an_outside_change_at_any_moment_is_a_conflict_and_changes_nothing),
        commit_test(another_tab_leaves_a_live_commit_alone),
        commit_test(cancel_either_stops_a_commit_or_comes_too_late),
        commit_test(a_commit_of_one_file_is_one_write),
        commit_test(a_prepared_copy_outlasts_scans_and_is_used_or_discarded),
        commit_test(a_record_that_cannot_be_read_is_reported_once_and_its_files_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
