#include "app/command_queue.h"

#include "app/app.h"
#include "base/text/path.h"
#include "edit/command/field_path.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"

/* A model or image is named by its id or by its file. */
static void want_named_asset(App *app, const Json *name)
{
    Bytes text = bytes_of(json_string_or(name, ""));
    Id id;
    if (id_parse(text, &id)) {
        want_asset(app, id);
        return;
    }
    if (!text.size)
        return;
    for (size_t i = 0; i < app->catalog.assets.count; i++) {
        Asset *asset = app->catalog.assets.items[i];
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
static bool want_assets_by_key(App *app, const Json *object)
{
    bool names_any = false;
    for (size_t i = 0; json_is(object, JSON_OBJECT) && i < object->count; i++) {
        const Json *member = &object->items[i];
        if (is_asset_key(member->key))
            want_named_asset(app, member);
        names_any |= want_assets_by_key(app, member) || is_asset_key(member->key);
    }
    return names_any;
}

/* The "value" of `set` is whatever its field's table says. */
static bool want_image_as_value(App *app, const Json *command)
{
    const char *field = json_string_or(json_get(command, "field"), NULL);
    FieldPath path;
    bool is_image = field && field_path_parse(field, &path, &(Error){0}) &&
                    path.leaf.refers_to == REFERS_TO_IMAGE;
    if (is_image)
        want_named_asset(app, json_get(command, "value"));
    return is_image;
}

static bool want_assets(App *app, const Json *command)
{
    return want_image_as_value(app, command) || want_assets_by_key(app, command);
}

static bool is_any_asset_awaited(const App *app)
{
    for (size_t i = 0; i < app->catalog.assets.count; i++)
        if (asset_awaits_loading(app->catalog.assets.items[i]))
            return true;
    return tasks_are_loading(&app->tasks);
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

static bool must_wait(App *app, const Json *command)
{
    const Command *found =
        commands_find(&app->commands, json_string_or(json_get(command, "op"), ""), NULL);
    if (!found || found->kind == COMMAND_QUERY || found == task_commands.commands)
        return false;
    bool names_assets = want_assets(app, command);

    /* The panels' own actions, such as moving the view, go on during an opening. */
    bool is_panel_action = found->kind != COMMAND_EDIT && !found->help;
    bool is_scene_incomplete = is_about_files(found) ? app->opening_count > 0 : app_is_opening(app);
    return (is_scene_incomplete && !is_panel_action) || (names_assets && is_any_asset_awaited(app));
}

/* Again, because a scene that was opened meanwhile starts with nothing wanted. */
static void want_assets_again(Task *task)
{
    want_assets(task->app, json_parse(bytes_of(task->state), &task->arena, &task->error));
}

static void run_held(Task *task)
{
    task_run_command(task, bytes_of(task->state));
}

bool command_queue_hold(App *app, const Json *command, Bytes text)
{
    static TaskPhase *const phases[] = {want_assets_again, loading_load, run_held, NULL};
    static const TaskType type = {"Loading", phases};
    if (!must_wait(app, command))
        return false;
    memcpy(task_start(app, &type, text.size + 1)->state, text.data, text.size);
    return true;
}
