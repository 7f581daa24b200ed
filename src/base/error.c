#include "base/error.h"

#include "base/text/utf8.h"

#include <stdarg.h>
#include <stdio.h>

/* Messages quote files, which may hold anything, and end up in terminals and JSON. */
void error_write_list(Error *error, const char *format, va_list arguments)
{
    Error written; /* the arguments may point into `error` */
    vsnprintf(written.message, sizeof written.message, format, arguments);
    utf8_make_printable(written.message);
    *error = written;
}

void error_write(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_write_list(error, format, arguments);
    va_end(arguments);
}

void error_write_prefix(Error *error, const char *format, ...)
{
    char context[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_write(error, "%s: %s", context, error->message);
}
