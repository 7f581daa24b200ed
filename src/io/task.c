#include "io/task.h"

#include "app/app.h"
#include "document/view_state.h"
#include "io/notice.h"
#include "io/task_request.h"
#include "workspace/loading.h"

#include <stdarg.h>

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

void task_pause(Task *task)
{
    if (task->app->mode == APP_EDITOR)
        task_ask(task->app, task, (Request){REQUEST_PAUSE}, NULL, NULL);
}

void task_repeat_phase(Task *task)
{
    task->next_phase--;
}

void task_resume_later(Task *task)
{
    task_repeat_phase(task);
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

static void unlink_task(Tasks *tasks, const Task *task)
{
    Task *previous = NULL;
    for (Task *other = tasks->first; other != task; other = other->next)
        previous = other;
    *(previous ? &previous->next : &tasks->first) = task->next;
    if (tasks->last == task)
        tasks->last = previous;
    tasks->current = NULL;
}

static void end_task(Task *task)
{
    App *app = task->app;
    if (task->type->end)
        task->type->end(task);
    if (task->ticket)
        reply(task);
    else if (task->has_failed && !task->is_cancelled)
        notice_send(app, NOTICE_ERROR, "%s", task->error.message);

    unlink_task(&app->tasks, task);
    if (task->has_failed)
        loading_start(app); /* it may have left a model unfinished */
    array_free(&task->slow_requests);
    arena_free(&task->arena);
    buffer_free(&task->result);
    memory_free(task);
}

static bool is_parked(const Task *task)
{
    return task->unanswered_count && task->unanswered_count == task->slow_requests.count &&
           !task->first_held;
}

/* A task that was cancelled before it started has only to end. */
static bool may_overtake(const Task *task, bool only_imports_are_ahead)
{
    TaskKind kind = task->type->kind;
    return task->has_failed || kind == TASK_QUICK || kind == TASK_OPENING ||
           (kind == TASK_JOB && only_imports_are_ahead);
}

static Task *first_that_can_go_on(const Tasks *tasks)
{
    bool only_imports_are_ahead = true;
    for (Task *task = tasks->first; task; task = task->next) {
        if (!is_parked(task) &&
            (task == tasks->first || may_overtake(task, only_imports_are_ahead)))
            return task;
        only_imports_are_ahead &= task->type->kind == TASK_IMPORT && !task->must_finish;
    }
    return NULL;
}

static void pass_turn(Tasks *tasks)
{
    if (!tasks->current || (is_parked(tasks->current) && !tasks->current->keeps_turn))
        tasks->current = first_that_can_go_on(tasks);
}

/* Handles one held answer, runs one phase or ends one task. Returns false if none can go on. */
static bool advance(App *app)
{
    if (editor_is_dragging(app->editor))
        return false;
    pass_turn(&app->tasks);
    Task *task = app->tasks.current;
    if (!task || (task->unanswered_count && !task->first_held))
        return false;

    if (task->first_held)
        task_handle_held_answer(task);
    else if (task->has_failed || !task->type->phases[task->next_phase])
        end_task(task);
    else
        task->type->phases[task->next_phase++](task);
    scene_update(&app->scene);
    return true;
}

Request *app_next_request(App *app)
{
    Request *request = tasks_take_request(&app->tasks);
    while (!request && advance(app))
        request = tasks_take_request(&app->tasks);
    if (request)
        return request;
    view_state_store(app);
    return tasks_take_request(&app->tasks);
}

const char *tasks_label(const Tasks *tasks)
{
    if (tasks->current && tasks->current->type->label)
        return tasks->current->type->label;
    for (const Task *task = tasks->first; task; task = task->next)
        if (task->type->label)
            return task->type->label;
    return NULL;
}
