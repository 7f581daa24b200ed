/* Commands that describe the command table and the field tables. The reference and the schemas in
 * docs/ are generated from them. */
#include "base/json/field_json.h"
#include "edit/command/command.h"
#include "edit/command/field_access.h"

static void write_limits(float min, float max, const char *const *options, JsonWriter *writer)
{
    if (min < max)
        json_write_floats(json_key(writer, "range"), (float[]){min, max}, 2);
    if (!options)
        return;
    json_begin_array(json_key(writer, "options"));
    for (const char *const *option = options; *option; option++)
        json_write_string(writer, *option);
    json_end_array(writer);
}

static void write_types(const Argument *arguments, JsonWriter *writer)
{
    json_begin_object(writer);
    for (const Argument *argument = arguments; argument && argument->key; argument++) {
        json_begin_object(json_key(writer, argument->key));
        json_write_string(json_key(writer, "type"), signature_type_name(argument->type));
        write_limits(argument->min, argument->max, argument->options, writer);
        json_end_object(writer);
    }
    json_end_object(writer);
}

static void write_group(const CommandGroup *group, JsonWriter *writer)
{
    for (const Command *command = group->commands; command < group->commands + group->count;
         command++) {
        if (!(command->flags & COMMAND_PUBLIC))
            continue;
        Buffer keys = {0};
        signature_write_keys(command->arguments, command->fields, &keys);
        json_begin_object(writer);
        json_write_string(json_key(writer, "op"), command->op);
        json_write_string(json_key(writer, "group"), group->title);
        json_write_text(json_key(writer, "arguments"), buffer_bytes(&keys));
        write_types(command->arguments, json_key(writer, "types"));
        json_write_string(json_key(writer, "help"), command->help);
        json_end_object(writer);
        buffer_free(&keys);
    }
}

static bool run_help(Call *call)
{
    const Commands *commands = call->context;
    json_begin_array(call->result);
    for (size_t i = 0; i < commands->groups.count; i++)
        write_group(commands->groups.items[i].group, call->result);
    json_end_array(call->result);
    return true;
}

static void write_table(const FieldTable *table, const Pool *pool, JsonWriter *writer);

static void write_field(const Field *field, const void *defaults, const char *restriction,
                        const Pool *pool, JsonWriter *writer)
{
    static const char *const types[] = {"bool", "int",  "enum",    "float",       "double",
                                        "vec2", "vec3", "color",   "color_alpha", "quat",
                                        "text", "id",   "id_list", "json",        "group"};
    _Static_assert(COUNT_OF(types) == FIELD_GROUP + 1, "every type has a name");
    json_begin_object(writer);
    json_write_string(json_key(writer, "key"), field->key);
    json_write_string(json_key(writer, "type"), types[field->type]);
    if (field->unit)
        json_write_string(json_key(writer, "unit"), field->unit);
    write_limits(field->min, field->max, field->options, writer);
    if (restriction)
        json_write_string(json_key(writer, "restriction"), restriction);
    if (field->group)
        write_table(field->group, pool, json_key(writer, "fields"));
    else
        field_write(field, defaults, pool, json_key(writer, "default"));
    json_end_object(writer);
}

static void write_table(const FieldTable *table, const Pool *pool, JsonWriter *writer)
{
    json_begin_array(writer);
    for (size_t i = 0; i < table->field_count; i++)
        write_field(&table->fields[i], table->defaults, NULL, pool, writer);
    json_end_array(writer);
}

static bool run_fields(Call *call)
{
    json_begin_array(call->result);
    for (const ComponentType *type = component_types;
         type < component_types + SAVED_COMPONENT_COUNT; type++) {
        const char *restriction = component_restriction((Component)(type - component_types));
        if (type->is_scalar)
            write_field(type->fields->fields, type->fields->defaults, restriction,
                        &call->scene->pool, call->result);
        else
            write_field(&(Field){type->key, .type = FIELD_GROUP, .group = type->fields}, NULL,
                        restriction, &call->scene->pool, call->result);
    }
    json_end_array(call->result);
    return true;
}

static const Command commands[] = {
    {"help", COMMAND_QUERY, run_help, COMMAND_PUBLIC,
     .help = "Gives every command, with its `arguments` and their `types`."},
    {"fields", COMMAND_QUERY, run_fields, COMMAND_PUBLIC,
     .help = "Gives every field, with its type, range and default, and any `restriction` on "
             "setting it."},
};

const CommandGroup help_commands = COMMAND_GROUP("Help", commands);
