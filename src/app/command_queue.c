#include "app/command_queue.h"

#include "base/text/path.h"
#include "document/open_scene.h"
#include "edit/command/field_path.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"

extern const CommandGroup save_commands, open_commands, asset_commands, task_commands;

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
            asset->is_wanted = true;
    }
}

/* An argument or field that names an asset has that asset's kind as its key. */
static bool is_asset_key(const char *key)
{
    return strcmp(key, "prefab") == 0 || strcmp(key, "material") == 0 || strcmp(key, "image") == 0;
}

/* At any depth, since a value may be a whole group of fields. Returns whether there were any. */
static bool want_assets_by_key(OpenScene *open, const Json *object)
{
    bool names_any = false;
    for (size_t i = 0; json_is(object, JSON_OBJECT) && i < object->count; i++) {
        const Json *member = &object->items[i];
        if (is_asset_key(member->key))
            want_named_asset(open, member);
        names_any |= want_assets_by_key(open, member) || is_asset_key(member->key);
    }
    return names_any;
}

/* The "value" of `set` is whatever its field's table says. */
static bool want_image_as_value(OpenScene *open, const Json *command)
{
    const char *field = json_string_or(json_get(command, "field"), NULL);
    FieldPath path;
    bool is_image = field && field_path_parse(field, &path, &(Error){0}) &&
                    path.leaf.refers_to == REFERS_TO_IMAGE;
    if (is_image)
        want_named_asset(open, json_get(command, "value"));
    return is_image;
}

static bool want_assets(OpenScene *open, const Json *command)
{
    return want_image_as_value(open, command) || want_assets_by_key(open, command);
}

static bool is_any_asset_awaited(const OpenScene *open)
{
    for (size_t i = 0; i < open->workspace->catalog.assets.count; i++)
        if (asset_awaits_loading(open->workspace->catalog.assets.items[i]))
            return true;
    return tasks_are_loading(open->tasks);
}

/* These work on files, to which a model that is still being installed makes no difference. */
static bool is_about_files(const Command *command)
{
    const CommandGroup *groups[] = {&save_commands, &open_commands, &asset_commands};
    for (size_t g = 0; g < COUNT_OF(groups); g++)
        for (size_t i = 0; i < groups[g]->count; i++)
            if (command == &groups[g]->commands[i])
                return true;
    return false;
}

static bool must_wait(OpenScene *open, const Json *command)
{
    const Command *found =
        commands_find(open->commands, json_string_or(json_get(command, "op"), ""), NULL);
    if (!found || found->kind == COMMAND_QUERY || found == task_commands.commands)
        return false;
    bool names_assets = want_assets(open, command);

    /* The panels' own actions, such as moving the view, go on during an opening. */
    bool is_panel_action = found->kind != COMMAND_EDIT && !found->help;
    bool is_scene_incomplete =
        is_about_files(found) ? open->opening_count > 0 : open_scene_is_loading(open);
    return (is_scene_incomplete && !is_panel_action) ||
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
