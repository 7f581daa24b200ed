#include "base/warnings.h"

#include "base/error.h"

#include <stdarg.h>
#include <string.h>

void warnings_add(Warnings *warnings, const char *format, ...)
{
    if (warnings->count > WARNINGS_LIMIT)
        return;

    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&warning, format, arguments);
    va_end(arguments);

    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], warning.message) == 0)
            return;
    bool is_full = warnings->count == WARNINGS_LIMIT;
    array_push(warnings,
               memory_copy_string(is_full ? "further warnings are not listed" : warning.message));
}

void warnings_write(JsonWriter *writer, const Warnings *warnings)
{
    json_begin_array(writer);
    for (size_t i = 0; i < warnings->count; i++)
        json_write_string(writer, warnings->items[i]);
    json_end_array(writer);
}

void warnings_free(Warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        memory_free(warnings->items[i]);
    array_free(warnings);
}
