/* json_text.h: JSON as the tests write and compare it, with ' for " so that it can be read. */
#pragma once

#include "base/json/json.h"
#include "support/test.h"

/* All results live in `arena`. */

char *with_double_quotes(Arena *arena, const char *text);

/* A command, from a format that has ' for " and printf's conversions. */
const char *command_text(Arena *arena, const char *format, va_list arguments);

/* `value` without spaces, and with ' for ". */
const char *json_text(Arena *arena, const Json *value);

/* The text under `key` in each item, or "?" where there is none, with `separator` between. */
const char *json_join(Arena *arena, const Json *items, const char *key, const char *separator);

/* Returns `value`. If that is NULL, the test fails at `file` and `line`, with the error's message.
 */
const Json *require_value(const Json *value, const Error *error, const char *file, int line);
