/* Saving: the scene and its edited prefabs and materials, as one commit. What others have changed
 * in those files is merged in first, and nothing is written while a conflict is open. */
#include "base/json/envelope.h"
#include "base/text/path.h"
#include "document/open_scene.h"
#include "edit/command/arguments.h"
#include "io/commit/commit.h"
#include "io/notice.h"
#include "scene/file/document_write.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/trash.h"
#include "workspace/loading.h"
#include "workspace/scan.h"
#include "workspace/user_search.h"

/* How many records become JSON in about 20 ms of a page's time. */
enum { RECORDS_IN_A_TURN = 5000 };

typedef struct {
    Id document;
    KnownFile *known;     /* NULL for an asset that has no file yet */
    const char *name;     /* where it is to go */
    const char *expected; /* what is there now */
    Buffer text;          /* empty for a document that no longer exists */
    Pooled title;
    const char *stamp; /* once it is written */
} Write;

typedef struct {
    const char *file; /* another name for the scene */
    bool overwrites;  /* whatever is in the files */
    bool replaces;    /* another scene that has that name */

    ARRAY(Write) writes; /* the scene's is the last */
    DocumentWriter scene_writer;
    UserSearch search; /* for what has gone to the trash */
    uint64_t state;
    uint32_t history_revision;
} Saving;

static bool is_save_as(const Task *task)
{
    const char *file = ((const Saving *)task->state)->file;
    return file && !(open_scene_of(task->tasks)->file.name &&
                     strcmp(file, open_scene_of(task->tasks)->file.name) == 0);
}

static bool merges_scene(const Task *task)
{
    return !is_save_as(task) && !((const Saving *)task->state)->overwrites;
}

static void merge_assets(Task *task)
{
    workspace_of(task->tasks)->scan.spares_edits = ((const Saving *)task->state)->overwrites;
    scan_reconcile(task);
}

static void look_at_scene(Task *task)
{
    if (merges_scene(task))
        scene_file_look(task);
}

static void merge_scene(Task *task)
{
    if (merges_scene(task))
        scene_file_merge(task);
    loading_start(workspace_of(task->tasks));
}

/* Saving under another name leaves the other writer's scene as it is, so there is no dispute. */
static bool is_settled_by_saving(const Task *task, Id document)
{
    return ((const Saving *)task->state)->overwrites ||
           (document == SCENE_DOCUMENT && is_save_as(task));
}

static void refuse_open_conflicts(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const Conflicts *conflicts = &open->history->conflicts;
    for (size_t i = 0; i < conflicts->list.count; i++) {
        Id document = conflict_document(conflicts, i);
        if (!is_settled_by_saving(task, document) &&
            conflicts_is_open(conflicts, &open->scene->world, conflicts->list.items[i].id))
            warnings_add(&open->refused_files, "%s", open_scene_name_of(open, document));
    }
    if (open->refused_files.count)
        task_fail(task,
                  "%s has changed outside this editor in ways that conflict with your changes, so "
                  "it was not overwritten",
                  open->refused_files.items[0]);
}

static bool is_new_name(const Write *write)
{
    return !write->known || !write->known->name || strcmp(write->known->name, write->name) != 0;
}

static void plan_asset(Task *task, const Folders *folders, Id document)
{
    OpenScene *open = open_scene_of(task->tasks);
    const World *world = &open->scene->world;
    Entity root = world_find(world, document);
    Asset *asset = catalog_find(&open->workspace->catalog, document);
    Write write = {document, asset ? &asset->file : NULL, asset ? asset->file.name : NULL};
    if (root && !world_has(world, root, COMPONENT_IMPORTED)) {
        document_write(open->scene, document, asset ? asset->file.unknown_keys : (Pooled){0},
                       &write.text);
        write.title = ((const Name *)world_get(world, root, COMPONENT_NAME))->text;
    }
    if (write.text.size && !asset)
        write.name = folders_name_document(task, folders, document);
    bool is_unchanged =
        asset && bytes_equal(buffer_bytes(&write.text), buffer_bytes(&asset->file.text));
    if (!write.name || is_unchanged) {
        buffer_free(&write.text);
        return;
    }
    write.name = arena_string(&task->arena, bytes_of(write.name));
    array_push(&((Saving *)task->state)->writes, write);
}

