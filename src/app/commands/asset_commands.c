/* Commands that manage the workspace's assets, scene files and folders.
 *
 * Prefabs and materials are documents, so renaming or deleting one is an edit: it undoes, and its
 * file follows on Save. Scenes, models, images and folders are files, which move at once. */
#include "base/json/field_json.h"
#include "base/text/text.h"
#include "document/open_scene.h"
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "workspace/archive.h"
#include "workspace/dependencies.h"
#include "workspace/filing/filing.h"
#include "workspace/filing/items.h"
#include "workspace/filing/trash.h"
#include "workspace/loading.h"

static void want_subject(Task *task)
{
    want_asset(workspace_of(task->tasks), *(const Id *)task->state);
}

static bool run_load(Call *call)
{
    static TaskPhase *const phases[] = {want_subject, loading_load, NULL};
    static const TaskType type = {"Loading", phases};
    Id id;
    if (!id_read(json_get(call->arguments, "asset"), &id, call->error))
        return false;
    *(Id *)task_start(((Workspace *)call->context)->tasks, &type, sizeof id)->state = id;
    return true;
}

/* A material that nothing uses has its images loaded once a panel shows it. */
static bool run_want_material(Call *call)
{
    const World *world = &call->scene->world;
    Id id = argument_as_id(call, "asset");
    if (world_has(world, world_find(world, id), COMPONENT_MATERIAL)) {
        want_asset(call->context, id);
        loading_start(call->context);
    }
    return true;
}

static bool run_rename(Call *call)
{
    const char *name = argument_text(call, "name", "");
    Id id = argument_as_id(call, "asset");
    if (!item_is_document(call->scene, id))
        return run_file_rename(call);
    history_begin(call->history, "Rename");
    edit_set(call->history, world_find(&call->scene->world, id), COMPONENT_NAME, 1,
             &(Name){pool_add_string(&call->scene->pool, name)});
    return history_commit(call->history, call->error);
}

static const Command commands[] = {
    {"asset.rename", COMMAND_ACTION, run_rename, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"name", ARG_NAME, REQUIRED}, ITEM_ARGUMENTS),
     .help = "Renames one asset, scene or folder. Unless it is a prefab or material, gives its new "
             "path."},
    {"asset.load", COMMAND_ACTION, run_load, .arguments = ARGUMENTS({"asset", ARG_JSON, REQUIRED})},
    {"material.want", COMMAND_QUERY, run_want_material,
     .arguments = ARGUMENTS({"asset", ARG_JSON, REQUIRED})},
};

const CommandGroup asset_commands = COMMAND_GROUP("The workspace", commands);
