/* task_request.h: a task's requests, as the scheduler and Cancel see them. Phases use task.h. */
#pragma once

#include "io/task.h"

/* The ending of every message about cancelled work. The page shows those calmly. */
#define CANCELLED_SUFFIX ": cancelled"

/* These call the hooks. */
bool tasks_must_wait(const Tasks *tasks);
void tasks_end_turn(const Tasks *tasks);

/* Takes the oldest request off the queue, or gives NULL. */
Request *tasks_take_request(Tasks *tasks);

/* Handles the oldest of the answers that came while the task could not have the turn. */
void task_handle_held_answer(Task *task);

/* The file that the task is parked on, or NULL. */
const char *task_slow_file(const Task *task);

/* Fails the task's slow requests without waiting for the host. The exception is a copy that the
 * host has taken, whose outcome the task must know so that it can clean up. */
void task_give_up_slow_requests(Task *task);
