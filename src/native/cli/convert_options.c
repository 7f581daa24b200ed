#include "native/cli/convert_options.h"

#include "base/text/number.h"

#define AT(member) offsetof(ConvertWords, member)

/* clang-format off */
const CliOption convert_options[] = {
    {"--preset", "NAME", AT(preset), "as_it_is (the default), web or game; a page starts from web", "as_it_is web game", .heading = "To make it smaller"},
    {"--compress", "HOW", AT(compress), "round and compress meshes and clips: meshopt, draco or none", "meshopt draco none"},
    {"--simplify", "RATIO", AT(simplify), "keep this share of the triangles, such as 0.25"},
    {"--triangles", "N", AT(triangles), "keep at most about this many"},
    {"--max-texture", "PIXELS", AT(max_texture), "shrink textures that have a longer side"},
    {"--texture-format", "FORMAT", AT(texture_format), "keep, webp or jpeg", "keep webp jpeg"},
    {"--tidy", NULL, AT(tidy), "weld vertices, merge duplicates and drop needless keys"},
    {"--instance", NULL, AT(instance), "write repeated objects as GPU instances"},
    {"--title", "TEXT", AT(title), "the page's title", .heading = "For an .html page"},
    {"--camera", "NAME", AT(camera), "the camera that it opens through"},
    {"--navigation", "HOW", AT(navigation), "auto, orbit or walk", "auto orbit walk"},
    {"--folder", NULL, AT(folder), "write its files beside it, for a static host"},
    {0},
};
/* clang-format on */

size_t convert_options_write(const ConvertWords *words, JsonWriter *json)
{
    size_t count = 0;
    for (const CliOption *option = convert_options; option->name; option++) {
        const void *member = (const char *)words + option->offset;
        const char *word = option->value ? *(const char *const *)member : NULL;
        if (option->value ? !word : !*(const bool *)member)
            continue;
        char *key = memory_copy_string(option->name + 2);
        if (strchr(key, '-'))
            *strchr(key, '-') = '_';
        json_key(json, key);
        memory_free(key);
        double number;
        bool is_numeric = word && *word && option->offset < AT(title) &&
                          number_parse(bytes_of(word), &number) == strlen(word);
        if (is_numeric)
            json_write_double(json, number);
        else if (word)
            json_write_string(json, word);
        else
            json_write_bool(json, true);
        count++;
    }
    return count;
}