static void plan_scene(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    Saving *saving = task->state;
    Write write = {SCENE_DOCUMENT, &open->file, saving->file ? saving->file : open->file.name};
    write.name = write.name ? arena_string(&task->arena, bytes_of(write.name))
                            : listing_new_name(&open->workspace->catalog.listing, (Bytes){0},
                                               bytes_of(open->title), ".ffscene", &task->arena);
    array_push(&saving->writes, write);
    document_writer_begin(&saving->scene_writer, open->scene, SCENE_DOCUMENT,
                          open->file.unknown_keys, &array_last(&saving->writes).text);
}

/* A file may have been touched, or checked out again, and still be the one we know. */
static void compare_file(Asker asker, Answer *answer)
{
    Write *write = asker.subject;
    if (answer->outcome == OUTCOME_MISSING) {
        write->expected = EXPECT_ABSENT;
    } else if (task_expect_ok(asker.task, answer)) {
        write->expected = arena_string(&asker.task->arena, bytes_of(answer->stamp));
        bool is_known =
            !is_new_name(write) && bytes_equal(answer->bytes, buffer_bytes(&write->known->text));
        if (!is_known && !bytes_equal(answer->bytes, buffer_bytes(&write->text)))
            warnings_add(&open_scene_of(asker.tasks)->refused_files, "%s", write->name);
    }
}

/* The whole state is taken at one moment. Editing can go on while it is written. */
static void plan_writes(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    Saving *saving = task->state;
    history_settle(open->history);
    refuse_open_conflicts(task);
    if (task->has_failed)
        return;
    saving->state = history_state(open->history);
    saving->history_revision = open->history->revision;
    Folders folders = folders_index(&open->workspace->catalog.listing);
    for (size_t i = 0; i < open->unsaved.count; i++)
        if (open->unsaved.items[i] != SCENE_DOCUMENT)
            plan_asset(task, &folders, open->unsaved.items[i]);
    folders_free(&folders);
    plan_scene(task);
    if (saving->scene_writer.lines.count > RECORDS_IN_A_TURN)
        task_pause(task);
}

static void make_scene_text(Task *task)
{
    if (document_writer_continue(&((Saving *)task->state)->scene_writer, RECORDS_IN_A_TURN))
        task_resume_later(task);
}

/* What could not be opened again is not saved. */
static void check_sizes(Task *task)
{
    const Saving *saving = task->state;
    for (size_t i = 0; i < saving->writes.count; i++)
        if (saving->writes.items[i].text.size > JSON_MAX_SIZE)
            task_fail(task,
                      "%s would pass the limit of 512 MB; make prefabs of what repeats, or split "
                      "the scene",
                      saving->writes.items[i].name);
}

static void check_files(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    Saving *saving = task->state;
    for (Write *write = saving->writes.items; write < saving->writes.items + saving->writes.count;
         write++) {
        const FileEntry *entry = listing_find(&open->workspace->catalog.listing, write->name);
        if (!entry)
            write->expected = EXPECT_ABSENT;
        else if (saving->overwrites ||
                 (saving->replaces && write->document == SCENE_DOCUMENT && is_new_name(write)))
            write->expected = EXPECT_ANY;
        else if (!is_new_name(write) && write->known->stamp &&
                 strcmp(entry->stamp, write->known->stamp) == 0)
            write->expected = arena_string(&task->arena, bytes_of(entry->stamp));
        else
            task_ask(task, (Request){REQUEST_READ, write->name}, compare_file, write);
    }
}

static void fail_on_refused_files(Task *task)
{
    const Warnings *refused = &open_scene_of(task->tasks)->refused_files;
    const Saving *saving = task->state;
    if (!refused->count)
        return;
    bool is_other_file = is_new_name(&array_last(&saving->writes)) &&
                         strcmp(refused->items[0], array_last(&saving->writes).name) == 0;
    task->has_failed = true;
    error_write(&task->error, "%s %s, so it was not overwritten", refused->items[0],
                is_other_file ? "already exists" : "has changed outside this editor");
}

static void commit_marker(Task *task)
{
    Buffer text = {0};
    JsonWriter writer = {&text};
    envelope_begin(&writer, "workspace");
    json_end_object(&writer);
    buffer_append_byte(&text, '\n');
    commit_write(task, WORKSPACE_MARKER,
                 (Bytes){arena_copy(&task->arena, text.data, text.size), text.size}, EXPECT_ANY,
                 NULL);
    buffer_free(&text);
}

