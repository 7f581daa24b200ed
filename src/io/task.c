#include "io/task.h"

#include "base/json/json_writer.h"
#include "io/notice.h"
#include "io/task_request.h"

void tasks_free(Tasks *tasks)
{
    ASSERT(!tasks->first && !tasks->first_request);
    warnings_free(&tasks->warnings);
}

Task *task_start_in_background(Tasks *tasks, const TaskType *type, size_t state_size)
{
    Task *task = NEW(Task, 1);
    task->tasks = tasks;
    task->type = type;
    task->state = arena_alloc(&task->arena, 1, state_size);
    if (tasks->first)
        tasks->last->next = task;
    else
        tasks->first = task;
    tasks->last = task;
    return task;
}

Task *task_start(Tasks *tasks, const TaskType *type, size_t state_size)
{
    Task *task = task_start_in_background(tasks, type, state_size);
    task->ticket = tasks->ticket;
    tasks->ticket = 0;
    return task;
}

void task_hand_over(Task *task, TaskPhase *work)
{
    Tasks *tasks = task->tasks;
    Task *first_waiting = task->next;
    Task *last_waiting = tasks->last;
    task->next = NULL;
    tasks->last = task;

    tasks->ticket = task->ticket;
    work(task);
    task->ticket = tasks->ticket; /* 0 if the work handed it to a task of its own */
    tasks->ticket = 0;

    if (first_waiting) {
        tasks->last->next = first_waiting;
        tasks->last = last_waiting;
    }
}

void task_pause(Task *task)
{
    if (task->tasks->is_interactive)
        task_ask(task, (Request){REQUEST_PAUSE}, NULL, NULL);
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

void reply_write(Buffer *out, const Error *error, Bytes value)
{
    JsonWriter writer = {out};
    json_begin_object(&writer);
    json_write_bool(json_key(&writer, "ok"), !error);
    if (error)
        json_write_string(json_key(&writer, "error"), error->message);
    else
        json_write_raw(json_key(&writer, "value"), value.size ? value : bytes_of("null"));
    json_end_object(&writer);
}

static void reply(Task *task)
{
    Buffer text = {0};
    reply_write(&text, task->has_failed ? &task->error : NULL, buffer_bytes(&task->result));
    tasks_ask(task->tasks, NULL,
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
    Tasks *tasks = task->tasks;
    if (task->type->end)
        task->type->end(task);
    if (task->ticket)
        reply(task);
    else if (task->has_failed && !task->is_cancelled)
        notice_send(tasks, NOTICE_ERROR, "%s", task->error.message);

    unlink_task(tasks, task);
    if (task->has_failed && tasks->hooks.after_failure)
        tasks->hooks.after_failure(tasks->hooks.context);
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
static bool advance(Tasks *tasks)
{
    if (tasks_must_wait(tasks))
        return false;
    pass_turn(tasks);
    Task *task = tasks->current;
    if (!task || (task->unanswered_count && !task->first_held))
        return false;

    if (task->first_held)
        task_handle_held_answer(task);
    else if (task->has_failed || !task->type->phases[task->next_phase])
        end_task(task);
    else
        task->type->phases[task->next_phase++](task);
    tasks_end_turn(tasks);
    return true;
}

Request *tasks_next_request(Tasks *tasks)
{
    Request *request = tasks_take_request(tasks);
    while (!request && advance(tasks))
        request = tasks_take_request(tasks);
    return request;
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
