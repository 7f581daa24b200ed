/* Opening a scene: at start-up, from a file, from a draft, or a new one.
 *
 * All of them are one task. It reads and checks everything before it lets go of the open scene, so
 * a refused file changes nothing. Unsaved work that is left behind becomes a draft. */
#include "app/app.h"
#include "app/example.h"
#include "app/loading.h"
#include "app/notice.h"
#include "base/path.h"
#include "edit/arguments.h"
#include "edit/objects.h"
#include "scene/document_read.h"
#include "scene/envelope.h"

typedef struct {
    /* What was asked for. */
    const char *file;    /* in the workspace */
    const char *text;    /* or the text of a loose file */
    const char *title;   /* for a scene with no file */
    const char *journal; /* whose edits are to be restored */
    const Json *start;   /* the arguments of `start`, which decide the above */
    bool may_create, discards;

    /* What was read. */
    const char *stamp;
    Bytes scene_text;
    Document document;
    JournalContent edits;
    bool wants_example;
} Opening;

static const char *copy(Task *task, const char *string)
{
    return string ? arena_string(&task->arena, bytes_of(string)) : NULL;
}

static void check_marker(App *app, Task *task, void *subject, Answer *answer)
{
    (void)app;
    (void)subject;
    Error error;
    if (answer->outcome == OUTCOME_OK && answer->bytes.size &&
        !envelope_read(answer->bytes, "workspace", &task->arena, &error))
        task_fail(task, WORKSPACE_MARKER ": %s", error.message);
}

/* This tab's own journal, or else that of a tab which has closed or crashed. Tab names start with
 * the time, so the last is the newest. A reload that had nothing unsaved takes none. */
static const char *choose_journal(const App *app, const Json *start)
{
    const Listing *listing = &app->catalog.listing;
    const FileEntry *own = listing_find(listing, app->journal.name);
    if (own && own->size)
        return own->name;
    const char *chosen = NULL;
    for (size_t i = 0;
         !json_bool_or(json_get(start, "reloaded"), false) && i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (entry->size && bytes_starts_with(bytes_of(entry->name), JOURNAL_FOLDER) &&
            !journal_is_in_use(entry->name, json_get(start, "other_tabs")))
            chosen = entry->name;
    }
    return chosen;
}

/* `resume` is what the status last gave: "new", or "file:" and a name. */
static void choose_scene(const App *app, Opening *opening)
{
    const Listing *listing = &app->catalog.listing;
    const char *resume = json_string_or(json_get(opening->start, "resume"), "");
    if (strcmp(resume, "new") == 0)
        return;
    const FileEntry *entry = bytes_starts_with(bytes_of(resume), "file:")
                                 ? listing_find(listing, resume + strlen("file:"))
                                 : NULL;
    for (size_t i = 0; !entry && i < listing->entries.count; i++)
        if (name_is_visible(listing->entries.items[i].name) &&
            path_has_extension(listing->entries.items[i].name, "ffscene"))
            entry = &listing->entries.items[i];
    opening->file = entry ? entry->name : NULL;
    opening->wants_example = !entry;
}

static void take_journal(App *app, Task *task, void *subject, Answer *answer)
{
    Opening *opening = subject;
    Error error;
    if (!task_expect_ok(task, answer))
        return;
    if (!journal_read(answer->bytes, &app->scene.pool, &task->arena, &opening->edits, &error)) {
        task_fail(task, "%s: %s", opening->journal, error.message);
    } else if (opening->edits.entries.count || !opening->start) {
        opening->file = opening->edits.scene;
        opening->title = opening->edits.title;
        opening->may_create = true;
        opening->wants_example = false;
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
    if (opening->start) {
        hide_from_git(app);
        choose_scene(app, opening);
        opening->journal = choose_journal(app, opening->start);
    }
    if (opening->journal)
        task_ask(app, task, (Request){REQUEST_READ, opening->journal}, take_journal, opening);
}

static void parse_scene(Task *task, const char *name, Bytes text)
{
    Opening *opening = task->state;
    Error error;
    if (!document_read(text, DOCUMENT_SCENE, &task->app->scene.pool, &opening->document, &error))
        task_fail(task, "%s: %s", name, error.message);
}

static void take_scene(App *app, Task *task, void *subject, Answer *answer)
{
    (void)app;
    Opening *opening = subject;
    if ((answer->outcome == OUTCOME_MISSING && opening->may_create) ||
        !task_expect_ok(task, answer))
        return;
    opening->stamp = copy(task, answer->stamp);
    opening->scene_text = (Bytes){arena_copy(&task->arena, answer->bytes.data, answer->bytes.size),
                                  answer->bytes.size};
    parse_scene(task, opening->file, opening->scene_text);
}

static void read_scene(Task *task)
{
    Opening *opening = task->state;
    if (opening->text)
        parse_scene(task, opening->title, bytes_of(opening->text));
    else if (opening->file)
        task_ask(task->app, task, (Request){REQUEST_READ, opening->file}, take_scene, opening);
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
                      opening->file ? opening->file : opening->title, id_format(record.id).text);
}

