/* Commands that read and write components through their field tables. */
#include "assets/shapes/shapes.h"
#include "edit/animation/keys.h"
#include "edit/command/arguments.h"
#include "edit/commands/field_enabled.h"
#include "edit/commands/field_holders.h"
#include "edit/edit.h"

static void label_edit(Call *call, const FieldPath *path, const EntityArray *holders)
{
    const Json *value = json_get(call->arguments, "value");
    if (path->component != COMPONENT_NAME) {
        history_relabel(call->history, "%s %s", value ? "Set" : "Reset",
                        path->leaf.label ? path->leaf.label : "Rotation");
    } else if (holders->count == 1 && call->subject) {
        history_relabel(call->history, "Rename %s to %s", call->subject, json_string_or(value, ""));
        call->subject = NULL;
    } else {
        history_relabel(call->history, "Rename");
    }
}

/* `reset` has no value, and so sets the default. */
static bool run_set(Call *call)
{
    FieldPath path;
    EntityArray holders;
    if (!argument_field(call, argument_text(call, "field", ""), &path, &holders))
        return false;
    bool is_on = true;
    if (path.component == COMPONENT_ENABLED)
        return argument_read(call, (Argument){"value", ARG_BOOL}, &is_on) &&
               enabled_set(call, &holders, is_on);
    if (component_restriction(path.component))
        return error_set(call->error, "%s", component_restriction(path.component));

    const Json *value = json_get(call->arguments, "value");
    for (size_t i = 0; i < holders.count; i++)
        if (!field_path_set(call->history, holders.items[i], &path, value, call->error))
            return error_prefix(call->error, "%s", json_get(call->arguments, "field")->string);
    label_edit(call, &path, &holders);
    return true;
}

static bool run_get(Call *call)
{
    bool is_world_matrix =
        strcmp(json_string_or(json_get(call->arguments, "field"), ""), "world_matrix") == 0;
    FieldPath path;
    EntityArray holders;
    if (is_world_matrix ? !argument_targets(call, &holders)
                        : !argument_field(call, argument_text(call, "field", ""), &path, &holders))
        return false;

    bool is_list = holders.count != 1 || json_is(json_get(call->arguments, "target"), JSON_ARRAY);
    if (is_list)
        json_begin_array(call->result);
    for (size_t i = 0; i < holders.count; i++) {
        if (is_world_matrix) {
            float numbers[16];
            memcpy(numbers, world_matrix(call->scene, holders.items[i]).raw, sizeof numbers);
            json_write_floats(call->result, numbers, COUNT_OF(numbers));
        } else {
            field_path_get(call->scene, holders.items[i], &path, call->result);
        }
    }
    if (is_list)
        json_end_array(call->result);
    return true;
}

static bool argument_component(Call *call, Component *component, EntityArray *targets)
{
    const char *key = argument_text(call, "component", "");
    if (!component_find(bytes_of(key), component) || !component_can_be_added(*component))
        return error_set(call->error, "\"%.60s\" is not a component that can be added or removed",
                         key);
    return argument_targets(call, targets);
}

static bool run_add_component(Call *call)
{
    Component component;
    EntityArray targets;
    if (!argument_component(call, &component, &targets))
        return false;
    const MeshRenderer cube = {shape_mesh_id(SHAPE_CUBE)};
    for (size_t i = 0; i < targets.count; i++)
        if (!world_has(&call->scene->world, targets.items[i], component))
            edit_add_component(call->history, targets.items[i], component,
                               component == COMPONENT_MESH ? &cube : NULL);
    history_relabel(call->history, "Add %s", component_types[component].label);
    return true;
}

static bool run_remove_component(Call *call)
{
    Component component;
    EntityArray targets;
    if (!argument_component(call, &component, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        keys_delete_of_component(call->history, targets.items[i], component);
        if (world_has(&call->scene->world, targets.items[i], component))
            edit_remove_component(call->history, targets.items[i], component);
    }
    history_relabel(call->history, "Remove %s", component_types[component].label);
    return true;
}

static const Command commands[] = {
    {"set", COMMAND_EDIT, run_set, COMMAND_PUBLIC, .label = "Set",
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"value", ARG_VALUE, REQUIRED},
                            {"target", ARG_OBJECTS}),
     .help =
         "Sets a field, such as `name`, `transform.position`, `transform.angles.y`, `light.color` "
         "or a whole `camera`. For `material.*` the target is a material, or an object that has "
         "one; `environment.*`, `render.*` and `timeline.*` need none. Assets may be given by "
         "name. A name "
         "cannot be blank. `camera.near` and `.far` push each other along, as do a light's cones. "
         "A material's new map raises a factor of zero that would hide it. Setting a field that "
         "has keys sets a key at the playhead."},
    {"reset", COMMAND_EDIT, run_set, COMMAND_PUBLIC, .label = "Reset",
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Sets a field to its default."},
    {"get", COMMAND_QUERY, run_get, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Gives a field's value, or a list for a list of targets. `world_matrix` gives 16 "
             "numbers, column by column."},
    {"component.add", COMMAND_EDIT, run_add_component, COMMAND_PUBLIC, .label = "Add Component",
     .arguments = ARGUMENTS({"component", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Adds a `mesh`, `light`, `camera`, `properties` or `visibility`."},
    {"component.remove", COMMAND_EDIT, run_remove_component, COMMAND_PUBLIC,
     .label = "Remove Component",
     .arguments = ARGUMENTS({"component", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Removes one."},
};

const CommandGroup field_commands = COMMAND_GROUP("Fields", commands);
