/* The queries that give the table of actions to the page. */
#include "edit/command/arguments.h"
#include "editor/actions/shortcuts.h"
#include "editor/build/tool_table.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

static size_t count_with(const Scene *scene, Component component)
{
    return scene->world.sets[component].entities.count;
}

static bool is_enabled(const Editor *editor, const Action *action)
{
    const Scene *scene = editor->scene;
    const History *history = editor->history;
    Entity active = selection_active(scene);
    const bool is_met[] = {
        [NEEDS_NOTHING] = true,
        [NEEDS_SELECTION] = active,
        [NEEDS_TWO] = count_with(scene, COMPONENT_SELECTED) >= 2,
        [NEEDS_THREE] = count_with(scene, COMPONENT_SELECTED) >= 3,
        [NEEDS_INSTANCE] = is_inheriting(&scene->world, active),
        [NEEDS_OPEN_PREFAB] = scene_stage(scene) != SCENE_DOCUMENT,
        [NEEDS_UNDO] = history->applied_count > 0 || history->is_kept,
        [NEEDS_REDO] = history->applied_count < history->steps.count && !history->is_kept,
        [NEEDS_HIDDEN] = count_with(scene, COMPONENT_HIDDEN),
        [NEEDS_LOCKED] = count_with(scene, COMPONENT_LOCKED),
        [NEEDS_CAMERA] = count_with(scene, COMPONENT_CAMERA),
        [NEEDS_WALL] = count_with(scene, COMPONENT_WALL),
        [NEEDS_ISOLATABLE] = active || editor_is_isolating(editor),
    };
    return is_met[action->need];
}

/* The value of a setting, or of one of the few other states that a menu shows. */
static const char *state_of(const Editor *editor, Bytes key)
{
    if (bytes_is(key, "quality"))
        return editor_quality_name(editor);
    if (bytes_is(key, "unit"))
        return length_unit_options[scene_unit(editor->scene)];
    const Field *setting = fields_find(&settings_fields, key);
    const void *value = setting ? field_const_value(setting, &editor->settings) : NULL;
    if (setting && setting->options)
        return setting->options[*(const int32_t *)value];
    bool is_on = setting                      ? *(const bool *)value
                 : bytes_is(key, "isolating") ? editor_is_isolating(editor)
                 : bytes_is(key, "playing")   ? editor->scene->playhead.is_playing
                 : bytes_is(key, "auto_key")  ? editor->scene->playhead.auto_keys
                 : bytes_is(key, "in_camera")
                     ? view_camera(&editor->view, editor->scene) != NO_ENTITY
                     : editor->view.shown.lens.projection == PROJECTION_ORTHOGRAPHIC;
    return is_on ? "true" : "false";
}

static bool is_checked(const Editor *editor, const Action *action)
{
    Bytes wanted = bytes_of(action->checked_when);
    const char *state = state_of(editor, bytes_take_until(&wanted, '='));
    return bytes_is(wanted, state);
}

static void write_deed(Call *call, const char *deed)
{
    if (deed[0] != '{') {
        json_write_string(json_key(call->result, "intent"), deed);
        return;
    }
    char *command = arena_string(call->arena, bytes_of(deed));
    for (char *c = command; *c; c++)
        *c = *c == '\'' ? '"' : *c;
    json_write_raw(json_key(call->result, "command"), bytes_of(command));
}

static void write_action(Call *call, const Action *action)
{
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_string(json_key(writer, "menu"), action->menu);
    json_write_string(json_key(writer, "label"), action->label);
    json_begin_array(json_key(writer, "shortcuts"));
    for (Bytes rest = bytes_of(action->shortcuts); rest.size;)
        json_write_text(writer, bytes_take_until(&rest, ' '));
    json_end_array(writer);
    write_deed(call, action->deed);
    json_write_bool(json_key(writer, "enabled"), is_enabled(call->context, action));
    if (action->checked_when)
        json_write_bool(json_key(writer, "checked"),
                        is_checked(editor_follow(call->context), action));
    json_write_bool(json_key(writer, "section"), action->starts_section);
    json_end_object(writer);
}

static bool run_actions(Call *call)
{
    json_begin_array(call->result);
    for (size_t i = 0; i < action_count; i++)
        write_action(call, &actions[i]);
    json_end_array(call->result);
    return true;
}

static void write_tool_key(JsonWriter *writer, const char *key)
{
    json_begin_object(writer);
    json_write_string(json_key(writer, "menu"), "Tools");
    json_write_bool(json_key(writer, "enabled"), true);
    json_begin_object(json_key(writer, "command"));
    json_write_string(json_key(writer, "op"), "input.key");
    json_write_string(json_key(writer, "key"), key);
    json_end_object(writer);
    json_end_object(writer);
}

static bool run_action_for_key(Call *call)
{
    KeyPress press = {"", ""};
    press.key = argument_text(call, "key", press.key);
    press.code = argument_text(call, "code", press.code);
    press.mod = argument_bool(call, "mod", press.mod);
    press.alt = argument_bool(call, "alt", press.alt);
    press.shift = argument_bool(call, "shift", press.shift);
    const Action *action = shortcut_action(&press);
    if (!press.mod && !press.alt && pointer_tool_takes_key(call->context, press.key))
        write_tool_key(call->result, press.key);
    else if (action)
        write_action(call, action);
    return true;
}

static const Command commands[] = {
    {"actions", COMMAND_QUERY, run_actions},
    {"action.for_key", COMMAND_QUERY, run_action_for_key,
     .arguments = ARGUMENTS({"key", ARG_TEXT, REQUIRED}, {"code", ARG_TEXT}, {"mod", ARG_BOOL},
                            {"alt", ARG_BOOL}, {"shift", ARG_BOOL})},
};

const CommandGroup action_commands = COMMAND_GROUP("Actions", commands);
