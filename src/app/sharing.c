#include "app/sharing.h"

#include "app/app.h"
#include "app/loading.h"
#include "app/notice.h"
#include "app/opening.h"
#include "base/path.h"
#include "base/text.h"

typedef struct {
    const char *from; /* as the drop has it */
    const char *name; /* in the workspace */
    uint64_t hash_of_ours, hash_of_theirs;
    bool was_added;
} Incoming;

typedef struct {
    uint32_t source;
    Incoming *files; /* scenes last, so that none is there without what it refers to */
    size_t count, next, added_count;
    const char *scene; /* the first of them, or NULL */
    bool is_kept;      /* all have arrived, so a later failure leaves them */
} Merging;

static bool is_marker(const char *name)
{
    return strcmp(path_file_name(name), WORKSPACE_MARKER) == 0;
}

/* Journals, drafts, the trash and thumbnails stay behind, and so do other programs' own files. */
static bool travels(const char *name)
{
    static const char *const barred[] = {"", ".", "..", ".git", ".DS_Store"};
    for (Bytes rest = bytes_of(name); rest.size;) {
        Bytes part = bytes_take_until(&rest, '/');
        for (size_t i = 0; i < COUNT_OF(barred); i++)
            if (text_equal_ignoring_case(part, bytes_of(barred[i])))
                return false;
    }
    return *name && !bytes_starts_with(bytes_of(name), ".firefly/");
}

bool run_workspace_files(Call *call)
{
    const Listing *listing = &((const App *)call->context)->catalog.listing;
    JsonWriter *writer = call->result;
    Id version = 0;
    json_begin_object(writer);
    json_begin_array(json_key(writer, "names"));
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (travels(entry->name))
            json_write_string(writer, entry->name);
        if (travels(entry->name) || bytes_starts_with(bytes_of(entry->name), DRAFT_FOLDER))
            version = id_derive(version, bytes_hash(bytes_of(entry->stamp)));
    }
    json_end_array(writer);
    json_write_id(json_key(writer, "version"), version);
    json_end_object(writer);
    return true;
}

/* NULL if there is none. */
static const char *outermost_marker(const Drop *drop)
{
    const char *marker = NULL;
    for (size_t i = 0; i < drop->count; i++) {
        const char *name = drop->files[i].name;
        if (is_marker(name) && (!marker || strlen(name) < strlen(marker)))
            marker = name;
    }
    return marker;
}

bool sharing_is_workspace(const Drop *drop)
{
    return outermost_marker(drop) != NULL;
}

static bool is_present(const Task *task, const Incoming *file)
{
    return listing_find(&task->app->catalog.listing, file->name) != NULL;
}

static void take_hash(Asker asker, Answer *answer)
{
    if (task_expect_ok(asker.task, answer))
        *(uint64_t *)asker.subject = bytes_hash(answer->bytes);
}

/* One pair at a time, since each may be large. */
static void hash_namesakes(Task *task)
{
    Merging *merging = task->state;
    while (merging->next < merging->count) {
        Incoming *file = &merging->files[merging->next++];
        if (!is_present(task, file) || is_marker(file->name))
            continue;
        task_ask(task->app, task, (Request){REQUEST_READ, file->name}, take_hash,
                 &file->hash_of_ours);
        task_ask(task->app, task, (Request){REQUEST_READ, file->from, .source = merging->source},
                 take_hash, &file->hash_of_theirs);
        task_repeat_stage(task);
        return;
    }
}

static void refuse_if_any_differs(Task *task)
{
    Merging *merging = task->state;
    for (size_t i = 0; i < merging->count; i++)
        if (merging->files[i].hash_of_ours != merging->files[i].hash_of_theirs)
            task_fail(task,
                      "This workspace has a different %s, so nothing was imported. Import into a "
                      "new workspace, or rename that one.",
                      merging->files[i].name);
    merging->next = 0;
}

static void note_added(Asker asker, Answer *answer)
{
    Incoming *file = asker.subject;
    file->was_added = task_expect_ok(asker.task, answer);
    ((Merging *)asker.task->state)->added_count += file->was_added;
}

static void copy_new_files(Task *task)
{
    Merging *merging = task->state;
    while (merging->next < merging->count) {
        Incoming *file = &merging->files[merging->next++];
        if (is_present(task, file))
            continue;
        task_ask(task->app, task,
                 (Request){REQUEST_COPY, file->from, file->name, .source = merging->source},
                 note_added, file);
        task_repeat_stage(task);
        return;
    }
    merging->is_kept = true;
}

static void finish_merge(Task *task)
{
    App *app = task->app;
    const Merging *merging = task->state;
    notice_send(app, NOTICE_INFO, "Added %zu %s to the workspace.", merging->added_count,
                merging->added_count == 1 ? "file" : "files");
    if (merging->scene && !app->file.name && !app_is_unsaved(app))
        task_run_command(task, bytes_of(open_command_for(merging->scene, &task->arena)));
}

static void end_merge(Task *task)
{
    const Merging *merging = task->state;
    if (merging->is_kept)
        return;
    for (size_t i = 0; i < merging->count; i++)
        if (merging->files[i].was_added)
            task_ask(task->app, NULL, (Request){REQUEST_REMOVE, merging->files[i].name},
                     task_ignore_answer, NULL);
}

/* Lists either the scenes or the other files that lie beside `marker`, or below. */
static void list_incoming(Task *task, const Drop *drop, const char *marker, bool wants_scenes)
{
    Merging *merging = task->state;
    size_t folder_size = (size_t)(path_file_name(marker) - marker);
    for (size_t i = 0; i < drop->count; i++) {
        const char *from = drop->files[i].name;
        if (strncmp(from, marker, folder_size) != 0 || !travels(from + folder_size) ||
            path_has_extension(from, "ffscene") != wants_scenes)
            continue;
        from = arena_string(&task->arena, bytes_of(from));
        merging->files[merging->count++] = (Incoming){from, from + folder_size};
        if (wants_scenes && !merging->scene && name_is_visible(from + folder_size))
            merging->scene = from + folder_size;
    }
}

bool sharing_start_merge(App *app, const Drop *drop, Error *error)
{
    static TaskStage *const stages[] = {
        scan_list, hash_namesakes, refuse_if_any_differs, copy_new_files, scan_list,
        scan_read, scan_reconcile, loading_load,          finish_merge,   NULL};
    static const TaskType type = {"Importing", stages, end_merge};
    const char *marker = outermost_marker(drop);
    if (!marker)
        return error_set(error, "That is not a workspace: it has no " WORKSPACE_MARKER ".");

    Task *task = task_start(app, &type, sizeof(Merging));
    *(Merging *)task->state =
        (Merging){drop->source, ARENA_NEW(&task->arena, Incoming, drop->count)};
    list_incoming(task, drop, marker, false);
    list_incoming(task, drop, marker, true);
    return true;
}
