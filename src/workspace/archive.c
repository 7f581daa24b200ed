#include "workspace/archive.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "io/commit/commit.h"
#include "io/notice.h"
#include "workspace/filing/folders.h"
#include "workspace/loading.h"
#include "workspace/scan.h"

typedef struct {
    const char *from; /* as the drop has it */
    const char *name; /* in the workspace */
    uint64_t hash_of_ours, hash_of_theirs;
} Incoming;

typedef struct {
    uint32_t source;
    Incoming *files;
    size_t count, next, added_count;
    const char *scene; /* the first among them, or NULL */
} Merging;

static bool is_marker(const char *name)
{
    return strcmp(path_file_name(name), WORKSPACE_MARKER) == 0;
}

bool archive_takes(const char *name)
{
    static const char *const barred[] = {"", ".", "..", ".git", ".DS_Store"};
    for (Bytes rest = bytes_of(name); rest.size;) {
        Bytes part = bytes_take_until(&rest, '/');
        for (size_t i = 0; i < COUNT_OF(barred); i++)
            if (text_equal_ignoring_case(part, bytes_of(barred[i])))
                return false;
    }
    return *name && !bytes_starts_with(bytes_of(name), ".firefly/") && !folders_held_document(name);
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

bool archive_is_workspace(const Drop *drop)
{
    return outermost_marker(drop) != NULL;
}

static bool is_present(const Task *task, const Incoming *file)
{
    return listing_find(&task_catalog(task)->listing, file->name) != NULL;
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
        task_ask(task, (Request){REQUEST_READ, file->name}, take_hash, &file->hash_of_ours);
        task_ask(task, (Request){REQUEST_READ, file->from, .source = merging->source}, take_hash,
                 &file->hash_of_theirs);
        task_repeat_phase(task);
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
}

static void copy_new_files(Task *task)
{
    Merging *merging = task->state;
    for (size_t i = 0; i < merging->count; i++) {
        const Incoming *file = &merging->files[i];
        if (is_present(task, file))
            continue;
        commit_copy(task, merging->source, file->from, file->name);
        merging->added_count += name_is_visible(file->name);
    }
}

static void pass_turning_back(Task *task)
{
    task->must_finish = true;
}

static void open_their_scene(Task *task)
{
    const WorkspaceClient *client = &workspace_of(task->tasks)->client;
    client->open_scene(client->context, ((const Merging *)task->state)->scene);
}

static void finish_merge(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    const Merging *merging = task->state;
    notice_send(workspace->tasks, NOTICE_INFO, "Added %zu %s to the workspace.",
                merging->added_count, merging->added_count == 1 ? "file" : "files");
    OpenFiles open = workspace_open_files(workspace);
    if (merging->scene && !task->has_lost_scene && !open.file->name && !open.is_unsaved)
        task_hand_over(task, open_their_scene);
}

/* Lists the files that lie beside `marker`, or below. */
static void list_incoming(Task *task, const Drop *drop, const char *marker)
{
    Merging *merging = task->state;
    size_t folder_size = (size_t)(path_file_name(marker) - marker);
    for (size_t i = 0; i < drop->count; i++) {
        const char *from = drop->files[i].name;
        if (strncmp(from, marker, folder_size) != 0 || !archive_takes(from + folder_size))
            continue;
        from = arena_string(&task->arena, bytes_of(from));
        merging->files[merging->count++] = (Incoming){from, from + folder_size};
        if (!merging->scene && path_has_extension(from, "ffscene") &&
            name_is_visible(from + folder_size))
            merging->scene = from + folder_size;
    }
}

bool archive_start_import(Workspace *workspace, const Drop *drop, Error *error)
{
    static TaskPhase *const phases[] = {scan_list,      hash_namesakes, refuse_if_any_differs,
                                        copy_new_files, commit_apply,   pass_turning_back,
                                        scan_list,      scan_read,      scan_reconcile,
                                        loading_load,   finish_merge,   NULL};
    static const TaskType type = {"Importing", phases, NULL, TASK_IMPORT};
    const char *marker = outermost_marker(drop);
    if (!marker) {
        /* A zip arrives as a folder of its name. */
        Bytes first = bytes_of(drop->count && drop->files[0].name ? drop->files[0].name : "");
        Bytes name = bytes_take_until(&first, '/');
        return error_set(error, "\"%.*s\" is not a workspace: it has no " WORKSPACE_MARKER ".",
                         BYTES_ARGUMENTS(name));
    }

    Task *task = task_start(workspace->tasks, &type, sizeof(Merging));
    *(Merging *)task->state =
        (Merging){drop->source, ARENA_NEW(&task->arena, Incoming, drop->count)};
    list_incoming(task, drop, marker);
    return true;
}
