#include "support/json_text.h"

#include "base/json/json_writer.h"

#include <stdio.h>

static char *replace(char *text, char from, char to)
{
    for (char *c = text; (c = strchr(c, from)) != NULL;)
        *c = to;
    return text;
}

char *with_double_quotes(Arena *arena, const char *text)
{
    return replace(arena_string(arena, bytes_of(text)), '\'', '"');
}

const char *command_text(Arena *arena, const char *format, va_list arguments)
{
    char command[2048];
    int size = vsnprintf(command, sizeof command, format, arguments);
    ASSERT(size < (int)sizeof command);
    return with_double_quotes(arena, command);
}

const char *json_text(Arena *arena, const Json *value)
{
    assert_non_null(value);
    Buffer text = {0};
    json_write_value(&(JsonWriter){&text}, value);
    char *copy = replace(arena_string(arena, buffer_bytes(&text)), '"', '\'');
    buffer_free(&text);
    return copy;
}

const char *json_join(Arena *arena, const Json *items, const char *key, const char *separator)
{
    const char *text = "";
    for (size_t i = 0; i < json_length(items); i++)
        text = arena_format(arena, "%s%s%s", text, i ? separator : "",
                            json_string_or(json_get(json_at(items, i), key), "?"));
    return text;
}

const Json *require_value(const Json *value, const Error *error, const char *file, int line)
{
    if (!value) {
        print_error("%s\n", error->message);
        _fail(file, line);
    }
    return value;
}
