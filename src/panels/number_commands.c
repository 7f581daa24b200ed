/* Commands for number fields that stand for no field of the document. */
#include "edit/command/arguments.h"
#include "edit/command/numbers.h"

#include <float.h>

static Field argument_field(const Call *call)
{
    return (Field){.type = argument_bool(call, "integer", false) ? FIELD_INT : FIELD_FLOAT,
                   .min = argument_number(call, "min", -FLT_MAX),
                   .max = argument_number(call, "max", FLT_MAX),
                   .unit = argument_text(call, "unit", NULL)};
}

static bool run_format(Call *call)
{
    float value = argument_number(call, "value", 0);
    Field field = argument_field(call);
    const char *text = number_display_in(&field, scene_unit(call->scene), value, call->arena);
    const char *suffix = number_suffix(&field, scene_unit(call->scene));
    if (suffix && argument_bool(call, "suffix", false))
        text = arena_format(call->arena, "%s %s", text, suffix);
    json_write_string(call->result, text);
    return true;
}

static bool run_type(Call *call)
{
    Field field = argument_field(call);
    float current = argument_number(call, "value", 0);
    double value;
    const char *text = argument_text(call, "text", "");
    if (!number_from_typing(&field, scene_unit(call->scene), text, current, &value, call->error))
        return false;
    json_write_float(call->result, (float)value);
    return true;
}

static bool run_scrub(Call *call)
{
    Field field = argument_field(call);
    float current = argument_number(call, "value", 0);
    float steps = argument_number(call, "steps", 0);
    bool is_fine = argument_bool(call, "fine", false);
    const char *text = argument_text(call, "text", NULL);
    double start = current;
    if (text &&
        !number_from_typing(&field, scene_unit(call->scene), text, current, &start, call->error))
        return false;
    double distance = number_drag_distance(&field, start, steps, is_fine);
    json_write_float(call->result, (float)number_fit(&field, start + distance));
    return true;
}

static const Command commands[] = {
    {"number.format", COMMAND_QUERY, run_format,
     .arguments =
         ARGUMENTS({"value", ARG_NUMBER, REQUIRED}, {"unit", ARG_TEXT}, {"suffix", ARG_BOOL})},
    {"number.type", COMMAND_QUERY, run_type,
     .arguments = ARGUMENTS({"value", ARG_NUMBER, REQUIRED}, {"text", ARG_TEXT, REQUIRED},
                            {"min", ARG_NUMBER}, {"max", ARG_NUMBER}, {"unit", ARG_TEXT},
                            {"integer", ARG_BOOL})},
    {"number.scrub", COMMAND_QUERY, run_scrub,
     .arguments = ARGUMENTS({"value", ARG_NUMBER, REQUIRED}, {"steps", ARG_NUMBER, REQUIRED},
                            {"fine", ARG_BOOL}, {"text", ARG_TEXT}, {"min", ARG_NUMBER},
                            {"max", ARG_NUMBER}, {"unit", ARG_TEXT}, {"integer", ARG_BOOL})},
};

const CommandGroup number_commands = COMMAND_GROUP("Number fields", commands);
