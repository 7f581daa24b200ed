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

/* A count has no decimals, so unless it starts with 0 its commas set off thousands. */
static const char *without_thousands_commas(const char *number, Arena *arena)
{
    char *plain = ARENA_NEW(arena, char, strlen(number) + 1), *end = plain;
    for (const char *c = number; *c; c++)
        if (*c != ',' || strchr("0,", number[0]))
            *end++ = *c;
    return plain;
}

/* How much of a mesh to keep: "25%" and "0.25" are shares, and "5000" and "5k" numbers of
 * triangles. */
static bool run_amount(Call *call)
{
    Bytes text = bytes_trim(bytes_of(argument_text(call, "text", "")));
    int last = text.size ? text.data[text.size - 1] : 0;
    double factor = last == '%' ? 0.01 : last == 'k' || last == 'K' ? 1000 : 1, value = 0;
    const char *number = arena_string(call->arena, bytes_slice(text, 0, text.size - (factor != 1)));
    number = factor == 1 ? without_thousands_commas(number, call->arena) : number;
    Field any = {.type = FIELD_FLOAT, .min = -FLT_MAX, .max = FLT_MAX};
    bool is_read = number_from_typing(&any, UNIT_METRES, number, 0, &value, call->error);
    if (!is_read && strchr(number, ','))
        return false;
    value *= factor;
    if (!is_read || value < 1e-6 || (last == '%' && value > 1))
        return error_set(call->error, "give a share, such as 25%%, or a number, such as 5000");
    bool is_share = last == '%' || value < 1;
    json_begin_object(call->result);
    json_write_float(json_key(call->result, "simplify"), is_share ? (float)value : 1);
    json_write_integer(json_key(call->result, "triangles"),
                       is_share ? 0 : llround(MIN(value, 2e9)));
    json_end_object(call->result);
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
    {"number.amount", COMMAND_QUERY, run_amount,
     .arguments = ARGUMENTS({"text", ARG_TEXT, REQUIRED})},
    {"number.scrub", COMMAND_QUERY, run_scrub,
     .arguments = ARGUMENTS({"value", ARG_NUMBER, REQUIRED}, {"steps", ARG_NUMBER, REQUIRED},
                            {"fine", ARG_BOOL}, {"text", ARG_TEXT}, {"min", ARG_NUMBER},
                            {"max", ARG_NUMBER}, {"unit", ARG_TEXT}, {"integer", ARG_BOOL})},
};

const CommandGroup number_commands = COMMAND_GROUP("Number fields", commands);
