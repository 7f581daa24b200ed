#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *checked(void *block, size_t size)
{
    if (!block)
        fatal("out of memory (asked for %zu bytes)", size);
    return block;
}

size_t memory_size(size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX)
        fatal("out of memory (asked for %zu items of %zu bytes)", count, item_size);
    return size;
}

void *memory_alloc(size_t count, size_t item_size)
{
    size_t size = memory_size(count, item_size);
    return checked(calloc(1, MAX(size, 1)), size);
}

void *memory_resize(void *block, size_t count, size_t item_size)
{
    size_t size = memory_size(count, item_size);
    return checked(realloc(block, MAX(size, 1)), size);
}

void *memory_copy(const void *data, size_t size)
{
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *memory_copy_string(const char *string)
{
    return memory_copy(string, strlen(string) + 1);
}

bool memory_is_available(size_t size)
{
    void *volatile block = malloc(size); /* or the compiler would leave out the call */
    bool is_available = block != NULL;
    free(block);
    return is_available;
}

void memory_free(void *block)
{
    free(block);
}
