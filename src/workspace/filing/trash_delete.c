/* Deleting. Files go to the trash at once. A prefab or material that is named by its id is deleted
 * by an edit, which undoes, and its file follows on Save. */
#include "edit/command/command.h"
#include "edit/edit.h"
#include "io/commit/commit.h"
#include "scene/file/document_write.h"
#include "workspace/filing/items.h"
#include "workspace/filing/trash.h"
#include "workspace/loading.h"
#include "workspace/missing_assets.h"

/* The trash could not bring back what is in no file. */
static void refuse_unsaved(Task *task, const char *folder)
{
    const Workspace *workspace = workspace_of(task->tasks);
    for (Query q = world_query(&workspace->scene->world, COMPONENT_HOME); query_next(&q);) {
        Id id = world_id(&workspace->scene->world, q.entity);
        if (!workspace_has_unsaved(workspace, id))
            continue;
        const Asset *asset = catalog_find(&workspace->catalog, id);
        const char *place = asset ? asset->file.name
                                  : folders_place_of(&((const ItemTask *)task->state)->folders, id);
        if (place && name_is_within(place, folder))
            task_fail(task, "\"%s\" in %s has unsaved changes; save, or move it out first",
                      scene_name(workspace->scene, q.entity), folder);
    }
}

static void plan_deletion(Task *task, const Item *item)
{
    ItemTask *job = task->state;
    const char *bin = trash_new_folder(task);
    FileNames files = {0};
    item_list_files(task_catalog(task), &job->folders, &job->link_counts, item, &files);
    for (size_t i = 0; i < files.count; i++)
        moves_add(task, &job->moves, files.items[i],
                  arena_format(&task->arena, "%s%s", bin, files.items[i]));
    array_free(&files);
    if (item->kind == ITEM_FOLDER) {
        refuse_unsaved(task, item->file);
        moves_add_marker(task, &job->moves, arena_format(&task->arena, "%s%s", bin, item->file),
                         FOLDER_MARKER);
    }
}

static void note_images(Task *task)
{
    ItemTask *job = task->state;
    const Catalog *catalog = task_catalog(task);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (!asset->source || !trash_original_name(moves_destination(&job->moves, asset->source)))
            continue;
        user_search_add_id(&job->search, asset->id);
        for (size_t k = 0; k < asset->installed.images.count; k++)
            user_search_add_id(&job->search, asset->installed.images.items[k]);
    }
}

static void plan_deletions(Task *task)
{
    ItemTask *job = task->state;
    for (size_t i = 0; i < job->items.count; i++) {
        const Item *item = &job->items.items[i];
        if (item->kind != ITEM_DOCUMENT)
            plan_deletion(task, item);
        if (item->file)
            moves_add_marker(task, &job->moves, folders_shown_parent(&job->folders, item->file),
                             FOLDER_MARKER);
    }
    note_images(task);
    moves_commit(task, &job->moves);
}

static void follow_deletions(Task *task)
{
    moves_follow(task, &((ItemTask *)task->state)->moves);
}

static void report_images(Task *task)
{
    missing_assets_report_images(workspace_of(task->tasks),
                                 &((ItemTask *)task->state)->search.subjects);
}

static bool delete_documents(History *history, const IdArray *documents, Error *error)
{
    const World *world = &history->scene->world;
    IdArray ids = {0};
    for (size_t i = 0; i < documents->count; i++) {
        Entity root = world_find(world, documents->items[i]);
        if (world_has(world, root, COMPONENT_IMPORTED))
            return error_set(error, "\"%s\" is part of a model, and goes only with it",
                             scene_name(history->scene, root));
    }
    history_begin(history, "Delete");
    if (documents->count == 1)
        history_relabel(history, "Delete %s",
                        scene_name(history->scene, world_find(world, documents->items[0])));
    for (size_t i = 0; i < documents->count; i++)
        document_list(history->scene, documents->items[i], &ids);
    for (size_t i = 0; i < ids.count; i++)
        edit_destroy(history, ids.items[i]);
    array_free(&ids);
    return history_commit(history, error);
}

/* Only now, so that nothing is deleted if the files could not be. */
static void delete_documents_too(Task *task)
{
    const ItemTask *job = task->state;
    IdArray documents = {0};
    for (size_t i = 0; i < job->items.count; i++) {
        const Item *item = &job->items.items[i];
        if (item->kind == ITEM_DOCUMENT && world_find(&task_scene(task)->world, item->id))
            array_push(&documents, item->id);
    }
    if (documents.count)
        task->has_failed =
            !delete_documents(workspace_of(task->tasks)->history, &documents, &task->error);
    array_free(&documents);
}

/* Appends the prefabs and materials that "asset" names. Returns whether the command names nothing
 * else. */
static bool names_only_documents(Call *call, IdArray *documents)
{
    const Json *json = json_get(call->arguments, "asset");
    size_t count = json_is(json, JSON_ARRAY) ? json_length(json) : 1;
    for (size_t i = 0; i < count; i++) {
        const Json *named = json_is(json, JSON_ARRAY) ? json_at(json, i) : json;
        Id id = 0;
        if (id_parse(bytes_of(json_string_or(named, "")), &id) && item_is_document(call->scene, id))
            array_push(documents, id);
    }
    return count && documents->count == count && !json_get(call->arguments, "file") &&
           !json_get(call->arguments, "folder");
}

static bool run_asset_delete(Call *call)
{
    static TaskPhase *const phases[] = {ITEM_PHASES,
                                        items_require,
                                        plan_deletions,
                                        commit_apply,
                                        follow_deletions,
                                        scan_list,
                                        scan_read,
                                        scan_reconcile,
                                        missing_assets_learn,
                                        delete_documents_too,
                                        report_images,
                                        loading_load,
                                        NULL};
    static const TaskType type = {"Deleting", phases, item_task_end, TASK_QUICK};
    IdArray documents = {0};
    bool ok = names_only_documents(call, &documents)
                  ? delete_documents(call->history, &documents, call->error)
                  : item_task_start(call, &type);
    array_free(&documents);
    return ok;
}

static const Command commands[] = {
    {"asset.delete", COMMAND_ACTION, run_asset_delete, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS(ITEM_ARGUMENTS),
     .help = "Moves assets, scenes, drafts and folders to the workspace's trash. For a prefab or "
             "material it is an edit, and the file goes on Save."},
};

const CommandGroup trash_delete_commands = COMMAND_GROUP("The workspace", commands);
