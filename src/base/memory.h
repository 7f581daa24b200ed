/* memory.h: the heap. Nothing here returns NULL: running out of memory is fatal, so code that
 * sizes an allocation from a file checks its limits first. */
#pragma once

#include "base/base.h"

/* Zeroed room for `count` items. */
void *memory_alloc(size_t count, size_t item_size);

/* Resizes `block`, which may be NULL. New room is not zeroed. */
void *memory_resize(void *block, size_t count, size_t item_size);

void *memory_copy(const void *data, size_t size);
char *memory_copy_string(const char *string);
void memory_free(void *block);

/* count * item_size, fatal on overflow. */
size_t memory_size(size_t count, size_t item_size);

#define NEW(Type, count) ((Type *)memory_alloc(count, sizeof(Type)))
