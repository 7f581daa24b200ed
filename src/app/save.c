/* Saving: prefabs and materials first and the scene last, each file atomically, so that a scene on
 * disk never refers to something that is not there. Nothing is written until every file is known
 * to be as we last saw it. */
#include "app/app.h"
#include "app/notice.h"
#include "app/trash.h"
#include "base/path.h"
#include "edit/arguments.h"
#include "scene/document_write.h"
#include "scene/envelope.h"

typedef struct {
    Id document;
    KnownFile *known;     /* NULL for an asset that has no file yet */
    const char *name;     /* where it is to go */
    const char *expected; /* what is there now */
    Buffer text;          /* empty for a document that no longer exists */
    Pooled title;
} Write;

typedef struct {
    const char *file; /* another name for the scene */
    bool is_forced;
    ARRAY(Write) writes; /* the scene's is the last */
    DocumentWriter scene_writer;
    uint64_t state, edit_count;
} Saving;

static bool is_new_name(const Write *write)
{
    return !write->known || !write->known->name || strcmp(write->known->name, write->name) != 0;
}

static void plan_asset(Task *task, Id document)
{
    App *app = task->app;
    const World *world = &app->scene.world;
    Entity root = world_find(world, document);
    Asset *asset = catalog_find(&app->catalog, document);
    Write write = {document, asset ? &asset->file : NULL, asset ? asset->file.name : NULL};
    if (root && !world_has(world, root, COMPONENT_IMPORTED)) {
        document_write(&app->scene, document, asset ? asset->file.unknown_keys : (Pooled){0},
                       &write.text);
        write.title = ((const Name *)world_get(world, root, COMPONENT_NAME))->text;
    }
    if (write.text.size && !asset) {
        bool is_prefab = is_object(world, root);
        write.name =
            listing_new_name(&app->catalog.listing, bytes_of(is_prefab ? "prefabs" : "materials"),
                             bytes_of(scene_name(&app->scene, root)),
                             is_prefab ? ".ffprefab" : ".ffmaterial", &task->arena);
    }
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
    App *app = task->app;
    Saving *saving = task->state;
    Write write = {SCENE_DOCUMENT, &app->file, saving->file ? saving->file : app->file.name};
    write.name = write.name ? arena_string(&task->arena, bytes_of(write.name))
                            : listing_new_name(&app->catalog.listing, (Bytes){0},
                                               bytes_of(app->title), ".ffscene", &task->arena);
    array_push(&saving->writes, write);
    document_writer_begin(&saving->scene_writer, &app->scene, SCENE_DOCUMENT,
                          app->file.unknown_keys, &array_last(&saving->writes).text);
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
            warnings_add(&asker.app->conflicts, "%s", write->name);
    }
}

/* The whole state is taken at one moment. Editing can go on while it is written. */
static void plan_writes(Task *task)
{
    App *app = task->app;
    Saving *saving = task->state;
    history_settle(&app->history);
    saving->state = history_state(&app->history);
    saving->edit_count = app->journal.edit_count;
    for (size_t i = 0; i < app->unsaved.count; i++)
        if (app->unsaved.items[i] != SCENE_DOCUMENT)
            plan_asset(task, app->unsaved.items[i]);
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
    App *app = task->app;
    Saving *saving = task->state;
    warnings_free(&app->conflicts);
    for (Write *write = saving->writes.items; write < saving->writes.items + saving->writes.count;
         write++) {
        const FileEntry *entry = listing_find(&app->catalog.listing, write->name);
        if (!entry)
            write->expected = EXPECT_ABSENT;
        else if (saving->is_forced)
            write->expected = EXPECT_ANY;
        else if (!is_new_name(write) && write->known->stamp &&
                 strcmp(entry->stamp, write->known->stamp) == 0)
            write->expected = arena_string(&task->arena, bytes_of(entry->stamp));
        else
            task_ask(app, task, (Request){REQUEST_READ, write->name}, compare_file, write);
    }
}

static void fail_on_conflict(Task *task)
{
    const Warnings *conflicts = &task->app->conflicts;
    const Saving *saving = task->state;
    if (!conflicts->count)
        return;
    bool is_other_file = is_new_name(&array_last(&saving->writes)) &&
                         strcmp(conflicts->items[0], array_last(&saving->writes).name) == 0;
    task_fail(task, "%s %s, so it was not overwritten", conflicts->items[0],
              is_other_file ? "already exists" : "has changed outside this editor");
}

static void note_written(Asker asker, Answer *answer)
{
    Write *write = asker.subject;
    if (answer->outcome == OUTCOME_CONFLICT) {
        warnings_add(&asker.app->conflicts, "%s", write->name);
        fail_on_conflict(asker.task);
    }
    if (!task_expect_ok(asker.task, answer))
        return;
    if (!write->known)
        write->known = &catalog_add(&asker.app->catalog, write->document,
                                    path_has_extension(write->name, "ffprefab") ? ASSET_PREFAB
                                                                                : ASSET_MATERIAL)
                            ->file;
    known_file_set(write->known, write->name, answer->stamp, buffer_bytes(&write->text));
}

