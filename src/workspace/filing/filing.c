#include "workspace/filing/filing.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "edit/command/arguments.h"
#include "io/commit/commit.h"
#include "workspace/filing/items.h"
#include "workspace/loading.h"
#include "workspace/scan.h"

static void commit_moves(Task *task)
{
    moves_commit(task, &((ItemTask *)task->state)->moves);
}

static void follow_moves(Task *task)
{
    moves_follow(task, &((ItemTask *)task->state)->moves);
}

#define MOVING_PHASES                                                                              \
    commit_moves, commit_apply, follow_moves, scan_list, scan_read, scan_reconcile, loading_load

static void give_name(Task *task, const char *name)
{
    json_write_string(&(JsonWriter){&task->result}, name);
}

static const char *suffix_of(Task *task, const char *name)
{
    return *path_extension(name) ? arena_format(&task->arena, ".%s", path_extension(name)) : "";
}

static const char *sidecar_of(Task *task, const char *name)
{
    return arena_format(&task->arena, "%s" SIDECAR_SUFFIX, name);
}

/* The folder that `path` means: its parts that exist as they are spelled, and the others made
 * safe. Fails the task if it could not be a folder of the user's. */
static const char *resolve_folder(Task *task, const char *path)
{
    const Listing *listing = &task_catalog(task)->listing;
    const Folders *folders = &((const ItemTask *)task->state)->folders;
    const char *folder = "";
    for (Bytes rest = bytes_of(path); rest.size && !task->has_failed;) {
        Bytes part = bytes_take_until(&rest, '/');
        const char *typed =
            name_join(bytes_of(folder), arena_string(&task->arena, part), &task->arena);
        const char *safe =
            name_join(bytes_of(folder), name_make_safe(part, &task->arena), &task->arena);
        const char *existing = listing_find_folder(listing, typed);
        existing = existing ? existing : listing_find_folder(listing, safe);
        folder = existing ? existing : safe;
        if (text_is_blank(part) || part.data[0] == '.')
            task_fail(task,
                      "\"%s\" is no name for a folder: no part may be blank or start with a dot",
                      path);
        else if (!existing && listing_is_taken(listing, folder))
            task_fail(task, "%s is already the name of a file, or of another workspace", folder);
        else if (folders_model_folder(folders,
                                      name_join(bytes_of(folder), FOLDER_MARKER, &task->arena)))
            task_fail(task, "%s holds a model's own files", folder);
    }
    return folder;
}

/* A model's own folder needs its marker once it is no longer in "models". */
static void move_folder(Task *task, const char *from, const char *to)
{
    ItemTask *job = task->state;
    moves_add_folder(task, &job->moves, from, to);
    for (size_t i = 0; i < job->folders.all.count; i++) {
        const char *name = job->folders.all.items[i].name;
        if (!name_is_within(name, from) || !folders_is_one_models(&job->folders, name))
            continue;
        const char *moved = arena_format(&task->arena, "%s%s", to, name + strlen(from));
        if (!folders_is_in_models(moved))
            moves_add_marker(task, &job->moves, moved, MODEL_FOLDER_MARKER);
    }
    if (!folders_is_one_models(&job->folders, from))
        moves_add_marker(task, &job->moves, to, FOLDER_MARKER);
}

/* A sidecar that was left without its file keeps that file's name taken. Returns the name used. */
static const char *move_file(Task *task, const Item *item, const char *to)
{
    Catalog *catalog = task_catalog(task);
    Moves *moves = &((ItemTask *)task->state)->moves;
    const Asset *asset = catalog_find(catalog, item->id);
    const char *sidecar = asset && asset->source && asset->file.name ? asset->file.name : "";
    for (const char *wanted = to; listing_find(&catalog->listing, sidecar_of(task, to)) &&
                                  strcmp(sidecar_of(task, to), sidecar) != 0;)
        to = listing_new_name(&catalog->listing, path_folder(wanted), path_stem(wanted),
                              suffix_of(task, wanted), &task->arena);
    moves_add(task, moves, item->file, to);
    if (*sidecar)
        moves_add(task, moves, sidecar, sidecar_of(task, to));
    return to;
}

/* One that is there but not shown, such as "textures", becomes the user's, in their spelling. */
static void plan_folder(Task *task)
{
    ItemTask *job = task->state;
    const char *path = job->named.items[0].file;
    job->folders = folders_index(&task_catalog(task)->listing);
    const char *folder = resolve_folder(task, path);
    if (!*folder)
        task_fail(task, "a folder's name cannot be blank");
    else if (folders_is_shown(&job->folders, folder))
        task_fail(task, "there is already a folder called %s", folder);
    if (task->has_failed)
        return;
    const char *spelled = folder;
    if (listing_find_folder(&task_catalog(task)->listing, folder) && *path_file_name(path))
        spelled = listing_rename(&task_catalog(task)->listing, folder,
                                 bytes_of(path_file_name(path)), "", &task->arena);
    move_folder(task, folder, spelled);
    give_name(task, spelled);
}

static bool run_folder_create(Call *call)
{
    static TaskPhase *const phases[] = {scan_list,   scan_read,     scan_reconcile,
                                        plan_folder, MOVING_PHASES, NULL};
    static const TaskType type = {"Making a folder", phases, item_task_end, TASK_QUICK};
    return item_task_start(call, &type);
}

