/* Commands that manage the workspace's assets and scene files.
 *
 * Prefabs and materials are documents, so renaming or deleting one is an edit: it undoes, and its
 * file follows on Save. Scenes, models and images are files, which move at once. */
#include "app/app.h"
#include "app/asset_list.h"
#include "app/asset_users.h"
#include "app/commit.h"
#include "app/loading.h"
#include "app/refresh.h"
#include "app/trash.h"
#include "app/wanting.h"
#include "base/field_json.h"
#include "base/path.h"
#include "edit/arguments.h"
#include "edit/edit.h"
#include "scene/document_write.h"

typedef struct {
    Id asset;
    const char *file, *title, *renamed;
} FileJob;

/* Takes "asset", an id, or "file", a name in the workspace. */
static bool start_job(Call *call, const TaskType *type)
{
    FileJob job = {.file = "", .title = ""};
    const Json *asset = json_get(call->arguments, "asset");
    if ((asset && !id_read(asset, &job.asset, call->error)) ||
        !argument_text(call, "file", &job.file) || !argument_text(call, "name", &job.title))
        return false;
    Task *task = task_start(call->context, type, sizeof job);
    job.file = arena_string(&task->arena, bytes_of(job.file));
    job.title = arena_string(&task->arena, bytes_of(job.title));
    *(FileJob *)task->state = job;
    return true;
}

/* The model or image of a job, or NULL if it is about a plain file. Fails if it is neither. */
static const Asset *find_subject(Task *task)
{
    const FileJob *job = task->state;
    const Asset *asset = catalog_find(&task->app->catalog, job->asset);
    if (!(asset && asset->source) && !listing_find(&task->app->catalog.listing, job->file))
        task_fail(task, "%s is no longer in the workspace", *job->file ? job->file : "that asset");
    return asset && asset->source ? asset : NULL;
}

static Entity find_document(Call *call)
{
    const World *world = &call->scene->world;
    Id id = argument_as_id(call, "asset");
    Entity root = world_find(world, id);
    bool is_model = is_object(world, root) && world_has(world, root, COMPONENT_IMPORTED);
    return root && home_of(world, root) == id && !is_model ? root : NO_ENTITY;
}

static bool is_open_scene(const App *app, const char *file)
{
    return app->file.name && strcmp(app->file.name, file) == 0;
}

static void want_subject(Task *task)
{
    want_asset(task->app, ((const FileJob *)task->state)->asset);
}

static bool run_load(Call *call)
{
    static TaskStage *const stages[] = {want_subject, loading_load, NULL};
    static const TaskType type = {"Loading", stages};
    return start_job(call, &type);
}

static void move_to_new_name(Task *task)
{
    App *app = task->app;
    FileJob *job = task->state;
    const Asset *asset = find_subject(task);
    const char *from = asset ? asset->source : job->file;
    if (task->has_failed || bytes_is(path_stem(from), job->title))
        return;
    job->renamed =
        listing_new_name(&app->catalog.listing, path_folder(from), bytes_of(job->title),
                         arena_format(&task->arena, ".%s", path_extension(from)), &task->arena);
    task_ask(app, task, (Request){REQUEST_MOVE, from, job->renamed}, NULL, NULL);
}

static void follow_new_name(Task *task)
{
    App *app = task->app;
    const FileJob *job = task->state;
    Asset *asset = catalog_find(&app->catalog, job->asset);
    if (job->renamed && asset) {
        catalog_set_source(asset, job->renamed);
        asset->attempted = 0; /* a model's root takes its file's name */
        if (asset->file.name)
            task_ask(app, task,
                     (Request){REQUEST_MOVE, asset->file.name,
                               arena_format(&task->arena, "%s" SIDECAR_SUFFIX, job->renamed)},
                     NULL, NULL);
    } else if (job->renamed && is_open_scene(app, job->file)) {
        known_file_set(&app->file, job->renamed, app->file.stamp, buffer_bytes(&app->file.text));
        app_set_title(app, path_stem(job->renamed));
        journal_note_save(app);
    }
}

