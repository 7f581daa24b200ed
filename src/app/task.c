#include "app/task.h"

#include "app/app.h"
#include "app/loading.h"
#include "app/notice.h"

#include <stdarg.h>

struct Pending {
    Request request; /* first, so that the host's pointer to it leads back here */
    Task *task;
    AnswerHandler *handler;
    void *subject;
    Arena arena;
    Pending *next;
};

Task *task_start_in_background(App *app, const TaskType *type, size_t state_size)
{
    Task *task = NEW(Task, 1);
    task->app = app;
    task->type = type;
    task->state = arena_alloc(&task->arena, 1, state_size);
    if (app->tasks.first)
        app->tasks.last->next = task;
    else
        app->tasks.first = task;
    app->tasks.last = task;
    return task;
}

Task *task_start(App *app, const TaskType *type, size_t state_size)
{
    Task *task = task_start_in_background(app, type, state_size);
    task->ticket = app->tasks.ticket;
    app->tasks.ticket = 0;
    return task;
}

void task_run_command(Task *task, Bytes command)
{
    Tasks *tasks = &task->app->tasks;
    Task *first_waiting = task->next;
    Task *last_waiting = tasks->last;
    task->next = NULL;
    tasks->last = task;

    tasks->ticket = task->ticket;
    task->has_failed =
        !commands_run_text(&task->app->commands, command, &task->result, &task->error);
    task->ticket = tasks->ticket; /* 0 if the command handed it to a task of its own */
    tasks->ticket = 0;

    if (first_waiting) {
        tasks->last->next = first_waiting;
        tasks->last = last_waiting;
    }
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

void task_ask(App *app, Task *task, Request request, AnswerHandler *handler, void *subject)
{
    Pending *pending = NEW(Pending, 1);
    *pending = (Pending){request, task, handler, subject};
    pending->request.name = copy_string(&pending->arena, request.name);
    pending->request.to = copy_string(&pending->arena, request.to);
    pending->request.expected = copy_string(&pending->arena, request.expected);
    if (task)
        task->unanswered_count++;
    else
        pending->request.bytes.data =
            arena_copy(&pending->arena, request.bytes.data, request.bytes.size);

    Tasks *tasks = &app->tasks;
    if (tasks->first_request)
        tasks->last_request->next = pending;
    else
        tasks->first_request = pending;
    tasks->last_request = pending;
}

void task_pause(Task *task)
{
    if (task->app->mode == APP_EDITOR)
        task_ask(task->app, task, (Request){REQUEST_PAUSE}, NULL, NULL);
}

void task_repeat_stage(Task *task)
{
    task->next_stage--;
}

void task_resume_later(Task *task)
{
    task_repeat_stage(task);
    task_pause(task);
}

static void reply(Task *task)
{
    Buffer text = {0};
    app_write_reply(&text, task->has_failed ? &task->error : NULL, buffer_bytes(&task->result));
    task_ask(task->app, NULL,
             (Request){REQUEST_REPLY, .ticket = task->ticket, .bytes = buffer_bytes(&text)}, NULL,
             NULL);
    buffer_free(&text);
}

static void end_first_task(App *app)
{
    Task *task = app->tasks.first;
    if (task->type->end)
        task->type->end(task);
    if (task->ticket)
        reply(task);
    else if (task->has_failed)
        notice_send(app, NOTICE_ERROR, "%s", task->error.message);

    app->tasks.first = task->next;
    if (task->has_failed)
        loading_start(app); /* it may have left a model unfinished */
    arena_free(&task->arena);
    buffer_free(&task->result);
    memory_free(task);
}

Request *app_next_request(App *app)
{
    Tasks *tasks = &app->tasks;
    while (!tasks->first_request && tasks->first && !tasks->first->unanswered_count) {
        Task *task = tasks->first;
        TaskStage *stage = task->has_failed ? NULL : task->type->stages[task->next_stage++];
        if (stage)
            stage(task);
        else
            end_first_task(app);
        scene_update(&app->scene);
    }
    Pending *pending = tasks->first_request;
    if (pending)
        tasks->first_request = pending->next;
    return pending ? &pending->request : NULL;
}

void app_answer(App *app, Request *request, Answer *answer)
{
    Pending *pending = (Pending *)request;
    if (pending->handler)
        pending->handler((Asker){app, pending->task, pending->subject}, answer);
    else if (pending->task)
        task_expect_ok(pending->task, answer);
    if (pending->task)
        pending->task->unanswered_count--;
    scene_update(&app->scene);

    /* A handler that keeps these leaves them zeroed. */
    imported_model_free(&answer->model);
    memory_free(answer->pixels.data);
    arena_free(&pending->arena);
    memory_free(pending);
}
