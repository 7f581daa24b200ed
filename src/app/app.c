#include "app/app.h"

#include "app/final_render.h"
#include "app/loading.h"
#include "base/path.h"

static void note_step(void *context, const char *label, const RecordList *before,
                      const RecordList *after)
{
    App *app = context;
    Record record;
    const RecordList *lists[] = {before, after};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (Bytes rest = buffer_bytes(lists[i]); record_list_next(&rest, &record);)
            if (record.components)
                app_mark_unsaved(app, record_home(&record));

    journal_record(app, label, after);
    loading_want_records(app, after);
    loading_start(app);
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
    app->editor = editor_create(&app->commands);
    app->panels = panels_create(&app->commands);
    const CommandGroup *groups[] = {&open_commands,  &save_commands,   &import_commands,
                                    &asset_commands, &report_commands, &final_render_commands};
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
    app_forget_unsaved(app);
    warnings_free(&app->warnings);
    warnings_free(&app->conflicts);
    memory_free(app->title);
    memory_free(app);
}

/* Wants a model or image that an argument names, by id or by its file's name. */
static void want_named_asset(App *app, const Json *argument)
{
    Bytes text = bytes_of(json_string_or(argument, ""));
    Id id;
    if (id_parse(text, &id)) {
        loading_want(app, id);
        return;
    }
    for (size_t i = 0; text.size && i < app->catalog.assets.count; i++) {
        Asset *asset = app->catalog.assets.items[i];
        if (asset->source && (bytes_equal(path_stem(asset->source), text) ||
                              bytes_is(text, path_file_name(asset->source))))
            asset->is_wanted = true;
    }
}

/* Whether the command names something that must be loaded before it can be found. */
static bool needs_assets(App *app, const Json *command)
{
    const char *field = json_string_or(json_get(command, "field"), "");
    const Json *value =
        strcmp(path_extension(field), "image") == 0 ? json_get(command, "value") : NULL;
    const Json *named[] = {json_get(command, "prefab"), json_get(command, "material"),
                           json_get(command, "image"), value};
    bool names_any = false;
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        want_named_asset(app, named[i]);
        names_any |= named[i] != NULL;
    }
    for (size_t i = 0; names_any && i < app->catalog.assets.count; i++) {
        const Asset *asset = app->catalog.assets.items[i];
        bool may_be_on_its_way = app->tasks.first && asset->attempted && !asset->is_loaded;
        if (asset_awaits_loading(asset) || may_be_on_its_way)
            return true;
    }
    return false;
}

static void run_held_command(Task *task)
{
    App *app = task->app;
    app->tasks.ticket = task->ticket;
    task->has_failed =
        !commands_run_text(&app->commands, bytes_of(task->state), &task->result, &task->error);
    task->ticket = app->tasks.ticket; /* 0 if the command handed it to a task of its own */
    app->tasks.ticket = 0;
}

static bool must_wait(App *app, const Json *command)
{
    const Command *found =
        commands_find(&app->commands, json_string_or(json_get(command, "op"), ""), NULL);
    if (!found || found->kind == COMMAND_QUERY)
        return false;
    return (app_is_opening(app) && (found->help || found->kind == COMMAND_EDIT)) ||
           needs_assets(app, command);
}

RunOutcome app_run(App *app, Bytes command, uint32_t ticket, Buffer *result, Error *error)
{
    static Stage *const stages[] = {loading_load, run_held_command, NULL};
    static const TaskType held = {"Loading", stages};

    Arena arena = {0};
    const Json *json = json_parse(command, &arena, error);
    bool ok = json != NULL;
    size_t start = result->size;
    app->tasks.ticket = ticket;
    if (ok && must_wait(app, json))
        memcpy(task_start(app, &held, command.size + 1)->state, command.data, command.size);
    else if (ok)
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
    array_free(&app->unsaved);
    id_map_free(&app->is_unsaved);
}

void app_set_title(App *app, Bytes title)
{
    char *copy = NEW(char, title.size + 1);
    memcpy(copy, title.data, title.size);
    memory_free(app->title);
    app->title = copy;
}
