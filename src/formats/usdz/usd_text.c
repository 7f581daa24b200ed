#include "formats/usdz/usdz.h"

#include <ctype.h>

const char *usd_prim_name(UsdzWriter *writer, const char *name, size_t number)
{
    bool starts_well = (uint8_t)name[0] < 128 && isalpha(name[0]);
    char *prim =
        arena_format(&writer->job->arena, "%s%.60s_%zu", starts_well ? "" : "_", name, number);
    for (char *letter = prim; *letter; letter++)
        if ((uint8_t)*letter >= 128 || !isalnum(*letter))
            *letter = '_';
    return prim;
}

/* USD spells its numbers as JSON does. */
void usd_write_tuple(Buffer *text, const float *values, size_t count)
{
    buffer_append_string(text, count > 1 ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        buffer_append_string(text, i ? ", " : "");
        json_write_float(&(JsonWriter){text}, isfinite(values[i]) ? values[i] : 0);
    }
    buffer_append_string(text, count > 1 ? ")" : "");
}