static void keep_as_draft(App *app, Task *task, const char *title)
{
    Arena arena = {0};
    const char *draft = listing_new_name(&app->catalog.listing, path_folder(DRAFT_FOLDER),
                                         bytes_of(title), ".ffjournal", &arena);
    task_ask(app, task, (Request){REQUEST_MOVE, app->journal.name, draft}, NULL, NULL);
    arena_free(&arena);
}

static void leave_scene(Task *task)
{
    App *app = task->app;
    const Opening *opening = task->state;
    history_cancel(&app->history);
    journal_flush(app);
    if (!app->journal.name ||
        (opening->journal && strcmp(opening->journal, app->journal.name) == 0))
        return;
    if (app->journal.size && app_is_unsaved(app) && !opening->discards) {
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
    if (opening->journal && strcmp(opening->journal, app->journal.name) != 0)
        task_ask(app, task, (Request){REQUEST_MOVE, opening->journal, app->journal.name}, NULL,
                 NULL);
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
    if (!opening->start && app->mode == APP_EDITOR)
        warnings_free(&app->warnings);
    warnings_free(&app->conflicts);
    task->has_failed = !document_install(&app->scene, &opening->document, &task->error);

    known_file_set(&app->file, opening->file, opening->stamp, opening->scene_text);
    app->file.unknown_keys = opening->document.unknown_keys;
    app_set_title(app, opening->file ? path_stem(opening->file) : bytes_of(opening->title));
    app->saved_state = history_state(&app->history);
    app->is_example = opening->wants_example;
    app->journal.size = opening->edits.valid_size;
    app->journal.needs_snapshot = opening->wants_example;
}

static void want_assets(Task *task)
{
    const Opening *opening = task->state;
    loading_want_stage(task->app);
    for (size_t i = 0; i < opening->edits.entries.count; i++)
        loading_want_records(task->app, &opening->edits.entries.items[i].records);
}

static void build_example(App *app)
{
    Buffer result = {0};
    Error error;
    app->journal.is_paused = true;
    for (Bytes rest = example_script(); rest.size;) {
        Bytes line = bytes_trim(bytes_take_until(&rest, '\n'));
        if (line.size && !commands_run_text(&app->commands, line, &result, &error))
            notice_send(app, NOTICE_WARNING, "The example scene: %s", error.message);
    }
    app->journal.is_paused = false;
    buffer_free(&result);
    history_clear(&app->history);
    app->saved_state = history_state(&app->history);
    app_set_title(app, bytes_of("Welcome"));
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
    Scene *scene = &app->scene;
    Warnings faults = {0};
    document_repair(scene, &faults);
    if (scene->instances.blocked_count)
        warnings_add(&faults, "%s", scene->instances.reason.message);
    for (Entity entity = scene_first(scene, NO_ENTITY); entity;
         entity = scene_next(scene, entity, NO_ENTITY))
        if (scene_is_placeholder(scene, entity))
            warnings_add(&faults,
                         "the model or prefab of \"%s\" is missing; a placeholder stands in",
                         scene_name(scene, entity));
    for (Query q = world_query(&scene->world, COMPONENT_ORPHAN); query_next(&q);) {
        Entity owner = instances_owner(&scene->world, q.entity);
        if (is_orphan(&scene->world, q.entity) && scene_is_present(scene, owner) &&
            !scene_is_placeholder(scene, owner))
            warnings_add(
                &faults,
                "\"%s\" overrides a part that its prefab no longer has; the override is kept",
                scene_name(scene, owner));
    }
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
    if (opening->text) {
        app->saved_state = UINT64_MAX;
        journal_snapshot(app);
    }
    if (opening->wants_example)
        build_example(app);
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
    if (task->has_failed && opening->start) {
        notice_send(app, NOTICE_ERROR, "%s", task->error.message);
        if (opening->journal && strcmp(opening->journal, app->journal.name) == 0)
            keep_as_draft(app, NULL, opening->title);
        task->has_failed = false;
    }
}

static Opening *start_opening(Call *call, Task **started)
{
    static Stage *const stages[] = {
        scan_list,    scan_read,    scan_reconcile,    read_journal,  read_scene,
        check_ids,    leave_scene,  take_over_journal, install_scene, want_assets,
        loading_load, finish_scene, loading_load,      scan_list,     NULL};
    static const TaskType type = {"Opening", stages, end_opening};
    App *app = call->context;
    app->opening_count++;
    *started = task_start(app, &type, sizeof(Opening));
    Opening *opening = (*started)->state;
    opening->title = "Untitled";
    opening->discards = json_bool_or(json_get(call->arguments, "discard"), false);
    return opening;
}

static bool run_start(Call *call)
{
    App *app = call->context;
    const char *tab = "";
    if (!argument_text(call, "tab", &tab))
        return false;
    memory_free(app->journal.name);
    app->journal.name =
        memory_copy_string(arena_format(call->arena, JOURNAL_FOLDER "%s.ffjournal", tab));

    Task *task;
    Opening *opening = start_opening(call, &task);
    Buffer text = {0};
    json_write_value(&(JsonWriter){&text}, call->arguments);
    opening->start = json_parse(buffer_bytes(&text), &task->arena, call->error);
    buffer_free(&text);

    return true;
}

static bool run_open(Call *call)
{
    const App *app = call->context;
    const char *file = "";
    bool may_create = false;
    if (!argument_text(call, "file", &file) || !argument_bool(call, "create", &may_create))
        return false;
    if (app->mode == APP_SCRIPT && app->file.name)
        return error_set(call->error, "a script works on one scene, the one that --scene names");
    Task *task;
    Opening *opening = start_opening(call, &task);
    opening->file = copy(task, file);
    opening->may_create = may_create;
    return true;
}

static bool run_open_text(Call *call)
{
    const char *name = "";
    if (!argument_text(call, "name", &name))
        return false;
    Task *task;
    Opening *opening = start_opening(call, &task);
    opening->text = copy(task, json_string_or(json_get(call->arguments, "text"), ""));
    opening->title = arena_string(
        &task->arena, path_has_extension(name, "ffscene") ? path_stem(name) : bytes_of(name));
    return true;
}

static bool run_open_draft(Call *call)
{
    const App *app = call->context;
    const char *file = "";
    if (!argument_text(call, "file", &file))
        return false;
    if (!app->journal.name || !path_has_extension(file, "ffjournal"))
        return error_set(call->error, "%s is not a draft", file);
    Task *task;
    Opening *opening = start_opening(call, &task);
    opening->journal = copy(task, file);
    return true;
}

/* A script keeps its file, so there `new` is an edit that empties it. */
static bool clear_scene(Call *call)
{
    Scene *scene = call->scene;
    history_cancel(call->history);
    scene_set_stage(scene, SCENE_DOCUMENT);
    history_begin(call->history, "New Scene");
    EntityArray tops = {0};
    for (Entity top = scene_node(scene, NO_ENTITY)->first_child; top;
         top = scene_node(scene, top)->next)
        array_push(&tops, top);
    objects_delete(call->history, &tops, call->error);
    array_free(&tops);

    Record settings = {SETTINGS_ID};
    record_add(&settings, COMPONENT_ENVIRONMENT, NULL);
    record_add(&settings, COMPONENT_RENDER, NULL);
    edit_write(call->history, &settings);
    return history_commit(call->history, call->error);
}

static bool run_new(Call *call)
{
    if (((const App *)call->context)->mode == APP_SCRIPT)
        return clear_scene(call);
    start_opening(call, &(Task *){NULL});
    return true;
}

static const Command commands[] = {
    {"new", COMMAND_ACTION, run_new, "discard?", NULL,
     "Starts a scene with no objects. In the editor, unsaved work is kept as a draft unless "
     "`discard` is true. In a script, it empties the script's scene."},
    {"open", COMMAND_ACTION, run_open, "file discard? create?", NULL,
     "In the editor, opens a scene by its path in the workspace. With `create`, it need not "
     "exist."},
    {"open.text", COMMAND_ACTION, run_open_text, "name text discard?"},
    {"open.draft", COMMAND_ACTION, run_open_draft, "file discard?"},
    {"start", COMMAND_ACTION, run_start, "tab other_tabs reloaded resume"},
};

const CommandGroup open_commands = COMMAND_GROUP("Opening scenes", commands);
