#include "workspace/filing/trash.h"

#include "base/json/envelope.h"
#include "base/text/path.h"
#include "edit/command/command.h"
#include "io/commit/commit.h"
#include "workspace/filing/items.h"

const char *trash_new_folder(Task *task)
{
    return arena_format(&task->arena, TRASH_FOLDER "%s/",
                        id_format(id_generate(&task_scene(task)->ids)).text);
}

void trash_file(Task *task, const char *name, const char *folder)
{
    commit_move(task, name, arena_format(&task->arena, "%s%s", folder, name));
}

FileNames trash_list_asset(const Catalog *catalog, const Asset *asset)
{
    Folders folders = folders_index(&catalog->listing);
    IdMap link_counts = dependencies_count_links(catalog);
    Item item = {asset->kind == ASSET_MODEL ? ITEM_MODEL : ITEM_IMAGE, asset->id, asset->source};
    FileNames files = {0};
    item_list_files(catalog, &folders, &link_counts, &item, &files);
    id_map_free(&link_counts);
    folders_free(&folders);
    return files;
}

const Json *trash_read_header(const char *name, Bytes text, Arena *arena)
{
    return envelope_read(text, path_extension(name) + strlen("ff"), arena, &(Error){0});
}

typedef struct {
    const char *name;
    Id *id;
} IdRead;

static void take_id(Asker asker, Answer *answer)
{
    const IdRead *read = asker.subject;
    Arena arena = {0};
    const Json *header =
        answer->outcome == OUTCOME_OK ? trash_read_header(read->name, answer->bytes, &arena) : NULL;
    id_parse(bytes_of(json_string_or(json_get(header, "id"), "")), read->id);
    arena_free(&arena);
}

void trash_read_id(Task *task, const char *name, Id *id)
{
    IdRead *read = ARENA_NEW(&task->arena, IdRead, 1);
    read->name = arena_string(&task->arena, bytes_of(name));
    read->id = id;
    task_ask(task, (Request){REQUEST_READ, name}, take_id, read);
}

typedef struct {
    const char *name;
    Id id; /* if it is a sidecar */
} Discard;

typedef struct {
    Discard *files;
    size_t count;
    UserSearch search;
} Emptying;

static bool is_spared_earlier(const char *name)
{
    return bytes_starts_with(bytes_of(name), GONE_FOLDER);
}

static void list_discards(Task *task)
{
    Emptying *emptying = task->state;
    const Listing *listing = &task_catalog(task)->listing;
    emptying->files = ARENA_NEW(&task->arena, Discard, listing->entries.count);
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *name = listing->entries.items[i].name;
        if (!trash_original_name(name) && !is_spared_earlier(name))
            continue;
        Discard *file = &emptying->files[emptying->count++];
        file->name = arena_string(&task->arena, bytes_of(name));
        if (path_has_extension(name, "ffasset"))
            trash_read_id(task, name, &file->id);
    }
}

static void search_for_users(Task *task)
{
    Emptying *emptying = task->state;
    for (size_t i = 0; i < emptying->count; i++)
        if (!catalog_find(task_catalog(task), emptying->files[i].id))
            user_search_add_id(&emptying->search, emptying->files[i].id);
    user_search_start(task, &emptying->search);
}

/* Not as a commit, which needs room on a disk that may be full. */
static void remove_discards(Task *task)
{
    const Emptying *emptying = task->state;
    for (size_t i = 0; i < emptying->count; i++) {
        const Discard *file = &emptying->files[i];
        Request request = {REQUEST_REMOVE, file->name};
        if (id_map_get(&emptying->search.used, file->id)) {
            if (is_spared_earlier(file->name))
                continue;
            request.kind = REQUEST_MOVE;
            request.to =
                arena_format(&task->arena, GONE_FOLDER "%s", file->name + strlen(TRASH_FOLDER));
        }
        task_ask(task, request, NULL, NULL);
    }
}

static void end_emptying(Task *task)
{
    user_search_free(&((Emptying *)task->state)->search);
}

static bool run_trash_empty(Call *call)
{
    static TaskPhase *const phases[] = {scan_list,       list_discards, search_for_users,
                                        remove_discards, scan_list,     NULL};
    static const TaskType type = {"Emptying the trash", phases, end_emptying, TASK_QUICK};
    task_start(((Workspace *)call->context)->tasks, &type, sizeof(Emptying));
    return true;
}

static const Command commands[] = {
    {"trash.empty", COMMAND_ACTION, run_trash_empty, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .help = "Deletes all that is in the trash, for good."},
};

const CommandGroup trash_commands = COMMAND_GROUP("The workspace", commands);
