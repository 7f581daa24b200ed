#include "workspace/outlines.h"

#include "io/notice.h"

typedef struct {
    Pooled text;
    bool is_answered;
} Asking;

static void take_outline(Asker asker, Answer *answer)
{
    Asking *asking = asker.task->state;
    if (asker.is_cancelled)
        return;
    if (answer->outcome != OUTCOME_OK)
        notice_send(asker.tasks, NOTICE_WARNING, "%s", answer->message);
    lettering_supply(&task_scene(asker.task)->made.lettering, asking->text, answer->bytes);
    task_scene(asker.task)->made.has_news = asking->is_answered = true;
}

static void ask(Task *task)
{
    const char *text = pool_string(&task_scene(task)->pool, ((Asking *)task->state)->text);
    task_ask(task, (Request){REQUEST_OUTLINE, text}, take_outline, NULL);
}

/* A text is noted only once, so one whose task was cancelled has to be wanted again. */
static void end(Task *task)
{
    const Asking *asking = task->state;
    if (!asking->is_answered)
        array_push(&task_scene(task)->made.lettering.wanted, asking->text);
}

void outlines_ask(Workspace *workspace)
{
    static TaskPhase *const phases[] = {ask, NULL};
    static const TaskType type = {NULL, phases, end};
    Lettering *lettering = &workspace->scene->made.lettering;
    while (lettering->wanted.count) {
        Task *task = task_start_in_background(workspace->tasks, &type, sizeof(Asking));
        task->outlives_scene = true;
        ((Asking *)task->state)->text = array_pop(&lettering->wanted);
    }
}
