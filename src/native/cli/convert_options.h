/* convert_options.h: the options of `firefly convert`. Each is an argument of the command `export`.
 */
#pragma once

#include "base/json/json_writer.h"
#include "native/cli/cli.h"

typedef struct {
    const char *preset, *compress, *simplify, *triangles, *max_texture, *texture_format;
    const char *title, *camera, *navigation;
    bool tidy, instance, folder;
} ConvertWords;

extern const CliOption convert_options[];

/* Writes those that were given into the open object, and returns how many that is. */
size_t convert_options_write(const ConvertWords *words, JsonWriter *json);
