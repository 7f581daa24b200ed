/* task.h: work that has to wait for the host, written as a list of phases.
 *
 * A phase asks for things, and the next phase runs when all of them have been answered. One task
 * has the turn at a time, and only its phases and handlers run. It keeps the turn until it ends, or
 * until it is parked: all that it waits for is slow (an import, decode, copy or export). A save or
 * the like may then overtake it, and the parked task gets its answers afterwards.
 *
 * So after a slow request the catalog, the listing and the scene may have changed. Hold ids across
 * one, and never pointers into those, or names that the listing gave out.
 *
 * Phases and the handlers of slow requests may touch the history, so they wait for a drag to end.
 */
#pragma once

#include "base/buffer.h"
#include "base/warnings.h"
#include "io/host.h"

typedef struct Tasks Tasks;
typedef struct Task Task;

typedef void TaskPhase(Task *task);

/* Who made a request, and about what: the arguments of task_ask. */
typedef struct {
    Tasks *tasks;
    Task *task; /* NULL for a request made outside any task */
    void *subject;
    bool is_cancelled; /* the request was given up; the answer is a failure, but no file's fault */
} Asker;

typedef void AnswerHandler(Asker asker, Answer *answer);

/* Which parked tasks a task may overtake. Cancel fails all but the quick ones. */
typedef enum {
    TASK_JOB,     /* imports that have added nothing yet; it may need what others are loading */
    TASK_IMPORT,  /* none. It goes on when another scene is opened */
    TASK_QUICK,   /* any: a save, or a change to the workspace's files */
    TASK_OPENING, /* any */
} TaskKind;

typedef struct {
    const char *label;        /* shown while it runs; NULL for none */
    TaskPhase *const *phases; /* ends with NULL */
    TaskPhase *end;           /* runs last, even after a failure; may be NULL */
    TaskKind kind;
} TaskType;

typedef struct Pending Pending;

struct Task {
    Tasks *tasks;
    const TaskType *type;
    void *state; /* the type's own, in the arena */
    Arena arena;
    Buffer result; /* one JSON value, or empty for null */
    bool has_failed;
    Error error;

    /* The task's own phases set these. */
    bool must_finish;    /* it is past turning back, so Cancel only gives up its slow requests */
    bool outlives_scene; /* opening another scene does not cancel it */

    bool is_cancelled;
    bool has_lost_scene; /* the scene that it was started in has been left */
    bool keeps_turn;     /* even when parked */

    uint32_t ticket;       /* of the command that waits for it, or 0 */
    struct Commit *commit; /* see commit.h */
    size_t next_phase, unanswered_count;
    ARRAY(Pending *) slow_requests;  /* among the unanswered */
    Pending *first_held, *last_held; /* of those, the ones whose answers wait for the turn */
    Task *next;
};

/* How the scheduler fits in with the rest of the program. Any of them may be NULL. */
typedef struct {
    bool (*must_wait)(void *context);     /* no phase runs while it says so, as during a drag */
    void (*after_turn)(void *context);    /* of each phase and handler */
    void (*after_failure)(void *context); /* of a whole task */
    void *context;
} TaskHooks;

/* A zeroed one is ready to use. */
struct Tasks {
    bool is_interactive; /* a user is waiting, so long work pauses and choices are offered */
    void *owner;         /* what phases and handlers work on: the Workspace */
    TaskHooks hooks;
    IdGenerator ids;   /* for the names of commits */
    Warnings warnings; /* that have been sent as notices */

    Task *first, *last;
    Task *current; /* has the turn */
    uint32_t left_scene_count;
    uint32_t cancel_count;                 /* changes when requests are given up */
    Pending *first_request, *last_request; /* not yet taken by the host */
    uint32_t ticket;                       /* of the command being run, until a task takes it */
};

/* Every request must have been answered. */
void tasks_free(Tasks *tasks);

/* Queues a task with zeroed state. If a command is being run, its reply waits for this task. */
Task *task_start(Tasks *tasks, const TaskType *type, size_t state_size);

/* The same for work that no command waits for. A failure becomes a notice. */
Task *task_start_in_background(Tasks *tasks, const TaskType *type, size_t state_size);

/* Runs `work` at once, as if it were the command that `task` replies to. A task that it starts
 * takes over the reply, and goes before those that are already waiting. */
void task_hand_over(Task *task, TaskPhase *work);

/* Has the phase that is running run again, once what it asked for is answered. */
void task_repeat_phase(Task *task);

/* Lets a page answer its user before the next phase. */
void task_pause(Task *task);

/* For a phase whose work would freeze a page: has the phase run again, after a pause. */
void task_resume_later(Task *task);

/* Skips the remaining phases. The first reason given is the one reported. */
void task_fail(Task *task, const char *format, ...) PRINTF_LIKE(2);

/* Copies the request's strings; its bytes must last as long as the task. With no handler, any
 * outcome but OK fails the task. */
void task_ask(Task *task, Request request, AnswerHandler *handler, void *subject);

/* The same, but `task` may be NULL. Nothing then waits for the answer, and the bytes are copied. */
void tasks_ask(Tasks *tasks, Task *task, Request request, AnswerHandler *handler, void *subject);

/* For handlers: whether the outcome is OK. If not, the task fails with the host's message. */
bool task_expect_ok(Task *task, const Answer *answer);

/* A handler for requests whose failure does no harm. */
void task_ignore_answer(Asker asker, Answer *answer);

/* For the phase of an opening at which the open scene gives way. Cancels the earlier tasks, except
 * imports and those that outlive a scene. From here on nothing overtakes `task`, and it must
 * finish. */
void task_leave_scene(Task *task);

/* What the Cancel button does. Returns whether there was anything to cancel. */
bool tasks_cancel(Tasks *tasks);
bool tasks_can_cancel(const Tasks *tasks);

/* The label of the work that the user is waiting for, or NULL. */
const char *tasks_label(const Tasks *tasks);

/* Whether a model or image of the workspace is being read. */
bool tasks_are_loading(const Tasks *tasks);

/* Whether a slow request has been given up. The host may stop work on it, but still answers it. */
bool request_is_cancelled(const Request *request);

/* Runs what phases can run, and gives the next request for the host, or NULL. Every request must be
 * answered exactly once. */
Request *tasks_next_request(Tasks *tasks);
void tasks_answer(Tasks *tasks, Request *request, Answer *answer);

/* Appends {"ok":true,"value":...}, or with an `error`, {"ok":false,"error":"..."}. */
void reply_write(Buffer *out, const Error *error, Bytes value);
