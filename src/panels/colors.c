#include "panels/colors.h"

#include "edit/command/arguments.h"
#include "math/srgb.h"

#include <stdlib.h>

const char *color_hex(const float linear[3], Arena *arena)
{
    return arena_format(arena, "#%02x%02x%02x", srgb_byte_from_linear(linear[0]),
                        srgb_byte_from_linear(linear[1]), srgb_byte_from_linear(linear[2]));
}

/* Six digits or CSS's three, with or without the #. */
static bool parse_hex(const char *text, Vec3 *srgb, Error *error)
{
    Bytes digits = bytes_trim(bytes_of(text));
    digits = bytes_skip(digits, bytes_starts_with(digits, "#"));
    const char *start = (const char *)digits.data;
    if ((digits.size != 3 && digits.size != 6) ||
        strspn(start, "0123456789abcdefABCDEF") != digits.size)
        return error_set(error, "type a color such as #ff8000");

    unsigned long number = strtoul(start, NULL, 16);
    unsigned bits = digits.size == 6 ? 8 : 4;
    unsigned long most = (1UL << bits) - 1;
    for (unsigned channel = 0; channel < 3; channel++)
        srgb->raw[channel] = (float)(number >> (2 - channel) * bits & most) / (float)most;
    return true;
}

/* Hue, saturation and value all run from 0 to 1. Each channel is full within a sixth of a turn of
 * its own hue, and falls to nothing over the next sixth. */
static Vec3 srgb_from_hsv(Vec3 hsv)
{
    Vec3 srgb;
    for (int channel = 0; channel < 3; channel++) {
        float sixths_away = fabsf(remainderf(hsv.x * 6 - (float)channel * 2, 6));
        srgb.raw[channel] = hsv.z * (1 - hsv.y * CLAMP(sixths_away - 1, 0, 1));
    }
    return srgb;
}

static Vec3 hsv_from_srgb(Vec3 srgb)
{
    float value = glms_vec3_max(srgb);
    float chroma = value - glms_vec3_min(srgb);
    if (chroma == 0)
        return VEC3(0, 0, value);
    int top = srgb.x == value ? 0 : srgb.y == value ? 1 : 2;
    float sixths = (float)top * 2 + (srgb.raw[(top + 1) % 3] - srgb.raw[(top + 2) % 3]) / chroma;
    return VEC3(fmodf(sixths + 6, 6) / 6, chroma / value, value);
}

/* From "hex" or "hsv" to all three forms. */
static bool run_convert(Call *call)
{
    const char *hex = argument_text(call, "hex", NULL);
    Vec3 hsv = argument_vec3(call, "hsv", VEC3(0, 0, 0));
    Vec3 srgb = srgb_from_hsv(glms_vec3_clamp(hsv, 0, 1));
    if (hex && !parse_hex(hex, &srgb, call->error))
        return false;

    float linear[3];
    for (int channel = 0; channel < 3; channel++)
        linear[channel] = fminf(linear_from_srgb(srgb.raw[channel]), 1);
    hsv = hsv_from_srgb(srgb);
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "hex"), color_hex(linear, call->arena));
    json_write_floats(json_key(call->result, "hsv"), hsv.raw, 3);
    json_write_floats(json_key(call->result, "linear"), linear, 3);
    json_end_object(call->result);
    return true;
}

static const Command commands[] = {
    {"color.convert", COMMAND_QUERY, run_convert,
     .arguments = ARGUMENTS({"hex", ARG_TEXT}, {"hsv", ARG_VEC3})},
};

const CommandGroup color_commands = COMMAND_GROUP("Color fields", commands);
