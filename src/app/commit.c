#include "app/commit.h"

typedef struct FileChange {
    Request request;
    const char **stamp;
    struct FileChange *next;
} FileChange;

struct Commit {
    FileChange *first, *last;
    const char *conflict;
};

static void note(Task *task, Request request, const char **stamp)
{
    FileChange *change = ARENA_NEW(&task->arena, FileChange, 1);
    request.name = arena_string(&task->arena, bytes_of(request.name));
    request.to = request.to ? arena_string(&task->arena, bytes_of(request.to)) : NULL;
    if (request.expected)
        request.expected = arena_string(&task->arena, bytes_of(request.expected));
    *change = (FileChange){request, stamp};
    task->commit = task->commit ? task->commit : ARENA_NEW(&task->arena, struct Commit, 1);
    *(task->commit->first ? &task->commit->last->next : &task->commit->first) = change;
    task->commit->last = change;
}

void commit_write(Task *task, const char *name, Bytes bytes, const char *expected,
                  const char **stamp)
{
    note(task, (Request){REQUEST_WRITE, name, .expected = expected, .bytes = bytes}, stamp);
}

void commit_copy(Task *task, uint32_t source, const char *name, const char *to)
{
    note(task, (Request){REQUEST_COPY, name, to, .source = source}, NULL);
}

void commit_move(Task *task, const char *name, const char *to)
{
    note(task, (Request){REQUEST_MOVE, name, to}, NULL);
}

void commit_remove(Task *task, const char *name)
{
    note(task, (Request){REQUEST_REMOVE, name}, NULL);
}

static void note_outcome(Asker asker, Answer *answer)
{
    const FileChange *change = asker.subject;
    if (answer->outcome == OUTCOME_CONFLICT)
        asker.task->commit->conflict = change->request.name;
    if (task_expect_ok(asker.task, answer) && change->stamp)
        *change->stamp = arena_string(&asker.task->arena, bytes_of(answer->stamp));
}

void commit_apply(Task *task)
{
    FileChange *change = task->commit ? task->commit->first : NULL;
    if (!change)
        return;
    task->commit->first = change->next;
    task_ask(task->app, task, change->request, note_outcome, change);
    task_repeat_stage(task);
}

const char *commit_conflict(const Task *task)
{
    return task->commit ? task->commit->conflict : NULL;
}

void commit_prepare_copy(Task *task, uint32_t source, const char *name)
{
    (void)task, (void)source, (void)name;
}

void commit_abandon(Task *task)
{
    (void)task;
}
