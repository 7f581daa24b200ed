/* Cancelling tasks, at the user's wish or because their scene is being left. */
#include "io/task_request.h"

static bool can_turn_back(const Task *task)
{
    return task->type->kind != TASK_QUICK && !task->must_finish && !task->has_failed;
}

static bool can_cancel(const Task *task)
{
    return can_turn_back(task) || task->slow_requests.count > 0;
}

static void cancel(Task *task)
{
    if (can_turn_back(task)) {
        const char *what = task->slow_requests.count ? task_slow_file(task) : task->type->label;
        task_fail(task, "%s" CANCELLED_SUFFIX, what ? what : "Waiting");
        task->is_cancelled = true;
    }
    task_give_up_slow_requests(task);
}

bool tasks_can_cancel(const Tasks *tasks)
{
    for (const Task *task = tasks->first; task; task = task->next)
        if (can_cancel(task))
            return true;
    return false;
}

bool tasks_cancel(Tasks *tasks)
{
    bool had_any = tasks_can_cancel(tasks);
    for (Task *task = tasks->first; task; task = task->next)
        cancel(task);
    return had_any;
}

void task_leave_scene(Task *task)
{
    task->must_finish = task->keeps_turn = true;
    task->tasks->left_scene_count++;
    for (Task *earlier = task->tasks->first; earlier != task; earlier = earlier->next) {
        earlier->has_lost_scene = true;
        if (earlier->type->kind != TASK_IMPORT && !earlier->outlives_scene)
            cancel(earlier);
    }
}
