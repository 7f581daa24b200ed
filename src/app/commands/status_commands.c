/* All that the page shows of the engine as a whole. web/engine/types.ts expects this shape. */
#include "document/open_scene.h"

static void write_string_or_null(JsonWriter *writer, const char *string)
{
    if (string)
        json_write_string(writer, string);
    else
        json_write_null(writer);
}

static void write_revisions(const OpenScene *open, JsonWriter *writer)
{
    const Revisions *revisions = &open->scene->revisions;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "any"), revisions->any);
    json_write_integer(json_key(writer, "tree"), revisions->tree);
    json_write_integer(json_key(writer, "selection"), revisions->selection);
    json_write_integer(json_key(writer, "materials"), revisions->materials);
    json_write_integer(json_key(writer, "references"), revisions->references);
    json_write_integer(json_key(writer, "keys"), revisions->keys);
    json_write_double(json_key(writer, "time"), open->scene->playhead.seconds);
    json_write_integer(json_key(writer, "history"), open->history->revision);
    json_write_integer(json_key(writer, "library"), open->scene->library.revision);
    json_write_integer(json_key(writer, "assets"), open->workspace->catalog.revision);
    json_end_object(writer);
}

static void write_scene(Call *call, const OpenScene *open)
{
    JsonWriter *writer = call->result;
    json_begin_object(json_key(writer, "scene"));
    json_write_string(json_key(writer, "name"), open->title);
    write_string_or_null(json_key(writer, "file"), open->file.name);
    json_write_bool(json_key(writer, "unsaved"), open_scene_is_unsaved(open));
    json_end_object(writer);

    const char *untitled = open->is_example ? "" : "new";
    json_write_string(json_key(writer, "resume"),
                      open->file.name ? arena_format(call->arena, "file:%s", open->file.name)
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

static bool run_status(Call *call)
{
    const OpenScene *open = call->context;
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    write_revisions(open, json_key(writer, "revisions"));
    write_scene(call, open);
    write_history(call->history, writer);
    json_write_bool(json_key(writer, "playing"), call->scene->playhead.is_playing);
    json_write_bool(json_key(writer, "auto_key"), call->scene->playhead.auto_keys);
    write_string_or_null(json_key(writer, "task"), tasks_label(open->tasks));
    json_write_bool(json_key(writer, "can_cancel"), tasks_can_cancel(open->tasks));
    json_write_bool(json_key(writer, "opening"), open_scene_is_loading(open));
    json_write_bool(json_key(writer, "awaits_meshes"),
                    call->scene->made.lettering.awaited_count ||
                        call->scene->made.simplifications.awaited_count);
    warnings_write(json_key(writer, "conflicts"), &open->refused_files);
    json_write_integer(json_key(writer, "conflict_count"),
                       (int64_t)call->history->open_conflict_count);
    write_string_or_null(json_key(writer, "journal_error"), open->journal.failure);
    json_write_bool(json_key(writer, "journal_lags"), open->journal.unwritten.size > 0);
    editor_write_status(open->editor, json_key(writer, "editor"));
    json_end_object(writer);
    return true;
}

static const Command commands[] = {
    {"status", COMMAND_QUERY, run_status},
};

const CommandGroup status_commands = COMMAND_GROUP("Status", commands);