/* A deleted asset goes to the trash, and a renamed one's file follows its name. */
static void commit_asset(Task *task, Write *write)
{
    OpenScene *open = open_scene_of(task->tasks);
    const Asset *asset = catalog_find(&open->workspace->catalog, write->document);
    if (!write->text.size) {
        if (strcmp(write->expected, EXPECT_ABSENT) != 0)
            commit_move(task, write->name,
                        arena_format(&task->arena, "%s%s", trash_new_folder(task), write->name));
        return;
    }
    commit_write(task, write->name, buffer_bytes(&write->text), write->expected, &write->stamp);
    if (!asset || !asset->title.index || asset->title.index == write->title.index)
        return;
    const char *to =
        listing_rename(&open->workspace->catalog.listing, write->name,
                       pool_bytes(&open->scene->pool, write->title),
                       asset->kind == ASSET_PREFAB ? ".ffprefab" : ".ffmaterial", &task->arena);
    if (strcmp(to, write->name) != 0)
        commit_move(task, write->name, to);
}

/* Another scene that had the name goes to the trash. */
static void commit_scene(Task *task, Write *write)
{
    if (((const Saving *)task->state)->replaces && is_new_name(write) &&
        listing_find(&workspace_of(task->tasks)->catalog.listing, write->name)) {
        trash_file(task, write->name, trash_new_folder(task));
        write->expected = EXPECT_ABSENT;
    }
    bool is_on_disk = !is_new_name(write) && write->known->stamp &&
                      strcmp(write->expected, write->known->stamp) == 0;
    if (is_on_disk && bytes_equal(buffer_bytes(&write->text), buffer_bytes(&write->known->text)))
        write->stamp = write->expected;
    else
        commit_write(task, write->name, buffer_bytes(&write->text), write->expected, &write->stamp);
}

static void note_changes(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    Saving *saving = task->state;
    JournalBases versions = {0};
    for (size_t i = 0; i < saving->writes.count; i++) {
        Write *write = &saving->writes.items[i];
        array_push(&versions,
                   (JournalBase){write->document, .hash = bytes_hash(buffer_bytes(&write->text))});
        (write->document == SCENE_DOCUMENT ? commit_scene : commit_asset)(task, write);
    }
    if (!listing_find(&open->workspace->catalog.listing, WORKSPACE_MARKER))
        commit_marker(task);
    journal_record_saving(open, &versions);
    array_free(&versions);
}

/* A file that was renamed is found again by the next scan. */
static void note_written(OpenScene *open, Write *write)
{
    if (write->document == SCENE_DOCUMENT) {
        buffer_free(&open->file.text);
        open->file.text = write->text; /* it may be too large to copy */
        write->text = (Buffer){0};
        known_file_set(&open->file, write->name, write->stamp, buffer_bytes(&open->file.text));
        return;
    }
    Asset *asset = catalog_find(&open->workspace->catalog, write->document);
    if (!asset)
        asset = catalog_add(&open->workspace->catalog, write->document,
                            path_has_extension(write->name, "ffprefab") ? ASSET_PREFAB
                                                                        : ASSET_MATERIAL);
    known_file_set(&asset->file, write->text.size ? write->name : NULL, write->stamp,
                   buffer_bytes(&write->text));
    asset->title = write->title;
}

static void drop_settled_conflicts(const Task *task)
{
    Conflicts *conflicts = &open_scene_of(task->tasks)->history->conflicts;
    for (size_t i = conflicts->list.count; i-- > 0;)
        if (is_settled_by_saving(task, conflict_document(conflicts, i)))
            conflicts_remove(conflicts, conflicts->list.items[i].id);
    history_count_conflicts(open_scene_of(task->tasks)->history);
}

static void note_saved(Task *task)
{
    OpenScene *open = open_scene_of(task->tasks);
    const Saving *saving = task->state;
    bool was_edited_since = open->history->revision != saving->history_revision;
    drop_settled_conflicts(task);
    for (size_t i = 0; i < saving->writes.count; i++)
        note_written(open, &saving->writes.items[i]);
    open->saved_state = saving->state;
    open->is_example = false;
    open_scene_set_title(open, path_stem(open->file.name));
    scene_file_note_others(open);
    if (was_edited_since) {
        journal_record_state(open);
    } else {
        journal_forget_unsaved(open);
        journal_discard(open, task);
    }
    json_write_string(&(JsonWriter){&task->result}, open->file.name);
    notice_send(open->tasks, NOTICE_INFO, "Saved %s", open->file.name);
}

