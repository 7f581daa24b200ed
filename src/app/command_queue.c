#include "app/command_queue.h"

#include "base/text/path.h"
#include "document/open_scene.h"
#include "edit/command/field_access.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"

/* A model or image is named by its id or by its file. */
static void want_named_asset(OpenScene *open, const Json *name)
{
    Bytes text = bytes_of(json_string_or(name, ""));
    Id id;
    if (id_parse(text, &id)) {
        want_asset(open->workspace, id);
        return;
    }
    if (!text.size)
        return;
    for (size_t i = 0; i < open->workspace->catalog.assets.count; i++) {
        Asset *asset = open->workspace->catalog.assets.items[i];
        if (asset->source && (bytes_equal(path_stem(asset->source), text) ||
                              bytes_is(text, path_file_name(asset->source))))
            catalog_want_whole(open->scene, asset);
    }
}

/* A value may be a whole group of fields. Returns whether it names any asset. */
static bool want_assets_in_value(OpenScene *open, const Field *field, const Json *value)
{
    bool names_any = value && field->type == FIELD_ID && field->refers_to != REFERS_TO_OBJECT;
    if (names_any)
        want_named_asset(open, value);
    for (size_t i = 0; value && field->group && i < field->group->field_count; i++) {
        const Field *member = &field->group->fields[i];
        names_any |= want_assets_in_value(open, member, json_get(value, member->key));
    }
    return names_any;
}

static bool want_assets_in_argument(OpenScene *open, const Argument *argument, const Json *given)
{
    const Json *value = json_get(given, argument->key);
    if (argument->type == ARG_VALUE) {
        const char *field =
            argument->field ? argument->field : json_string_or(json_get(given, "field"), "");
        FieldPath path;
        return field_path_parse(field, &path, &(Error){0}) &&
               want_assets_in_value(open, &path.leaf, value);
    }
    if (argument->type == ARG_IMAGES && json_is(value, JSON_ARRAY)) {
        for (size_t i = 0; i < json_length(value); i++)
            want_named_asset(open, json_at(value, i));
        return true;
    }
    bool is_asset = argument->type == ARG_PREFAB || argument->type == ARG_MATERIAL ||
                    argument->type == ARG_IMAGE;
    if (is_asset)
        want_named_asset(open, value);
    return is_asset && value;
}

static const Command *find_command(const OpenScene *open, const Json *given)
{
    return commands_find(open->commands, json_string_or(json_get(given, "op"), ""), NULL);
}

static bool want_assets(OpenScene *open, const Json *given)
{
    bool names_any = false;
    for (const Argument *argument = find_command(open, given)->arguments; argument && argument->key;
         argument++)
        names_any |= want_assets_in_argument(open, argument, given);
    return names_any;
}

static bool is_any_asset_awaited(const OpenScene *open)
{
    for (size_t i = 0; i < open->workspace->catalog.assets.count; i++)
        if (asset_awaits_loading(open->workspace->catalog.assets.items[i]))
            return true;
    return tasks_are_loading(open->tasks);
}

static bool must_wait(OpenScene *open, const Json *given)
{
    const Command *command = find_command(open, given);
    if (!command || command->kind == COMMAND_QUERY)
        return false;
    bool names_assets = want_assets(open, given);
    bool awaits_scene = command->kind == COMMAND_EDIT || command->flags & COMMAND_AWAITS_SCENE;
    return (awaits_scene && open_scene_is_loading(open)) ||
           (command->flags & COMMAND_AWAITS_OPENING && open->opening_count) ||
           (names_assets && is_any_asset_awaited(open));
}

/* Again, because a scene that was opened meanwhile starts with nothing wanted. */
static void want_assets_again(Task *task)
{
    want_assets(open_scene_of(task->tasks),
                json_parse(bytes_of(task->state), &task->arena, &task->error));
}

static void run_command(Task *task)
{
    task->has_failed = !commands_run_text(open_scene_of(task->tasks)->commands,
                                          bytes_of(task->state), &task->result, &task->error);
}

static void run_held(Task *task)
{
    task_hand_over(task, run_command);
}

bool command_queue_hold(OpenScene *open, const Json *command, Bytes text)
{
    static TaskPhase *const phases[] = {want_assets_again, loading_load, run_held, NULL};
    static const TaskType type = {"Loading", phases};
    if (!must_wait(open, command))
        return false;
    memcpy(task_start(open->tasks, &type, text.size + 1)->state, text.data, text.size);
    return true;
}
