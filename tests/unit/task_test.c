/* Tasks, and a workspace on top of them, with no App: each test is their host. */
#include "io/task.h"
#include "support/desk.h"
#include "workspace/scan.h"

static Buffer *log_of(const Task *task)
{
    return task->tasks->owner;
}

static void read_file(Task *task)
{
    buffer_append_string(log_of(task), "read ");
    task_ask(task, (Request){REQUEST_READ, "a"}, NULL, NULL);
}

static void import_file(Task *task)
{
    buffer_append_string(log_of(task), "import ");
    task_ask(task, (Request){REQUEST_IMPORT, "a.obj"}, NULL, NULL);
}

static void finish(Task *task)
{
    buffer_format(log_of(task), "%s ", task->type->label);
}

static void end(Task *task)
{
    buffer_append_string(log_of(task), task->has_failed ? "failed " : "ended ");
}

static const TaskType saving = {"saved", (TaskPhase *const[]){read_file, finish, NULL}, end,
                                TASK_QUICK};
static const TaskType importing = {"imported", (TaskPhase *const[]){import_file, finish, NULL}, end,
                                   TASK_IMPORT};

static void answer_all(Tasks *tasks, Answer answer)
{
    for (Request *request; (request = tasks_next_request(tasks)) != NULL;)
        tasks_answer(tasks, request, &answer);
}

TEST(a_phase_waits_for_its_answers_and_a_failure_skips_the_rest)
{
    Buffer log = {0};
    Tasks tasks = {.owner = &log};
    task_start(&tasks, &saving, 0);
    task_start(&tasks, &saving, 0);
    Request *first = tasks_next_request(&tasks);
    assert_null(tasks_next_request(&tasks));
    assert_string_equal(buffer_string(&log), "read ");
    tasks_answer(&tasks, first, &(Answer){0});
    answer_all(&tasks, (Answer){OUTCOME_FAILED, "a: the disk is full"});
    assert_string_equal(buffer_string(&log), "read saved ended read failed ");
    tasks_free(&tasks);
    buffer_free(&log);
}

TEST(a_quick_task_overtakes_one_that_waits_for_slow_work)
{
    Buffer log = {0};
    Tasks tasks = {.owner = &log};
    task_start(&tasks, &importing, 0);
    Request *slow = tasks_next_request(&tasks);
    task_start(&tasks, &saving, 0);
    answer_all(&tasks, (Answer){0});
    tasks_answer(&tasks, slow, &(Answer){0});
    answer_all(&tasks, (Answer){0});
    assert_string_equal(buffer_string(&log), "import read saved ended imported ended ");
    tasks_free(&tasks);
    buffer_free(&log);
}

static bool note_version(void *log, DocumentKind kind, KnownFile *known, DocumentVersion version,
                         Error *error __attribute__((unused)))
{
    buffer_format(log, "%s %s; ", document_kind_name(kind), version.name ? version.name : "gone");
    known_file_set(known, version.name, version.stamp, version.text);
    return true;
}

static void note_end(void *log)
{
    buffer_append_string(log, "scanned; ");
}

TEST(a_workspace_tells_its_client_of_each_new_version_once)
{
    static TaskPhase *const phases[] = {scan_list, scan_read, scan_reconcile, NULL};
    static const TaskType scanning = {NULL, phases};
    Bytes oak =
        bytes_of("{\"format\":\"firefly.material\",\"version\":1,\"id\":\"00000000000abcde\","
                 "\"objects\":[{\"id\":\"00000000000abcde\",\"material\":{}}]}");
    Desk *desk = desk_create(1);
    Buffer log = {0};
    Tasks tasks = {0};
    Workspace workspace;
    workspace_init(&workspace, &tasks, &desk->history);
    workspace.client =
        (WorkspaceClient){.merge = note_version, .finish_merging = note_end, .context = &log};
    for (int scan = 0; scan < 3; scan++) {
        task_start(&tasks, &scanning, 0);
        answer_all(&tasks, (Answer){.stamp = "1",
                                    .bytes = oak,
                                    .entries = &(FileEntry){"Oak.ffmaterial", oak.size, "1"},
                                    .entry_count = scan < 2});
    }
    assert_string_equal(buffer_string(&log),
                        "material Oak.ffmaterial; scanned; scanned; material gone; scanned; ");
    workspace_free(&workspace);
    tasks_free(&tasks);
    buffer_free(&log);
    desk_free(desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_phase_waits_for_its_answers_and_a_failure_skips_the_rest),
        cmocka_unit_test(a_quick_task_overtakes_one_that_waits_for_slow_work),
        cmocka_unit_test(a_workspace_tells_its_client_of_each_new_version_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
