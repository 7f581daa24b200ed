/* error.h: why something failed, in words for the user. */
#pragma once

#include "base/base.h"

#include <stdarg.h>

typedef struct {
    char message[768]; /* valid UTF-8; a longer one is cut */
} Error;

/* Both evaluate to false, so that a failing function can `return error_set(...)`. They are macros
 * so that compilers and analysers can see that too. */
#define error_set(error, ...) (error_write(error, __VA_ARGS__), error_false())

/* Puts "context: " before the message, as an error passes up through its callers. */
#define error_prefix(error, ...) (error_write_prefix(error, __VA_ARGS__), error_false())

void error_write(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_write_list(Error *error, const char *format, va_list arguments);
void error_write_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_false(void)
{
    return false;
}