static bool run_rename(Call *call)
{
    static TaskStage *const stages[] = {scan_list, move_to_new_name, follow_new_name, scan_list,
                                        scan_read, scan_reconcile,   loading_load,    NULL};
    static const TaskType type = {"Renaming", stages};
    const char *name = "";
    Entity root = find_document(call);
    if (!root)
        return start_job(call, &type);
    if (!argument_text(call, "name", &name))
        return false;
    history_begin(call->history, "Rename");
    edit_set(call->history, root, COMPONENT_NAME, 1,
             &(Name){pool_add_string(&call->scene->pool, name)});
    return history_commit(call->history, call->error);
}

static void move_to_trash(Task *task)
{
    const FileJob *job = task->state;
    const Asset *asset = find_subject(task);
    if (asset)
        trash_asset(task, asset, trash_new_folder(task));
    else if (!task->has_failed)
        trash_file(task, job->file, trash_new_folder(task));
}

/* The open scene stays open, now with no file. */
static void note_deleted_scene(Task *task)
{
    App *app = task->app;
    if (is_open_scene(app, ((const FileJob *)task->state)->file)) {
        known_file_set(&app->file, NULL, NULL, (Bytes){0});
        app->saved_state = UINT64_MAX;
        history_cancel(&app->history);
        journal_snapshot(app);
    }
}

static bool run_delete(Call *call)
{
    static TaskStage *const stages[] = {scan_list,          move_to_trash, commit_apply,
                                        note_deleted_scene, scan_list,     scan_read,
                                        scan_reconcile,     NULL};
    static const TaskType type = {"Deleting", stages};
    Entity root = find_document(call);
    if (!root)
        return start_job(call, &type);
    if (world_has(&call->scene->world, root, COMPONENT_IMPORTED))
        return error_set(call->error, "\"%s\" is part of a model, and goes only with it",
                         scene_name(call->scene, root));

    history_begin(call->history, "Delete");
    history_relabel(call->history, "Delete %s", scene_name(call->scene, root));
    IdArray ids = {0};
    document_list(call->scene, world_id(&call->scene->world, root), &ids);
    for (size_t i = 0; i < ids.count; i++)
        edit_destroy(call->history, ids.items[i]);
    array_free(&ids);
    return history_commit(call->history, call->error);
}

static void move_from_trash(Task *task)
{
    trash_restore(task, ((const FileJob *)task->state)->file);
}

static bool run_restore(Call *call)
{
    static TaskStage *const stages[] = {scan_list,      move_from_trash, scan_list, scan_read,
                                        scan_reconcile, loading_load,    NULL};
    static const TaskType type = {"Restoring", stages};
    return start_job(call, &type);
}

static bool run_empty_trash(Call *call)
{
    static TaskStage *const stages[] = {scan_list, trash_empty, scan_list, NULL};
    static const TaskType type = {"Emptying the trash", stages};
    return start_job(call, &type);
}

static const Command commands[] = {
    {"assets", COMMAND_QUERY, run_assets, "search? other_tabs?", NULL,
     "Gives `kind`, `name`, `id` and `file` of the workspace's scenes, prefabs, models, materials "
     "and images, and of drafts and the trash."},
    {"asset.users", COMMAND_ACTION, run_asset_users, "asset", NULL,
     "Gives the scenes, prefabs and materials that refer to the asset with this id."},
    {"asset.rename", COMMAND_ACTION, run_rename, "name asset? file?", NULL,
     "Renames an asset by id, or a scene by `file`."},
    {"asset.delete", COMMAND_ACTION, run_delete, "asset? file?", NULL,
     "Moves an asset, scene or draft to the workspace's trash. For a prefab or material it is an "
     "edit, and the file goes on Save."},
    {"asset.restore", COMMAND_ACTION, run_restore, "file", NULL,
     "Brings a `file` back from the trash, with what was deleted along with it."},
    {"trash.empty", COMMAND_ACTION, run_empty_trash, "", NULL,
     "Deletes all that is in the trash, for good."},
    {"refresh", COMMAND_ACTION, run_refresh, "", NULL,
     "Looks for files that were added, moved or changed outside, and reloads those in use."},
    {"asset.load", COMMAND_ACTION, run_load, "asset"},
};

const CommandGroup asset_commands = COMMAND_GROUP("The workspace", commands);
