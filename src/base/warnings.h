/* warnings.h: what went wrong without stopping the work. A zeroed list is empty. */
#pragma once

#include "base/array.h"
#include "base/json/json_writer.h"

typedef ARRAY(char *) Warnings; /* owns its strings */

enum { WARNINGS_LIMIT = 200 };

/* Drops a message that is already listed. Past the limit, one last entry says that more exist. */
void warnings_add(Warnings *warnings, const char *format, ...) PRINTF_LIKE(2);

/* Drops the messages that `outdated` has too. */
void warnings_remove_all(Warnings *warnings, const Warnings *outdated);

/* As a list of strings. */
void warnings_write(JsonWriter *writer, const Warnings *warnings);
void warnings_free(Warnings *warnings);
