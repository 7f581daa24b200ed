/* base.h: the standard types and the few macros that every file uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments twice. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* For broken invariants, never for bad input. It stays on in release builds: stopping is better
 * than saving a corrupt scene. */
#define ASSERT(condition)                                                                          \
    ((condition) ? (void)0 : fatal("%s:%d: %s", __FILE__, __LINE__, #condition))

/* Reports on standard error and ends the program. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);
