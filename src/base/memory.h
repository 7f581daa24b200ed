/* memory.h: the heap. Nothing here returns NULL: running out of memory is fatal, so code that
 * sizes an allocation from a file checks its limits first. */
#pragma once

#include "base/base.h"

#include <string.h>

/* Zeroed room for `count` items. */
void *memory_alloc(size_t count, size_t item_size);

/* Resizes `block`, which may be NULL. New room is not zeroed. */
void *memory_resize(void *block, size_t count, size_t item_size);

void *memory_copy(const void *data, size_t size);
char *memory_copy_string(const char *string);
void memory_free(void *block);

/* Whether a block of `size` could be had now, for work that would rather be refused than fatal. */
bool memory_is_available(size_t size);

/* memcpy for a few dozen bytes whose count is not a constant, where the call would cost more than
 * the copying. The two must not overlap, unless they are the same. */
static inline void memory_copy_few(void *to, const void *from, size_t size)
{
    size_t at = 0;
    for (uint32_t word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const uint8_t *)from + at, sizeof word);
        memcpy((uint8_t *)to + at, &word, sizeof word);
    }
    for (; at < size; at++)
        ((uint8_t *)to)[at] = ((const uint8_t *)from)[at];
}

/* count * item_size, fatal on overflow. */
size_t memory_size(size_t count, size_t item_size);

#define NEW(Type, count) ((Type *)memory_alloc(count, sizeof(Type)))