static void ask_write(Task *task, Write *write)
{
    task_ask(task->app, task,
             (Request){REQUEST_WRITE, write->name, .expected = write->expected,
                       .bytes = buffer_bytes(&write->text)},
             note_written, write);
}

static void write_assets(Task *task)
{
    App *app = task->app;
    Saving *saving = task->state;
    for (size_t i = 0; i + 1 < saving->writes.count; i++)
        if (saving->writes.items[i].text.size)
            ask_write(task, &saving->writes.items[i]);

    if (!listing_find(&app->catalog.listing, WORKSPACE_MARKER)) {
        Buffer text = {0};
        JsonWriter writer = {&text};
        envelope_begin(&writer, "workspace");
        json_end_object(&writer);
        buffer_append_byte(&text, '\n');
        task_ask(app, task,
                 (Request){REQUEST_WRITE, WORKSPACE_MARKER, .expected = EXPECT_ANY,
                           .bytes = {arena_copy(&task->arena, text.data, text.size), text.size}},
                 NULL, NULL);
        buffer_free(&text);
    }
}

static void write_scene(Task *task)
{
    Write *write = &array_last(&((Saving *)task->state)->writes);
    bool is_on_disk = !is_new_name(write) && write->known->stamp &&
                      strcmp(write->expected, write->known->stamp) == 0;
    if (!is_on_disk || !bytes_equal(buffer_bytes(&write->text), buffer_bytes(&write->known->text)))
        ask_write(task, write);
}

/* Only now that the scene no longer needs them: deleted assets go to the trash, and the files of
 * renamed ones follow their names. The next scan finds them by id. */
static void tidy_assets(Task *task)
{
    App *app = task->app;
    Saving *saving = task->state;
    for (Write *write = saving->writes.items;
         write + 1 < saving->writes.items + saving->writes.count; write++) {
        Asset *asset = catalog_find(&app->catalog, write->document);
        const char *to = NULL;
        if (!write->text.size)
            to = arena_format(&task->arena, "%s%s", trash_new_folder(task), write->name);
        else if (asset->title.index && asset->title.index != write->title.index)
            to = listing_new_name(&app->catalog.listing, path_folder(write->name),
                                  pool_bytes(&app->scene.pool, write->title),
                                  asset->kind == ASSET_PREFAB ? ".ffprefab" : ".ffmaterial",
                                  &task->arena);
        if (to && strcmp(write->expected, EXPECT_ABSENT) != 0)
            task_ask(app, task, (Request){REQUEST_MOVE, write->name, to},
                     write->text.size ? task_ignore_answer : NULL, NULL);
        asset->title = write->title;
    }
}

static void note_saved(Task *task)
{
    App *app = task->app;
    const Saving *saving = task->state;
    app->saved_state = saving->state;
    app->is_example = false;
    app_set_title(app, path_stem(app->file.name));
    if (app->journal.edit_count == saving->edit_count) {
        app_forget_unsaved(app);
        journal_discard(app, task);
    } else {
        journal_note_save(app);
    }
    json_write_string(&(JsonWriter){&task->result}, app->file.name);
    notice_send(app, NOTICE_INFO, "Saved %s", app->file.name);
}

static void end_saving(Task *task)
{
    Saving *saving = task->state;
    for (size_t i = 0; i < saving->writes.count; i++)
        buffer_free(&saving->writes.items[i].text);
    array_free(&saving->writes);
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
    static TaskStage *const stages[] = {
        scan_list,   scan_read,        scan_reconcile, plan_writes, make_scene_text, check_sizes,
        check_files, fail_on_conflict, write_assets,   write_scene, tidy_assets,     note_saved,
        scan_list,   scan_read,        scan_reconcile, NULL};
    static const TaskType type = {"Saving", stages, end_saving, TASK_QUICK};
    const char *file = NULL;
    bool is_forced = false;
    if (!argument_text(call, "file", &file) || !argument_bool(call, "overwrite", &is_forced))
        return false;
    if (file && !path_has_extension(file, "ffscene"))
        file = arena_format(call->arena, "%s.ffscene", file);
    if (file && !check_scene_name(file, call->error))
        return false;

    warnings_free(&((App *)call->context)->conflicts);
    Task *task = task_start(call->context, &type, sizeof(Saving));
    *(Saving *)task->state =
        (Saving){file ? arena_string(&task->arena, bytes_of(file)) : NULL, is_forced};
    return true;
}

static bool run_save_text(Call *call)
{
    Buffer text = {0};
    document_write(call->scene, SCENE_DOCUMENT, ((const App *)call->context)->file.unknown_keys,
                   &text);
    json_write_text(call->result, buffer_bytes(&text));
    buffer_free(&text);
    return true;
}

static const Command commands[] = {
    {"save", COMMAND_ACTION, run_save, "file? overwrite?", NULL,
     "Saves the scene with its edited prefabs and materials, and gives its path in the workspace. "
     "`file` saves under another name. A file that changed outside is refused unless `overwrite` "
     "is true."},
    {"save.text", COMMAND_QUERY, run_save_text, ""},
};

const CommandGroup save_commands = COMMAND_GROUP("Saving", commands);
