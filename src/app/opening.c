#include "app/opening.h"

#include "app/app.h"
#include "app/example.h"
#include "app/loading.h"
#include "app/missing_assets.h"
#include "app/notice.h"
#include "app/start_up.h"
#include "app/wanting.h"
#include "base/path.h"
#include "scene/document_read.h"
#include "scene/envelope.h"

typedef struct {
    OpeningDesc wanted; /* the start-up and a journal's header fill in what it leaves open */

    StartUp start_up; /* zero for any other opening */

    /* What was read. */
    const char *stamp;
    Bytes scene_text;
    Document document;
    JournalContent edits;
    size_t left_out_count; /* of the journal's edits */
    bool wants_example;
} Opening;

static void check_marker(Asker asker, Answer *answer)
{
    Error error;
    if (answer->outcome == OUTCOME_OK && answer->bytes.size &&
        !envelope_read(answer->bytes, "workspace", &asker.task->arena, &error))
        task_fail(asker.task, WORKSPACE_MARKER ": %s", error.message);
}

static const char *new_draft_name(App *app, const char *title, Arena *arena)
{
    return listing_new_name(&app->catalog.listing, path_folder(DRAFT_FOLDER), bytes_of(title),
                            ".ffjournal", arena);
}

/* The first time, the whole journal is kept as a draft. */
static void leave_out_last_edits(Task *task, Bytes journal)
{
    Opening *opening = task->state;
    opening->left_out_count =
        journal_drop_last(&opening->edits, opening->start_up.edits_to_leave_out);
    if (opening->start_up.failure_count == 1 && opening->left_out_count)
        task_ask(task->app, task,
                 (Request){
                     REQUEST_WRITE, new_draft_name(task->app, opening->edits.title, &task->arena),
                     .expected = EXPECT_ABSENT,
                     .bytes = {arena_copy(&task->arena, journal.data, journal.size), journal.size}},
                 NULL, NULL);
}

static void take_journal(Asker asker, Answer *answer)
{
    Task *task = asker.task;
    Opening *opening = asker.subject;
    Error error;
    if (!task_expect_ok(task, answer))
        return;
    if (!journal_read(answer->bytes, &asker.app->scene.pool, &task->arena, &opening->edits,
                      &error)) {
        task_fail(task, "%s: %s", opening->wanted.journal, error.message);
    } else if (opening->edits.entries.count || !opening->wanted.start) {
        opening->wanted.file = opening->edits.scene;
        opening->wanted.title = opening->edits.title;
        opening->wanted.may_create = true;
        opening->wants_example = false;
        leave_out_last_edits(task, answer->bytes);
    }
}

/* Journals and the trash are one machine's, and have no place in version control. */
static void hide_from_git(App *app)
{
    Request write = {REQUEST_WRITE, ".firefly/.gitignore", .expected = EXPECT_ANY,
                     .bytes = bytes_of("*\n")};
    if (!listing_find(&app->catalog.listing, write.name))
        task_ask(app, NULL, write, task_ignore_answer, NULL);
}

static void read_journal(Task *task)
{
    App *app = task->app;
    Opening *opening = task->state;
    if (listing_find(&app->catalog.listing, WORKSPACE_MARKER))
        task_ask(app, task, (Request){REQUEST_READ, WORKSPACE_MARKER}, check_marker, NULL);
    if (opening->wanted.start) {
        hide_from_git(app);
        opening->start_up = start_up_choose(app, opening->wanted.start);
        opening->wanted.file = opening->start_up.file;
        opening->wanted.journal = opening->start_up.journal;
        opening->wants_example = opening->start_up.wants_example;
    }
    if (opening->wanted.journal && !opening->start_up.gives_up)
        task_ask(app, task, (Request){REQUEST_READ, opening->wanted.journal}, take_journal,
                 opening);
}

static void parse_scene(Task *task, const char *name, Bytes text)
{
    Opening *opening = task->state;
    Error error;
    /* Otherwise a page that runs out would do so again at every start. */
    if (!memory_is_available(MIN(text.size, JSON_MAX_SIZE) / 2 * 7))
        task_fail(task, "%s: there is not enough memory left to open it", name);
    else if (!document_read(text, DOCUMENT_SCENE, &task->app->scene.pool, &opening->document,
                            &error))
        task_fail(task, "%s: %s", name, error.message);
}

static void take_scene(Asker asker, Answer *answer)
{
    Task *task = asker.task;
    Opening *opening = asker.subject;
    if ((answer->outcome == OUTCOME_MISSING && opening->wanted.may_create) ||
        !task_expect_ok(task, answer))
        return;
    opening->stamp = arena_string(&task->arena, bytes_of(answer->stamp));
    opening->scene_text = (Bytes){arena_copy(&task->arena, answer->bytes.data, answer->bytes.size),
                                  answer->bytes.size};
    parse_scene(task, opening->wanted.file, opening->scene_text);
}

