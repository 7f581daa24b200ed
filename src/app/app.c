#include "app/app.h"

#include "app/command_queue.h"
#include "io/notice.h"
#include "picture/final_render.h"
#include "scene/file/document_read.h"
#include "workspace/dependencies.h"
#include "workspace/import/import_offers.h"
#include "workspace/loading.h"
#include "workspace/model_materials.h"

/* Undoing back to the last save leaves nothing to restore, unless a save is changing the files. */
static bool is_back_at_save(const App *app)
{
    return !app_is_unsaved(app) && !app->tasks.first;
}

/* Undo, or another writer's version, may put an object under one that has since been deleted. */
static void report_lost_parents(App *app)
{
    Warnings lost = {0};
    if (app->scene.hierarchy.displaced.count && !app->journal.is_paused)
        document_repair(&app->scene, &lost);
    for (size_t i = 0; i < lost.count; i++)
        notice_send(app, NOTICE_WARNING, "%s: %s", app->title, lost.items[i]);
    if (lost.count)
        history_count_conflicts(&app->history);
    warnings_free(&lost);
}

static void note_step(void *context, const char *label, const RecordList *before,
                      const RecordList *after)
{
    App *app = context;
    Record record;
    const RecordList *lists[] = {before, after};
    app_mark_unsaved(app, SCENE_DOCUMENT); /* a draft needs its scene, whatever was edited */
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (Bytes rest = buffer_bytes(lists[i]); record_list_next(&rest, &record);)
            if (record.components)
                app_mark_unsaved(app, record_home(&record));

    model_materials_uncover(app, after);
    if (is_back_at_save(app))
        app_forget_unsaved(app);
    else
        journal_record_step(app, label, after);
    report_lost_parents(app);
    want_assets_of_records(app, after);
    loading_start(app);
}

static void note_misfit(void *app, Id instance)
{
    import_offer_rescale(app, instance);
}

static void note_warning(void *app, const char *text)
{
    notice_send(app, NOTICE_WARNING, "%s", text);
}

App *app_create(const AppDesc *desc)
{
    App *app = NEW(App, 1);
    app->mode = desc->mode;
    app->decodes_images = desc->decodes_images;
    app_set_title(app, bytes_of("Untitled"));
    scene_init(&app->scene, desc->seed);
    history_init(&app->history, &app->scene);
    app->history.listener = note_step;
    app->history.listener_context = app;

    commands_init(&app->commands, &app->history);
    app->commands.on_warning = note_warning;
    app->commands.warning_context = app;
    app->editor = editor_create(&app->commands);
    editor_set_misfit_listener(app->editor, (MisfitListener){note_misfit, app});
    app->panels = panels_create(&app->commands);
    const CommandGroup *groups[] = {&open_commands,  &save_commands,    &import_commands,
                                    &asset_commands, &report_commands,  &final_render_commands,
                                    &task_commands,  &conflict_commands};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        commands_register(&app->commands, groups[i], app);
    return app;
}

void app_destroy(App *app)
{
    ASSERT(!app->tasks.first && !app->tasks.first_request);
    panels_destroy(app->panels);
    editor_destroy(app->editor);
    commands_free(&app->commands);
    history_free(&app->history);
    catalog_free(&app->catalog, &app->scene);
    scene_free(&app->scene);
    journal_free(&app->journal);
    known_file_free(&app->file);
    array_free(&app->unsaved);
    id_map_free(&app->is_unsaved);
    warnings_free(&app->warnings);
    warnings_free(&app->refused_files);
    scene_file_watch_free(&app->watch);
    view_state_free(&app->view_state);
    memory_free(app->title);
    memory_free(app);
}

RunOutcome app_run(App *app, Bytes command, uint32_t ticket, Buffer *result, Error *error)
{
    Arena arena = {0};
    const Json *json = json_parse(command, &arena, error);
    bool ok = json != NULL;
    size_t start = result->size;
    app->tasks.ticket = ticket;
    if (ok && !command_queue_hold(app, json, command))
        ok = commands_run(&app->commands, json, result, error);
    arena_free(&arena);

    bool is_waiting = app->tasks.ticket != ticket;
    app->tasks.ticket = 0;
    if (is_waiting) {
        result->size = start;
        return RUN_WAITING;
    }
    return ok ? RUN_DONE : RUN_FAILED;
}

void app_write_reply(Buffer *out, const Error *error, Bytes value)
{
    JsonWriter writer = {out};
    json_begin_object(&writer);
    json_write_bool(json_key(&writer, "ok"), !error);
    if (error)
        json_write_string(json_key(&writer, "error"), error->message);
    else
        json_write_raw(json_key(&writer, "value"), value.size ? value : bytes_of("null"));
    json_end_object(&writer);
}

void app_update(App *app, double seconds)
{
    scene_update(&app->scene);
    editor_update(app->editor, seconds);
}

bool app_is_unsaved(const App *app)
{
    return history_state(&app->history) != app->saved_state;
}

bool app_has_unsaved(const App *app, Id document)
{
    return id_map_get(&app->is_unsaved, document) != 0;
}

void app_mark_unsaved(App *app, Id document)
{
    if (!app_has_unsaved(app, document))
        array_push(&app->unsaved, document);
    id_map_put(&app->is_unsaved, document, 1);
}

void app_forget_unsaved(App *app)
{
    journal_clear(app);

    /* The example has no files, so its first edit has all of it journalled and saved. */
    app->journal.needs_snapshot = app->is_example;
    if (!app->is_example) {
        array_free(&app->unsaved);
        id_map_free(&app->is_unsaved);
    }
}

KnownFile *app_file_of(App *app, Id document)
{
    Asset *asset = catalog_find(&app->catalog, document);
    return document == SCENE_DOCUMENT ? &app->file : asset ? &asset->file : NULL;
}

const char *app_name_of(App *app, Id document)
{
    if (document == SCENE_DOCUMENT)
        return app->file.name ? app->file.name : app->title;
    const KnownFile *file = app_file_of(app, document);
    return file && file->name ? file->name
                              : scene_name(&app->scene, world_find(&app->scene.world, document));
}

void app_set_title(App *app, Bytes title)
{
    char *copy = NEW(char, title.size + 1);
    memcpy(copy, title.data, title.size);
    memory_free(app->title);
    app->title = copy;
}
