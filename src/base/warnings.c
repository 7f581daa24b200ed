#include "base/warnings.h"

#include "base/error.h"

#include <stdarg.h>
#include <string.h>

static bool is_listed(const Warnings *warnings, const char *message)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i], message) == 0)
            return true;
    return false;
}

void warnings_add(Warnings *warnings, const char *format, ...)
{
    if (warnings->count > WARNINGS_LIMIT)
        return;

    Error warning;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(&warning, format, arguments);
    va_end(arguments);

    if (is_listed(warnings, warning.message))
        return;
    bool is_full = warnings->count == WARNINGS_LIMIT;
    array_push(warnings,
               memory_copy_string(is_full ? "further warnings are not listed" : warning.message));
}

void warnings_remove_all(Warnings *warnings, const Warnings *outdated)
{
    size_t kept = 0;
    for (size_t i = 0; i < warnings->count; i++) {
        if (is_listed(outdated, warnings->items[i]))
            memory_free(warnings->items[i]);
        else
            warnings->items[kept++] = warnings->items[i];
    }
    warnings->count = kept;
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
