/* task.h: work that has to wait for the host, written as a list of stages.
 *
 * A stage asks for things, and the next stage runs when all of them have been answered. Tasks run
 * one at a time in the order they were started, so a save never meets half an import. */
#pragma once

#include "app/host.h"
#include "edit/command.h"

/* How many records become JSON in about 20 ms of a page's time. */
enum { RECORDS_IN_A_TURN = 5000 };

typedef struct App App;
typedef struct Task Task;

typedef void TaskStage(Task *task);

/* Who made a request, and about what: the arguments of task_ask. */
typedef struct {
    App *app;
    Task *task; /* NULL for a request made outside any task */
    void *subject;
} Asker;

typedef void AnswerHandler(Asker asker, Answer *answer);

typedef struct {
    const char *label;        /* shown while it runs; NULL for none */
    TaskStage *const *stages; /* ends with NULL */
    TaskStage *end;           /* runs last, even after a failure; may be NULL */
} TaskType;

struct Task {
    App *app;
    const TaskType *type;
    void *state; /* the type's own, in the arena */
    Arena arena;
    Buffer result; /* one JSON value, or empty for null */
    bool has_failed;
    Error error;

    uint32_t ticket;       /* of the command that waits for it, or 0 */
    struct Commit *commit; /* see commit.h */
    size_t next_stage, unanswered_count;
    Task *next;
};

typedef struct Pending Pending;

typedef struct {
    Task *first, *last;
    Pending *first_request, *last_request; /* not yet taken by the host */
    uint32_t ticket;                       /* of the command being run, until a task takes it */
} Tasks;

/* Queues a task with zeroed state. If a command is being run, its reply waits for this task. */
Task *task_start(App *app, const TaskType *type, size_t state_size);

/* The same for work that no command waits for. A failure becomes a notice. */
Task *task_start_in_background(App *app, const TaskType *type, size_t state_size);

/* Runs a command as a stage of `task`. Its reply is the task's, and tasks that it starts go before
 * those already waiting, as they would have if it had not been held up. */
void task_run_command(Task *task, Bytes command);

/* Has the stage that is running run again, once what it asked for is answered. */
void task_repeat_stage(Task *task);

/* Lets a page answer its user before the next stage. */
void task_pause(Task *task);

/* For a stage whose work would freeze a page: has the stage run again, after a pause. */
void task_resume_later(Task *task);

/* Skips the remaining stages. The first reason given is the one reported. */
void task_fail(Task *task, const char *format, ...) PRINTF_LIKE(2);

/* Copies the request's strings. Its bytes are copied too if `task` is NULL, and must otherwise last
 * as long as the task. With no handler, any outcome but OK fails the task. */
void task_ask(App *app, Task *task, Request request, AnswerHandler *handler, void *subject);

/* For handlers: whether the outcome is OK. If not, the task fails with the host's message. */
bool task_expect_ok(Task *task, const Answer *answer);

/* A handler for requests whose failure does no harm. */
void task_ignore_answer(Asker asker, Answer *answer);

/* Runs what stages can run, and gives the next request for the host, or NULL. Every request must be
 * answered exactly once. */
Request *app_next_request(App *app);
void app_answer(App *app, Request *request, Answer *answer);
