#include "io/commit/commit.h"

#include "io/commit/commit_protocol.h"

/* A file brought in ahead of its commit. It has a claim of its own. */
typedef struct PreparedCopy {
    Request copy;
    const char *claim;
    bool has_arrived;
    struct PreparedCopy *next;
} PreparedCopy;

/* All in the task's arena. */
struct Commit {
    FileChange *changes;
    size_t count, capacity;
    PreparedCopy *prepared;
    const char *conflict;

    /* While a run is being driven. */
    CommitRun *run;
    size_t unanswered_count;
    CommitEnd *end;
    void *subject;
    bool is_copying; /* the only part that is slow, and that Cancel can stop */
    bool had_to_finish;
};

static struct Commit *commit_of(Task *task)
{
    if (!task->commit)
        task->commit = ARENA_NEW(&task->arena, struct Commit, 1);
    return task->commit;
}

static const char *copy_string(Task *task, const char *string)
{
    return string ? arena_string(&task->arena, bytes_of(string)) : NULL;
}

static void note(Task *task, FileChange change)
{
    struct Commit *commit = commit_of(task);
    if (commit->count == commit->capacity) {
        commit->capacity = 2 * commit->count + 4;
        FileChange *grown = ARENA_NEW(&task->arena, FileChange, commit->capacity);
        for (size_t i = 0; i < commit->count; i++)
            grown[i] = commit->changes[i];
        commit->changes = grown;
    }
    change.request.name = copy_string(task, change.request.name);
    change.request.to = copy_string(task, change.request.to);
    change.request.expected = copy_string(task, change.request.expected);
    commit->changes[commit->count++] = change;
}

void commit_write(Task *task, const char *name, Bytes bytes, const char *expected,
                  const char **stamp)
{
    note(task, (FileChange){{REQUEST_WRITE, name, .expected = expected, .bytes = bytes}, stamp});
}

void commit_copy(Task *task, uint32_t source, const char *name, const char *to)
{
    PreparedCopy *prepared = commit_of(task)->prepared;
    while (prepared && !(prepared->has_arrived && prepared->copy.source == source &&
                         strcmp(prepared->copy.name, name) == 0))
        prepared = prepared->next;
    note(task, (FileChange){{REQUEST_COPY, name, to, .source = source},
                            .prepared = prepared ? prepared->copy.to : NULL});
    if (prepared)
        prepared->has_arrived = false; /* it serves once */
}

void commit_move(Task *task, const char *name, const char *to)
{
    note(task, (FileChange){{REQUEST_MOVE, name, to}});
}

void commit_remove(Task *task, const char *name)
{
    note(task, (FileChange){{REQUEST_REMOVE, name}});
}

/* Copying ahead. A failure is met again, and reported, when the commit makes the copy itself. */

static void note_arrival(Asker asker, Answer *answer)
{
    ((PreparedCopy *)asker.subject)->has_arrived = answer->outcome == OUTCOME_OK;
}

static void start_copy(Asker asker, Answer *answer)
{
    PreparedCopy *prepared = asker.subject;
    if (answer->outcome == OUTCOME_OK && !asker.task->has_failed)
        task_ask(asker.task, prepared->copy, note_arrival, prepared);
}

void commit_prepare_copy(Task *task, uint32_t source, const char *name)
{
    Id id = id_generate(&task->tasks->ids);
    PreparedCopy *prepared = ARENA_NEW(&task->arena, PreparedCopy, 1);
    *prepared = (PreparedCopy){{REQUEST_COPY, copy_string(task, name),
                                commit_file_name(id, "copy", &task->arena), .source = source},
                               commit_file_name(id, "lock", &task->arena),
                               .next = commit_of(task)->prepared};
    task->commit->prepared = prepared;
    task_ask(task, (Request){REQUEST_LOCK, prepared->claim}, start_copy, prepared);
}

void commit_abandon(Task *task)
{
    for (const PreparedCopy *prepared = commit_of(task)->prepared; prepared;
         prepared = prepared->next) {
        tasks_ask(task->tasks, NULL, (Request){REQUEST_REMOVE, prepared->copy.to}, NULL, NULL);
        tasks_ask(task->tasks, NULL, (Request){REQUEST_UNLOCK, prepared->claim}, NULL, NULL);
    }
    task->commit->prepared = NULL;
}

/* Driving a run. Each batch is asked for by the last handler of the one before, and not by a phase,
 * so that neither a drag nor a failure of the task can stop it while it holds the lock. */

static void ask_batch(Task *task);

static void take_answer(Asker asker, Answer *answer)
{
    const CommitRequest *request = asker.subject;
    commit_run_answer(request, answer);
    if (asker.task->commit->is_copying && asker.task->has_failed)
        commit_run_fail(request->run, asker.task->error.message);
    if (--asker.task->commit->unanswered_count == 0)
        ask_batch(asker.task);
}

static void ask_batch(Task *task)
{
    struct Commit *commit = task->commit;
    CommitRun *run = commit->run;
    task->must_finish = commit->had_to_finish;
    if (!commit_run_next(run)) {
        commit->end(task, run, commit->subject);
        return;
    }
    commit->is_copying = false;
    commit->unanswered_count = run->batch.count;
    for (size_t i = 0; i < run->batch.count; i++) {
        commit->is_copying |= run->batch.items[i].request.kind == REQUEST_COPY;
        task_ask(task, run->batch.items[i].request, take_answer, &run->batch.items[i]);
    }
    task->must_finish |= !commit->is_copying;
}

static void drive(Task *task, CommitRun *run, CommitEnd *end, void *subject)
{
    struct Commit *commit = commit_of(task);
    commit->run = run;
    commit->end = end;
    commit->subject = subject;
    commit->had_to_finish = task->must_finish;
    ask_batch(task);
}

static void report(Task *task, const CommitRun *run, void *subject)
{
    (void)subject;
    if (commit_run_succeeded(run))
        return;
    task->commit->conflict = run->conflict;
    task_fail(task, "%s", run->error.message);
}

void commit_apply(Task *task)
{
    struct Commit *commit = commit_of(task);
    size_t count = commit->count;
    commit->count = commit->capacity = 0;
    Id id = count ? id_generate(&task->tasks->ids) : 0;
    drive(task, commit_run_begin(id, commit->changes, count, &task->arena), report, NULL);
}

const char *commit_conflict(const Task *task)
{
    return task->commit ? task->commit->conflict : NULL;
}

void commit_recover(Task *task, Id id, CommitEnd *end, void *subject)
{
    drive(task, commit_run_recover(id, &task->arena), end, subject);
}
