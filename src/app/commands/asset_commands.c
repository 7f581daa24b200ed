/* Commands that manage the workspace's assets, scene files and folders.
 *
 * Prefabs and materials are documents, so renaming or deleting one is an edit: it undoes, and its
 * file follows on Save. Scenes, models, images and folders are files, which move at once. */
#include "base/json/field_json.h"
#include "base/text/text.h"
#include "document/open_scene.h"
#include "document/refresh.h"
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "workspace/archive.h"
#include "workspace/dependencies.h"
#include "workspace/filing/asset_list.h"
#include "workspace/filing/filing.h"
#include "workspace/filing/items.h"
#include "workspace/filing/trash.h"
#include "workspace/import/import_supersede.h"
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
    const char *name = "";
    if (!argument_text(call, "name", &name))
        return false;
    if (text_is_blank(bytes_of(name)))
        return error_set(call->error, "a name cannot be blank");
    Id id = argument_as_id(call, "asset");
    if (!item_is_document(call->scene, id))
        return run_file_rename(call);
    history_begin(call->history, "Rename");
    edit_set(call->history, world_find(&call->scene->world, id), COMPONENT_NAME, 1,
             &(Name){pool_add_string(&call->scene->pool, name)});
    return history_commit(call->history, call->error);
}

static const Command commands[] = {
    {"assets", COMMAND_QUERY, run_assets, "search? folders? other_tabs?", NULL,
     "Gives `kind`, `name`, `id`, `file` and `folder` of the workspace's scenes, prefabs, models, "
     "materials and images, and of drafts and the trash. With `folders` true, of its folders too."},
    {"asset.users", COMMAND_ACTION, run_asset_users, "asset? file? folder?", NULL,
     "Gives the scenes, drafts, prefabs, materials and models that use an `asset` (an id), a "
     "`file`, or anything in a `folder`. Here and below, each of the three may be a list."},
    {"asset.move", COMMAND_ACTION, run_asset_move, "to asset? file? folder?", NULL,
     "Moves assets, scenes and folders into the folder `to`, which is made if need be; \"\" is the "
     "top. A model takes its side files along."},
    {"asset.delete", COMMAND_ACTION, run_asset_delete, "asset? file? folder?", NULL,
     "Moves assets, scenes, drafts and folders to the workspace's trash. For a prefab or material "
     "it is an edit, and the file goes on Save."},
    {"asset.rename", COMMAND_ACTION, run_rename, "name asset? file? folder?", NULL,
     "Renames one asset, scene or folder. Unless it is a prefab or material, gives its new path."},
    {"asset.restore", COMMAND_ACTION, run_asset_restore, "file", NULL,
     "Brings a `file` back from the trash, with what was deleted along with it. A name that has "
     "been taken meanwhile gets a number."},
    {"folder.create", COMMAND_ACTION, run_folder_create, "folder", NULL,
     "Makes a folder, such as \"Props\" or \"Props/Chairs\", and gives its path."},
    {"trash.empty", COMMAND_ACTION, run_trash_empty, "", NULL,
     "Deletes all that is in the trash, for good."},
    {"refresh", COMMAND_ACTION, run_refresh, "", NULL,
     "Looks for files that were added, moved or changed outside, and reloads those in use."},
    {"asset.supersede", COMMAND_ACTION, run_supersede, "asset by instance"},
    {"workspace.files", COMMAND_QUERY, run_workspace_files, ""},
    {"asset.load", COMMAND_ACTION, run_load, "asset"},
    {"material.want", COMMAND_QUERY, run_want_material, "asset"},
};

const CommandGroup asset_commands = COMMAND_GROUP("The workspace", commands);
