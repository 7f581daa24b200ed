/* Restoring a deletion. What comes back gives way to whatever has taken its name meanwhile. */
#include "base/text/path.h"
#include "edit/command/arguments.h"
#include "formats/file_types.h"
#include "io/commit/commit.h"
#include "io/notice.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/moves.h"
#include "workspace/filing/trash.h"
#include "workspace/loading.h"
#include "workspace/scan.h"

typedef struct {
    const char *name, *original;
    Id id;   /* of the asset that it holds, if any */
    Id hash; /* of its text; only for a prefab or material that was deleted alone */
} Deleted;

typedef struct {
    const char *named;
    Deleted *files;
    size_t count;
    Moves moves;
    const char *swapped; /* the file whose version has gone to the trash, or NULL */
} Restoring;

static void take_hash(Asker asker, Answer *answer)
{
    if (task_expect_ok(asker.task, answer))
        *(Id *)asker.subject = bytes_hash(answer->bytes);
}

static void list_deletion(Task *task)
{
    Restoring *restoring = task->state;
    const Listing *listing = &task_catalog(task)->listing;
    const char *named = restoring->named;
    if (!trash_original_name(named) || !listing_find(listing, named)) {
        task_fail(task, "%s is not in the trash", named);
        return;
    }
    size_t folder_size = (size_t)(trash_original_name(named) - named);
    restoring->files = ARENA_NEW(&task->arena, Deleted, listing->entries.count);
    for (size_t i = 0; i < listing->entries.count; i++) {
        if (strncmp(listing->entries.items[i].name, named, folder_size) != 0)
            continue;
        const char *name = arena_string(&task->arena, bytes_of(listing->entries.items[i].name));
        Deleted *file = &restoring->files[restoring->count++];
        *file = (Deleted){name, name + folder_size};
        if (name_holds_asset_id(name))
            trash_read_id(task, name, &file->id);
    }
    if (restoring->count == 1 && name_holds_asset_id(named))
        task_ask(task, (Request){REQUEST_READ, named}, take_hash, &restoring->files[0].hash);
}

static bool is_called(const Deleted *file, const char *leaf)
{
    return strcmp(path_file_name(file->original), leaf) == 0;
}

/* What a deletion was of: a folder, a model or one file. */
typedef struct {
    const char *folder; /* the one deleted, or the model's own; else NULL */
    const char *model;  /* NULL for a folder */
    const char *main;   /* the first file that is no sidecar */
    bool is_folder, is_obstructed;
} Subject;

/* The folder in "models" that the model had to itself, unless that has become the user's. */
static const char *unmarked_own_folder(Task *task, const char *model)
{
    Bytes second = name_next_folder(model, name_next_folder(model, (Bytes){0}));
    const char *folder = arena_string(&task->arena, second);
    const char *marker = name_join(second, FOLDER_MARKER, &task->arena);
    return folders_is_in_models(folder) && !listing_find(&task_catalog(task)->listing, marker)
               ? folder
               : NULL;
}

static bool holds_a_model(const Listing *listing, const char *folder)
{
    for (size_t i = 0; i < listing->entries.count; i++)
        if (name_is_within(listing->entries.items[i].name, folder) &&
            import_is_model(listing->entries.items[i].name))
            return true;
    return false;
}

static Subject find_subject(Task *task)
{
    const Restoring *restoring = task->state;
    const Listing *listing = &task_catalog(task)->listing;
    Subject subject = {0};
    for (const Deleted *file = restoring->files; file < restoring->files + restoring->count;
         file++) {
        bool marks_folder = is_called(file, FOLDER_MARKER);
        bool is_marker = marks_folder || is_called(file, MODEL_FOLDER_MARKER);
        Bytes folder = path_folder(file->original);
        if (is_marker && (!subject.folder || folder.size < strlen(subject.folder)))
            subject.folder = arena_string(&task->arena, folder);
        if (!subject.main && !path_has_extension(file->name, "ffasset"))
            subject.main = file->original;
        subject.model = import_is_model(file->name) ? file->original : subject.model;
        subject.is_folder |= marks_folder;
        subject.is_obstructed |= !is_marker && listing_is_taken(listing, file->original);
    }
    if (subject.model && !subject.is_folder) {
        subject.folder = subject.folder ? subject.folder : unmarked_own_folder(task, subject.model);
        subject.is_obstructed |= subject.folder && holds_a_model(listing, subject.folder);
    }
    return subject;
}

/* The names that start with `from` start with `to` instead. */
typedef struct {
    const char *from, *to;
    const char *new_own_folder; /* NULL unless a model gets one */
} Detour;

static Detour folder_detour(Task *task, const char *from, const char *to)
{
    return (Detour){*from ? arena_format(&task->arena, "%s/", from) : "",
                    arena_format(&task->arena, "%s/", to)};
}

