#include "app/commands/status.h"

#include "app/app.h"

static void write_string_or_null(JsonWriter *writer, const char *string)
{
    if (string)
        json_write_string(writer, string);
    else
        json_write_null(writer);
}

static void write_revisions(const App *app, JsonWriter *writer)
{
    const Revisions *revisions = &app->scene.revisions;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "any"), revisions->any);
    json_write_integer(json_key(writer, "tree"), revisions->tree);
    json_write_integer(json_key(writer, "selection"), revisions->selection);
    json_write_integer(json_key(writer, "materials"), revisions->materials);
    json_write_integer(json_key(writer, "references"), revisions->references);
    json_write_integer(json_key(writer, "history"), app->history.revision);
    json_write_integer(json_key(writer, "library"), app->scene.library.revision);
    json_write_integer(json_key(writer, "assets"), app->catalog.revision);
    json_end_object(writer);
}

static void write_scene(Call *call, const App *app)
{
    JsonWriter *writer = call->result;
    json_begin_object(json_key(writer, "scene"));
    json_write_string(json_key(writer, "name"), app->title);
    write_string_or_null(json_key(writer, "file"), app->file.name);
    json_write_bool(json_key(writer, "unsaved"), app_is_unsaved(app));
    json_end_object(writer);

    const char *untitled = app->is_example ? "" : "new";
    json_write_string(json_key(writer, "resume"),
                      app->file.name ? arena_format(call->arena, "file:%s", app->file.name)
                                     : untitled);

    json_key(writer, "stage");
    if (scene_stage(call->scene) == SCENE_DOCUMENT) {
        json_write_null(writer);
        return;
    }
    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), scene_stage(call->scene));
    json_write_string(json_key(writer, "name"),
                      scene_name(call->scene, scene_stage_root(call->scene)));
    json_end_object(writer);
}

/* A preview that is to be kept counts as the last step. */
static void write_history(const History *history, JsonWriter *writer)
{
    size_t applied = history->applied_count;
    const char *undo = applied ? history->steps.items[applied - 1].label : NULL;
    const char *redo = applied < history->steps.count ? history->steps.items[applied].label : NULL;
    write_string_or_null(json_key(writer, "undo"), history->is_kept ? history->open.label : undo);
    write_string_or_null(json_key(writer, "redo"), history->is_kept ? NULL : redo);
}

bool run_status(Call *call)
{
    const App *app = call->context;
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    write_revisions(app, json_key(writer, "revisions"));
    write_scene(call, app);
    write_history(call->history, writer);
    write_string_or_null(json_key(writer, "task"), tasks_label(&app->tasks));
    json_write_bool(json_key(writer, "can_cancel"), tasks_can_cancel(&app->tasks));
    json_write_bool(json_key(writer, "opening"), app_is_opening(app));
    warnings_write(json_key(writer, "conflicts"), &app->refused_files);
    json_write_integer(json_key(writer, "conflict_count"),
                       (int64_t)call->history->open_conflict_count);
    write_string_or_null(json_key(writer, "journal_error"), app->journal.failure);
    json_write_bool(json_key(writer, "journal_lags"), app->journal.unwritten.size > 0);
    editor_write_status(app->editor, json_key(writer, "editor"));
    json_end_object(writer);
    return true;
}