static void take_loose_scene(Asker asker, Answer *answer)
{
    const Opening *opening = asker.subject;
    if (task_expect_ok(asker.task, answer))
        parse_scene(asker.task, path_file_name(opening->wanted.loose_file), answer->bytes);
}

static void read_scene(Task *task)
{
    Opening *opening = task->state;
    if (opening->start_up.failure_count && !opening->left_out_count)
        task_fail(task, "Opening %s stopped Firefly, so it has started with an empty scene.",
                  opening->wanted.file ? opening->wanted.file : "the last scene");
    else if (opening->wanted.loose_file)
        task_ask(
            task->app, task,
            (Request){REQUEST_READ, opening->wanted.loose_file, .source = opening->wanted.source},
            take_loose_scene, opening);
    else if (opening->wanted.file)
        task_ask(task->app, task, (Request){REQUEST_READ, opening->wanted.file}, take_scene,
                 opening);
}

/* The last thing that can refuse the file. */
static void check_ids(Task *task)
{
    const Opening *opening = task->state;
    const World *world = &task->app->scene.world;
    Record record;
    for (Bytes rest = buffer_bytes(&opening->document.records); record_list_next(&rest, &record);)
        if (home_of(world, world_find(world, record.id)) != SCENE_DOCUMENT)
            task_fail(task, "%s: the id %s already belongs to another file",
                      opening->wanted.file ? opening->wanted.file : opening->wanted.title,
                      id_format(record.id).text);
}

static void keep_as_draft(App *app, Task *task, const char *title)
{
    Arena arena = {0};
    const char *draft = new_draft_name(app, title, &arena);
    task_ask(app, task, (Request){REQUEST_MOVE, app->journal.name, draft}, NULL, NULL);
    arena_free(&arena);
}

static void leave_scene(Task *task)
{
    App *app = task->app;
    const Opening *opening = task->state;
    task_leave_scene(task);
    history_settle(&app->history);
    journal_flush(app);
    if (!app->journal.name ||
        (opening->wanted.journal && strcmp(opening->wanted.journal, app->journal.name) == 0))
        return;
    if (app->journal.size && app_is_unsaved(app) && !opening->wanted.discards) {
        keep_as_draft(app, task, app->title);
        notice_send(app, NOTICE_INFO,
                    "The unsaved changes to %s are kept as a draft in the Workspace panel.",
                    app->title);
    } else {
        journal_discard(app, task);
    }
}

static void take_over_journal(Task *task)
{
    App *app = task->app;
    const Opening *opening = task->state;
    app->journal.size = 0;
    app->journal.needs_snapshot = true; /* if this fails, the open scene starts a journal anew */
    if (opening->wanted.journal && strcmp(opening->wanted.journal, app->journal.name) != 0)
        task_ask(app, task, (Request){REQUEST_MOVE, opening->wanted.journal, app->journal.name},
                 NULL, NULL);
}

/* Models are unloaded, and edited prefabs and materials go back to what their files hold. */
static void reset_assets(App *app)
{
    for (size_t i = 0; i < app->unsaved.count; i++)
        if (app->unsaved.items[i] != SCENE_DOCUMENT)
            scene_clear_document(&app->scene, app->unsaved.items[i]);
    for (size_t i = 0; i < app->catalog.assets.count; i++) {
        Asset *asset = app->catalog.assets.items[i];
        catalog_unload(&app->scene, asset);
        asset->is_wanted = false;
        if (asset_is_document(asset) && app_has_unsaved(app, asset->id))
            scan_install(app, asset);
    }
    app_forget_unsaved(app);
}

static void install_scene(Task *task)
{
    App *app = task->app;
    const Opening *opening = task->state;
    history_clear(&app->history);
    scene_set_stage(&app->scene, SCENE_DOCUMENT);
    scene_clear_document(&app->scene, SCENE_DOCUMENT);
    reset_assets(app);
    if (!opening->wanted.start && app->mode == APP_EDITOR)
        warnings_free(&app->warnings);
    warnings_free(&app->conflicts);
    task->has_failed = !document_install(&app->scene, &opening->document, &task->error);

    known_file_set(&app->file, opening->wanted.file, opening->stamp, opening->scene_text);
    app->file.unknown_keys = opening->document.unknown_keys;
    app_set_title(app, opening->wanted.file ? path_stem(opening->wanted.file)
                                            : bytes_of(opening->wanted.title));
    app->saved_state = history_state(&app->history);
    app->is_example = opening->wants_example;
    app->journal.size = opening->edits.valid_size;
    app->journal.needs_snapshot = opening->wants_example;
}

