#include "app/import_supersede.h"

#include "app/app.h"
#include "app/commit.h"
#include "app/loading.h"
#include "app/trash.h"
#include "edit/arguments.h"
#include "edit/objects.h"

typedef struct {
    Id old, newer;
} Superseding;

/* The old sidecar, and with it every id, passes to the newer file. */
static void pass_sidecar(Task *task)
{
    const Superseding *job = task->state;
    const Asset *old = catalog_find(&task->app->catalog, job->old);
    const Asset *newer = catalog_find(&task->app->catalog, job->newer);
    if (!(old && old->source && old->file.name && newer && newer->source && newer->file.name)) {
        task_fail(task, "one of the two models is no longer in the workspace");
        return;
    }
    commit_write(task, newer->file.name, buffer_bytes(&old->file.text), newer->file.stamp, NULL);
    trash_asset(task, old, trash_new_folder(task));
}

bool run_supersede(Call *call)
{
    static TaskStage *const stages[] = {scan_list, pass_sidecar,   commit_apply, scan_list,
                                        scan_read, scan_reconcile, loading_load, NULL};
    static const TaskType type = {"Importing", stages};
    Superseding job = {argument_as_id(call, "asset"), argument_as_id(call, "by")};
    Entity instance = NO_ENTITY;
    if (argument_object(call, "instance", &instance) && instance) {
        history_begin(call->history, "Update Model");
        objects_delete(call->history, &(EntityArray){&instance, 1}, call->error);
        history_commit(call->history, call->error);
    }
    *(Superseding *)task_start(call->context, &type, sizeof job)->state = job;
    return true;
}