/* A model's files keep their names and places among themselves, since it refers to them so. */
static Detour find_detour(Task *task, Subject subject)
{
    Listing *listing = &task_catalog(task)->listing;
    Arena *arena = &task->arena;
    if (!subject.is_obstructed || !subject.main)
        return (Detour){"", ""};
    if (subject.folder)
        return folder_detour(task, subject.folder,
                             listing_new_name(listing, path_folder(subject.folder),
                                              bytes_of(path_file_name(subject.folder)), "", arena));
    if (subject.model) {
        Bytes home = path_folder(subject.model);
        const char *own = listing_new_name(listing, home, path_stem(subject.model), "", arena);
        Detour detour = folder_detour(task, arena_string(arena, home), own);
        detour.new_own_folder = own;
        return detour;
    }
    return (Detour){subject.main,
                    listing_new_name(listing, path_folder(subject.main), path_stem(subject.main),
                                     arena_format(arena, ".%s", path_extension(subject.main)),
                                     arena)};
}

/* The version that is in use goes to the trash in its turn. */
static void swap_versions(Task *task, const Deleted *file, const KnownFile *current)
{
    if (file->hash == bytes_hash(buffer_bytes(&current->text))) {
        task_fail(task, "%s is already back, as %s", path_file_name(file->name), current->name);
        return;
    }
    trash_file(task, current->name, trash_new_folder(task));
    commit_move(task, file->name, current->name);
    ((Restoring *)task->state)->swapped = arena_string(&task->arena, bytes_of(current->name));
}

/* A second holder of an id would be skipped by every scan. A model or image gets a new id instead.
 * A prefab or material may have come back by other means, such as Undo or Paste. */
static void restore_file(Task *task, const Deleted *file, const char *to)
{
    Restoring *restoring = task->state;
    const Catalog *catalog = task_catalog(task);
    const Asset *holder = catalog_find(catalog, file->id);
    bool is_marker = is_called(file, FOLDER_MARKER) || is_called(file, MODEL_FOLDER_MARKER);
    if (world_find(&task_scene(task)->world, file->id) &&
        workspace_has_unsaved(workspace_of(task->tasks), file->id))
        task_fail(task, "%s is back already, with unsaved changes; save first",
                  path_file_name(file->name));
    else if ((holder && path_has_extension(to, "ffasset")) ||
             (is_marker && listing_find(&catalog->listing, to)))
        commit_remove(task, file->name);
    else if (!holder)
        moves_add(task, &restoring->moves, file->name, to);
    else if (restoring->count == 1)
        swap_versions(task, file, &holder->file);
}

static void plan_restoring(Task *task)
{
    Restoring *restoring = task->state;
    Detour detour = find_detour(task, find_subject(task));
    for (const Deleted *file = restoring->files; file < restoring->files + restoring->count;
         file++) {
        const char *to = bytes_starts_with(bytes_of(file->original), detour.from)
                             ? arena_format(&task->arena, "%s%s", detour.to,
                                            file->original + strlen(detour.from))
                             : file->original;
        restore_file(task, file, to);
    }
    if (detour.new_own_folder)
        moves_add_marker(task, &restoring->moves, detour.new_own_folder, MODEL_FOLDER_MARKER);
    moves_commit(task, &restoring->moves);
}

static void report_swap(Task *task)
{
    const char *swapped = ((const Restoring *)task->state)->swapped;
    if (swapped)
        notice_send(
            task->tasks, NOTICE_WARNING,
            "%s had come back already. That version is now in the trash, in place of this one.",
            swapped);
}

static void end_restoring(Task *task)
{
    moves_free(&((Restoring *)task->state)->moves);
}

static bool run_asset_restore(Call *call)
{
    static TaskPhase *const phases[] = {
        scan_list,   scan_read, scan_reconcile, list_deletion,  plan_restoring, commit_apply,
        report_swap, scan_list, scan_read,      scan_reconcile, loading_load,   NULL};
    static const TaskType type = {"Restoring", phases, end_restoring, TASK_QUICK};
    const char *file = argument_text(call, "file", "");
    Task *task = task_start(((Workspace *)call->context)->tasks, &type, sizeof(Restoring));
    ((Restoring *)task->state)->named = arena_string(&task->arena, bytes_of(file));
    return true;
}

static const Command commands[] = {
    {"asset.restore", COMMAND_ACTION, run_asset_restore, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"file", ARG_TEXT, REQUIRED}),
     .help = "Brings a `file` back from the trash, with what was deleted along with it. A name "
             "that has been taken meanwhile gets a number. A prefab or material that has come back "
             "meanwhile changes places with it."},
};

const CommandGroup trash_restore_commands = COMMAND_GROUP("The workspace", commands);