static void want_assets(Task *task)
{
    const Opening *opening = task->state;
    want_assets_of_stage(task->app);
    for (size_t i = 0; i < opening->edits.entries.count; i++)
        want_assets_of_records(task->app, &opening->edits.entries.items[i].records);
}

static void restore_edits(App *app, const Opening *opening)
{
    const JournalContent *edits = &opening->edits;
    journal_replay(app, edits);
    if (app_is_unsaved(app))
        notice_send(app, NOTICE_INFO, "Restored the unsaved changes to %s.", app->title);
    if (app_is_unsaved(app) && edits->scene && edits->base != bytes_hash(opening->scene_text))
        notice_send(app, NOTICE_WARNING,
                    "%s has %s since those changes were made. They were applied on top, and Undo "
                    "takes them back.",
                    edits->scene, opening->stamp ? "changed" : "gone");
    if (edits->is_damaged)
        notice_send(app, NOTICE_WARNING,
                    "The journal is damaged after %zu edits; later ones could not be restored.",
                    edits->entries.count);
}

static void report_faults(App *app)
{
    Warnings faults = {0};
    document_repair(&app->scene, &faults);
    document_find_faults(&app->scene, &faults);
    for (size_t i = 0; i < faults.count; i++)
        notice_send(app, NOTICE_WARNING, "%s: %s", app->file.name ? app->file.name : app->title,
                    faults.items[i]);
    warnings_free(&faults);
}

static void finish_scene(Task *task)
{
    App *app = task->app;
    const Opening *opening = task->state;
    if (opening->edits.entries.count)
        restore_edits(app, opening);
    if (opening->left_out_count) {
        journal_trim(app);
        notice_send(app, NOTICE_WARNING,
                    "Restoring stopped Firefly, so the last %s left out. A draft in the Workspace "
                    "panel has them all.",
                    opening->left_out_count == 1 ? "edit was" : "edits were");
    }
    if (opening->wanted.loose_file) {
        app->saved_state = UINT64_MAX;
        journal_snapshot(app);
    }
    if (opening->wants_example)
        example_build(app);
    report_faults(app);
    editor_reset(app->editor);
}

static void end_opening(Task *task)
{
    App *app = task->app;
    Opening *opening = task->state;
    buffer_free(&opening->document.records);
    journal_content_free(&opening->edits);
    app->opening_count--;
    app->catalog.revision++;

    /* The editor starts in any case. A journal that could not be used must not be written over. */
    if (task->has_failed && opening->wanted.start) {
        notice_send(app, NOTICE_ERROR, "%s", task->error.message);
        if (opening->wanted.journal && strcmp(opening->wanted.journal, app->journal.name) == 0)
            keep_as_draft(app, NULL, opening->wanted.title);
        task->has_failed = false;
    }
}

static const char *copy_if_given(Task *task, const char *string)
{
    return string ? arena_string(&task->arena, bytes_of(string)) : NULL;
}

static const Json *copy_json(Task *task, const Json *json)
{
    Buffer text = {0};
    json_write_value(&(JsonWriter){&text}, json);
    const Json *copy = json_parse(buffer_bytes(&text), &task->arena, &task->error);
    buffer_free(&text);
    return copy;
}

/* clang-format off */
static TaskStage *const stages[] = {
    /* Whatever may refuse the file. */
    scan_list, scan_read, scan_reconcile, read_journal, read_scene, check_ids,
    /* The open scene gives way. */
    leave_scene, take_over_journal, install_scene,
    /* Restored edits may touch a model's parts, so they wait for it, and may then want more. */
    want_assets, loading_load, finish_scene, loading_load,
    missing_assets_learn, missing_assets_report,
    /* Journals have moved, and sidecars may have been written. */
    scan_list, NULL};
/* clang-format on */

void opening_start(App *app, OpeningDesc wanted)
{
    static const TaskType type = {"Opening", stages, end_opening, TASK_OPENING};
    app->opening_count++;
    Task *task = task_start(app, &type, sizeof(Opening));
    wanted.file = copy_if_given(task, wanted.file);
    wanted.loose_file = copy_if_given(task, wanted.loose_file);
    wanted.title = wanted.title ? copy_if_given(task, wanted.title) : "Untitled";
    wanted.journal = copy_if_given(task, wanted.journal);
    wanted.start = wanted.start ? copy_json(task, wanted.start) : NULL;
    ((Opening *)task->state)->wanted = wanted;
}

const char *open_command_for(const char *file, Arena *arena)
{
    Buffer name = {0};
    json_write_string(&(JsonWriter){&name}, file);
    const char *command =
        arena_format(arena, "{\"op\":\"open\",\"file\":%s}", buffer_string(&name));
    buffer_free(&name);
    return command;
}
