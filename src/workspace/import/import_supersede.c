/* Turns a model that was imported beside its old version into an update. */
#include "edit/command/arguments.h"
#include "edit/objects.h"
#include "edit/prefab/differences.h"
#include "io/commit/commit.h"
#include "io/notice.h"
#include "workspace/dependencies.h"
#include "workspace/import/import_copies.h"
#include "workspace/import/import_retire.h"
#include "workspace/loading.h"
#include "workspace/model_materials.h"
#include "workspace/scan.h"

typedef struct {
    Id old, newer, instance;
    bool has_edited_materials;
    Warnings doubts;
} Superseding;

static void want_both(Task *task)
{
    const Superseding *job = task->state;
    want_asset(workspace_of(task->tasks), job->old);
    want_asset(workspace_of(task->tasks), job->newer);
}

static bool is_filed(const Asset *asset)
{
    return asset && asset->kind == ASSET_MODEL && asset->source && asset->file.name;
}

/* The old sidecar, and with it every id, passes to the newer file, whose own ids it also keeps. */
static void pass_sidecar(Task *task)
{
    Superseding *job = task->state;
    const Asset *old = catalog_find(task_catalog(task), job->old);
    const Asset *newer = catalog_find(task_catalog(task), job->newer);
    if (old == newer || !is_filed(old) || !is_filed(newer) || !newer->is_loaded) {
        task_fail(task, "one of the two models is no longer in the workspace");
        return;
    }
    RecordList edited = model_materials_list_edited(workspace_of(task->tasks), newer);
    job->has_edited_materials = edited.size > 0;
    buffer_free(&edited);
    import_retire(task, old, &newer->imported);
    ModelParts parts = import_commit_sidecar(task, *newer, old, newer, &job->doubts);
    model_parts_free(&parts);
}

static bool was_worked_on(const Scene *scene, const Superseding *job, Entity instance)
{
    Differences differences = {0};
    differences_find(scene, instance, true, &differences);
    bool differs = differences.count > 0;
    array_free(&differences);
    return differs || job->has_edited_materials;
}

/* The instance that the import placed goes, since the user has chosen the update instead. */
static void delete_instance(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    const Superseding *job = task->state;
    task->must_finish = true;
    Entity instance = world_find(&workspace->scene->world, job->instance);
    bool is_here = !task->has_lost_scene && scene_is_present(workspace->scene, instance);
    if (is_here && was_worked_on(workspace->scene, job, instance)) {
        notice_send(workspace->tasks, NOTICE_INFO,
                    "\"%s\" stays in the scene, since you have edited it.",
                    scene_name(workspace->scene, instance));
    } else if (is_here) {
        history_begin(workspace->history, "Update Model");
        objects_delete(workspace->history, &(EntityArray){&instance, 1}, &(Error){0});
        history_commit(workspace->history, &(Error){0});
    }
    for (size_t i = 0; i < job->doubts.count; i++)
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", job->doubts.items[i]);
}

static void end_superseding(Task *task)
{
    warnings_free(&((Superseding *)task->state)->doubts);
}

static bool run_supersede(Call *call)
{
    /* clang-format off */
    static TaskPhase *const phases[] = {
        want_both, loading_load, scan_list, scan_read, scan_reconcile,
        pass_sidecar, commit_apply, delete_instance,
        scan_list, scan_read, scan_reconcile, loading_load, NULL};
    /* clang-format on */
    static const TaskType type = {"Importing", phases, end_superseding};
    *(Superseding *)task_start(((Workspace *)call->context)->tasks, &type, sizeof(Superseding))
         ->state = (Superseding){argument_as_id(call, "asset"), argument_as_id(call, "by"),
                                 argument_as_id(call, "instance")};
    return true;
}

static const Command commands[] = {
    {"asset.supersede", COMMAND_ACTION, run_supersede,
     .arguments = ARGUMENTS({"asset", ARG_TEXT, REQUIRED}, {"by", ARG_TEXT, REQUIRED},
                            {"instance", ARG_JSON, REQUIRED})},
};

const CommandGroup import_supersede_commands = COMMAND_GROUP("Importing", commands);