/* Undoing the making of a prefab deletes it unasked, and another scene may have used it since. */
static void search_for_bereft(Task *task)
{
    Saving *saving = task->state;
    for (size_t i = 0; i < saving->writes.count; i++)
        if (saving->writes.items[i].document != SCENE_DOCUMENT &&
            !saving->writes.items[i].text.size)
            user_search_add_id(&saving->search, saving->writes.items[i].document);
    user_search_start(task, &saving->search);
}

static void report_bereft(Task *task)
{
    const Saving *saving = task->state;
    const UserSearch *search = &saving->search;
    for (size_t i = 0; i < saving->writes.count; i++)
        if (id_map_get(&search->used, saving->writes.items[i].document))
            notice_send(task->tasks, NOTICE_WARNING,
                        "%s is now in the trash, but the %s \"%s\"%s without it. The Workspace "
                        "panel can restore it.",
                        saving->writes.items[i].name, search->users.items[0].kind,
                        search->users.items[0].name,
                        search->users.count > 1 ? " and others are left" : " is left");
}

static void end_saving(Task *task)
{
    Saving *saving = task->state;
    if (task->has_failed && commit_conflict(task) && saving->writes.count) {
        warnings_add(&open_scene_of(task->tasks)->refused_files, "%s", commit_conflict(task));
        fail_on_refused_files(task);
    }
    for (size_t i = 0; i < saving->writes.count; i++)
        buffer_free(&saving->writes.items[i].text);
    array_free(&saving->writes);
    user_search_free(&saving->search);
}

static bool check_scene_name(const char *name, Error *error)
{
    if (!name_is_visible(name) || name[0] == '/' || strstr(name, "//") || strchr(name, '\\'))
        return error_set(error,
                         "\"%s\" is not a name inside the workspace; use the like of \"Kitchen\" "
                         "or \"rooms/Kitchen\"",
                         name);
    return true;
}

static bool run_save(Call *call)
{
    /* clang-format off */
    static TaskPhase *const phases[] = {
        scan_list, scan_read, merge_assets, look_at_scene, merge_scene,
        plan_writes, make_scene_text, check_sizes, check_files, fail_on_refused_files,
        note_changes, commit_apply, note_saved,
        scan_list, scan_read, scan_reconcile, search_for_bereft, report_bereft, NULL};
    /* clang-format on */
    static const TaskType type = {"Saving", phases, end_saving, TASK_QUICK};
    Saving saving = {.overwrites = argument_bool(call, "overwrite", false),
                     .replaces = argument_bool(call, "replace", false)};
    const char *file = argument_text(call, "file", NULL);
    if (file && !path_has_extension(file, "ffscene"))
        file = arena_format(call->arena, "%s.ffscene", file);
    if (file && !check_scene_name(file, call->error))
        return false;

    warnings_free(&((OpenScene *)call->context)->refused_files);
    Task *task = task_start(((OpenScene *)call->context)->tasks, &type, sizeof(Saving));
    saving.file = file ? arena_string(&task->arena, bytes_of(file)) : NULL;
    *(Saving *)task->state = saving;
    return true;
}

static bool run_save_text(Call *call)
{
    Buffer text = {0};
    document_write(call->scene, SCENE_DOCUMENT,
                   ((const OpenScene *)call->context)->file.unknown_keys, &text);
    json_write_text(call->result, buffer_bytes(&text));
    buffer_free(&text);
    return true;
}

static const Command commands[] = {
    {"save", COMMAND_ACTION, run_save, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"file", ARG_TEXT}, {"replace", ARG_BOOL}, {"overwrite", ARG_BOOL}),
     .help = "Saves the scene with its edited prefabs and materials, and gives its path in the "
             "workspace. `file` saves under another name, and over another scene only if `replace` "
             "is true. Changes made outside are merged in first, and the save is refused if any "
             "conflict with yours. `overwrite` writes your version over whatever the files hold."},
    {"save.text", COMMAND_QUERY, run_save_text},
};

const CommandGroup save_commands = COMMAND_GROUP("Saving", commands);