static void rename_folder(Task *task, const char *folder, Bytes title)
{
    const char *to = listing_rename(&task_catalog(task)->listing, folder, title, "", &task->arena);
    const char *wanted = name_make_safe(title, &task->arena);
    if (strcmp(path_file_name(to), wanted) != 0) {
        task_fail(task, "there is already a folder called %s", wanted);
        return;
    }
    move_folder(task, folder, to);
    give_name(task, to);
}

static bool require_filed(Task *task, const Item *item)
{
    if (item->kind == ITEM_FILE && !name_is_visible(item->file))
        task_fail(task, "%s is Firefly's own, and stays where it is", item->file);
    return !task->has_failed;
}

static void plan_rename(Task *task)
{
    const ItemTask *job = task->state;
    const Item *item = &job->items.items[0];
    if (job->items.count > 1 || item->kind == ITEM_DOCUMENT)
        task_fail(task, "name one thing to rename");
    else if (item->kind == ITEM_FOLDER)
        rename_folder(task, item->file, bytes_of(job->name));
    else if (bytes_is(path_stem(item->file), job->name))
        give_name(task, item->file);
    else
        give_name(task, move_file(task, item,
                                  listing_rename(&task_catalog(task)->listing, item->file,
                                                 bytes_of(job->name), suffix_of(task, item->file),
                                                 &task->arena)));
}

bool run_file_rename(Call *call)
{
    static TaskPhase *const phases[] = {ITEM_PHASES, items_require, plan_rename, MOVING_PHASES,
                                        NULL};
    static const TaskType type = {"Renaming", phases, item_task_end, TASK_QUICK};
    return item_task_start(call, &type);
}

/* An asset that is to be at the top goes to its standard folder, while that is seen through. */
static const char *folder_for(Task *task, const Item *item, const char *shown)
{
    const Workspace *workspace = workspace_of(task->tasks);
    const Asset *asset = catalog_find(&workspace->catalog, item->id);
    if (*shown || !asset)
        return shown;
    const char *standard = folders_standard(asset->kind);
    const char *existing = listing_find_folder(&workspace->catalog.listing, standard);
    return existing && folders_is_shown(&((const ItemTask *)task->state)->folders, existing)
               ? ""
               : standard;
}

static const char *name_in(Task *task, const char *folder, const char *file)
{
    return listing_new_name(&task_catalog(task)->listing, bytes_of(folder), path_stem(file),
                            suffix_of(task, file), &task->arena);
}

/* The side files of a model that has no folder of its own go beside it. */
static void move_with_side_files(Task *task, const Item *item, const char *folder)
{
    ItemTask *job = task->state;
    FileNames files = {0};
    move_file(task, item, name_in(task, folder, item->file));
    item_list_files(task_catalog(task), &job->folders, &job->link_counts, item, &files);
    for (size_t i = 0; i < files.count; i++)
        if (moves_destination(&job->moves, files.items[i]) == files.items[i])
            moves_add(task, &job->moves, files.items[i], name_in(task, folder, files.items[i]));
    array_free(&files);
}

static void hold_place(Task *task, const Item *item, const char *folder)
{
    if (item->file)
        commit_remove(task, item->file);
    if (*folder)
        commit_write(task, folders_place_holder(folder, item->id, &task->arena), bytes_of(""),
                     EXPECT_ANY, NULL);
}

static void move_item(Task *task, const Item *item, const char *shown)
{
    ItemTask *job = task->state;
    const char *whole = item_own_folder(&job->folders, item);
    const char *folder = folder_for(task, item, shown);
    if (!item->file || folders_held_document(item->file))
        hold_place(task, item, shown);
    else if (whole && name_is_within(shown, whole))
        task_fail(task, "%s cannot be moved into itself", whole);
    else if (whole)
        move_folder(task, whole,
                    listing_new_name(&task_catalog(task)->listing, bytes_of(folder),
                                     bytes_of(path_file_name(whole)), "", &task->arena));
    else if (require_filed(task, item))
        move_with_side_files(task, item, folder);
}

static void plan_moves(Task *task)
{
    ItemTask *job = task->state;
    const char *to = resolve_folder(task, job->to);
    for (size_t i = 0; !task->has_failed && i < job->items.count; i++) {
        const Item *item = &job->items.items[i];
        const char *from = item->file ? folders_shown_parent(&job->folders, item->file) : "";
        if (strcmp(from, to) == 0)
            continue;
        move_item(task, item, to);
        moves_add_marker(task, &job->moves, from, FOLDER_MARKER);
        moves_add_marker(task, &job->moves, to, FOLDER_MARKER);
    }
}

static bool run_asset_move(Call *call)
{
    static TaskPhase *const phases[] = {ITEM_PHASES, items_require, plan_moves, MOVING_PHASES,
                                        NULL};
    static const TaskType type = {"Moving", phases, item_task_end, TASK_QUICK};
    return item_task_start(call, &type);
}

static const Command commands[] = {
    {"asset.move", COMMAND_ACTION, run_asset_move, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"to", ARG_TEXT, REQUIRED}, ITEM_ARGUMENTS),
     .help = "Moves assets, scenes and folders into the folder `to`, which is made if need be; "
             "\"\" is the top. A model takes its side files along."},
    {"folder.create", COMMAND_ACTION, run_folder_create, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"folder", ARG_TEXT, REQUIRED}),
     .help = "Makes a folder, such as \"Props\" or \"Props/Chairs\", and gives its path."},
};

const CommandGroup filing_commands = COMMAND_GROUP("The workspace", commands);
