#include "io/task_request.h"

#include <stdarg.h>

struct Pending {
    Request request; /* first, so that the host's pointer to it leads back here */
    Task *task;
    AnswerHandler *handler;
    void *subject;
    Arena arena;
    Pending *next; /* in the host's queue, or among its task's held answers */

    size_t slow_index; /* in its task's slow_requests */
    bool is_taken, is_cancelled;
    Answer held_answer;
};

static bool is_slow(const Request *request)
{
    return request->kind == REQUEST_IMPORT || request->kind == REQUEST_DECODE ||
           request->kind == REQUEST_OUTLINE || request->kind == REQUEST_COPY ||
           request->kind == REQUEST_SIMPLIFY || request->kind == REQUEST_POSTER ||
           request->kind == REQUEST_EXPORT;
}

static void enqueue(Pending **first, Pending **last, Pending *pending)
{
    pending->next = NULL;
    *(*first ? &(*last)->next : first) = pending;
    *last = pending;
}

static void pending_free(Pending *pending)
{
    arena_free(&pending->arena);
    memory_free(pending);
}

void task_fail(Task *task, const char *format, ...)
{
    if (task->has_failed)
        return;
    task->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&task->error, format, arguments);
    va_end(arguments);
}

bool tasks_must_wait(const Tasks *tasks)
{
    return tasks->hooks.must_wait && tasks->hooks.must_wait(tasks->hooks.context);
}

void tasks_end_turn(const Tasks *tasks)
{
    if (tasks->hooks.after_turn)
        tasks->hooks.after_turn(tasks->hooks.context);
}

bool task_expect_ok(Task *task, const Answer *answer)
{
    if (answer->outcome != OUTCOME_OK)
        task_fail(task, "%s", answer->message);
    return answer->outcome == OUTCOME_OK;
}

void task_ignore_answer(Asker asker, Answer *answer)
{
    (void)asker;
    (void)answer;
}

static const char *copy_string(Arena *arena, const char *string)
{
    return string ? arena_string(arena, bytes_of(string)) : NULL;
}

void tasks_ask(Tasks *tasks, Task *task, Request request, AnswerHandler *handler, void *subject)
{
    Pending *pending = NEW(Pending, 1);
    *pending = (Pending){request, task, handler, subject};
    pending->request.name = copy_string(&pending->arena, request.name);
    pending->request.to = copy_string(&pending->arena, request.to);
    pending->request.expected = copy_string(&pending->arena, request.expected);
    if (task)
        task->unanswered_count++;
    if (!task || is_slow(&request)) /* a cancelled request outlasts its task */
        pending->request.bytes.data =
            arena_copy(&pending->arena, request.bytes.data, request.bytes.size);
    if (task && is_slow(&request)) {
        pending->slow_index = task->slow_requests.count;
        array_push(&task->slow_requests, pending);
    }
    enqueue(&tasks->first_request, &tasks->last_request, pending);
}

void task_ask(Task *task, Request request, AnswerHandler *handler, void *subject)
{
    tasks_ask(task->tasks, task, request, handler, subject);
}

Request *tasks_take_request(Tasks *tasks)
{
    for (Pending *pending; (pending = tasks->first_request) != NULL;) {
        tasks->first_request = pending->next;
        pending->is_taken = true;
        if (!pending->is_cancelled)
            return &pending->request;
        pending_free(pending);
    }
    return NULL;
}

static void forget_request(Task *task, const Pending *pending)
{
    task->unanswered_count--;
    if (!is_slow(&pending->request))
        return;
    Pending *last = array_pop(&task->slow_requests);
    last->slow_index = pending->slow_index;
    if (last != pending)
        task->slow_requests.items[pending->slow_index] = last;
}

static void handle(Tasks *tasks, Pending *pending, Answer *answer)
{
    Task *task = pending->task;
    bool is_cancelled = pending->is_cancelled && answer->outcome != OUTCOME_OK;
    if (pending->handler)
        pending->handler((Asker){tasks, task, pending->subject, is_cancelled}, answer);
    else if (task)
        task_expect_ok(task, answer);
    if (task)
        forget_request(task, pending);

    /* A handler that keeps these leaves them zeroed. */
    imported_model_free(&answer->model);
    memory_free(answer->pixels.data);
}

/* A slow request's answer borrows nothing but its strings and bytes. */
static void hold(Pending *pending, const Answer *answer)
{
    pending->held_answer = (Answer){
        answer->outcome,
        copy_string(&pending->arena, answer->message),
        copy_string(&pending->arena, answer->stamp),
        {arena_copy(&pending->arena, answer->bytes.data, answer->bytes.size), answer->bytes.size},
        .model = answer->model,
        .pixels = answer->pixels};
    enqueue(&pending->task->first_held, &pending->task->last_held, pending);
}

void task_handle_held_answer(Task *task)
{
    Pending *pending = task->first_held;
    task->first_held = pending->next;
    handle(task->tasks, pending, &pending->held_answer);
    pending_free(pending);
}

void tasks_answer(Tasks *tasks, Request *request, Answer *answer)
{
    Pending *pending = (Pending *)request;
    Task *task = pending->task;
    if (task && is_slow(request) && (task != tasks->current || tasks_must_wait(tasks))) {
        hold(pending, answer);
        return;
    }
    handle(tasks, pending, answer);
    pending_free(pending);
    tasks_end_turn(tasks);
}

/* The request is left with no task and no handler, so the host's answer goes nowhere. */
static void fail_as_cancelled(Pending *pending)
{
    const char *message =
        arena_format(&pending->arena, "%s" CANCELLED_SUFFIX, pending->request.name);
    handle(pending->task->tasks, pending, &(Answer){OUTCOME_FAILED, message});
    pending->task = NULL;
    pending->handler = NULL;
}

void task_give_up_slow_requests(Task *task)
{
    Pending *held = task->first_held;
    task->first_held = NULL;
    task->tasks->cancel_count++;

    /* Backwards, because a request that is forgotten is replaced by the last. */
    for (size_t i = task->slow_requests.count; i-- > 0;) {
        Pending *pending = task->slow_requests.items[i];
        pending->is_cancelled = true;
        if (!pending->is_taken || pending->request.kind != REQUEST_COPY)
            fail_as_cancelled(pending);
    }
    for (Pending *next; held; held = next) {
        next = held->next;
        if (held->task) {
            enqueue(&task->first_held, &task->last_held, held);
        } else {
            handle(task->tasks, held, &held->held_answer); /* only frees it */
            pending_free(held);
        }
    }
}

bool request_is_cancelled(const Request *request)
{
    return ((const Pending *)request)->is_cancelled;
}

const char *task_slow_file(const Task *task)
{
    return task->slow_requests.count ? task->slow_requests.items[0]->request.name : NULL;
}

bool tasks_are_loading(const Tasks *tasks)
{
    for (const Task *task = tasks->first; task; task = task->next)
        for (size_t i = 0; i < task->slow_requests.count; i++) {
            const Request *request = &task->slow_requests.items[i]->request;
            if (request->kind == REQUEST_IMPORT && request->source == SOURCE_WORKSPACE)
                return true;
        }
    return false;
}
