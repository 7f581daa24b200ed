#include "workspace/simplifying.h"

#include "io/notice.h"
#include "scene/meshes/recipes.h"

typedef struct {
    WantedSimplification wanted;
    Model model;
    bool is_answered;
} Asking;

/* A failure, or Cancel, leaves the mesh whole until another share is asked for. */
static void take_indices(Asker asker, Answer *answer)
{
    Asking *asking = asker.task->state;
    if (answer->outcome != OUTCOME_OK)
        notice_send(asker.tasks, NOTICE_WARNING, "%s", answer->message);
    simplifications_supply(&task_scene(asker.task)->made.simplifications, asking->wanted.key,
                           answer->bytes);
    asking->is_answered = true;
}

/* A drag passes through many shares, and by now only the last is of use. */
static void ask(Task *task)
{
    Asking *asking = task->state;
    Scene *scene = task_scene(task);
    scene_update(scene);
    Entity entity = asking->wanted.entity;
    const Mesh *mesh =
        world_is_alive(&scene->world, entity) ? recipe_unaltered(scene, entity) : NULL;
    float share = mesh ? mesh_renderer_get(&scene->world, entity)->kept_share : 0;
    if (!mesh || simplification_key(&scene->library, mesh, share) != asking->wanted.key)
        return;
    asking->model = (Model){.geometries = ARENA_NEW(&task->arena, Geometry, mesh->part_count),
                            .geometry_count = mesh->part_count};
    for (uint32_t i = 0; i < mesh->part_count; i++)
        asking->model.geometries[i] = *library_geometry(&scene->library, mesh->parts[i].geometry);
    task_ask(task,
             (Request){REQUEST_SIMPLIFY, scene_name(scene, entity), .model = &asking->model,
                       .share = share},
             take_indices, NULL);
}

static void end(Task *task)
{
    const Asking *asking = task->state;
    MadeMeshes *made = &task_scene(task)->made;
    if (!asking->is_answered)
        simplifications_forget(&made->simplifications, asking->wanted.key);
    made->has_news |= !made->simplifications.awaited_count; /* each update visits every mesh */
}

void simplifying_ask(Workspace *workspace)
{
    static TaskPhase *const phases[] = {ask, NULL};
    static const TaskType type = {"Simplifying", phases, end};
    Simplifications *all = &workspace->scene->made.simplifications;
    while (all->wanted.count) {
        Task *task = task_start_in_background(workspace->tasks, &type, sizeof(Asking));
        task->outlives_scene = true;
        ((Asking *)task->state)->wanted = array_pop(&all->wanted);
    }
}
