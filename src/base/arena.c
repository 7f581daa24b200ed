#include "base/arena.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>

enum { ALIGNMENT = 8, MATRIX_ALIGNMENT = 16 };
enum { FIRST_BLOCK_SIZE = 1024, LARGEST_SHARED_BLOCK_SIZE = 1 << 20 };

struct ArenaBlock {
    ArenaBlock *previous;
    size_t size;
    _Alignas(max_align_t) uint8_t data[];
};

static void start_block(Arena *arena, size_t at_least)
{
    size_t size = FIRST_BLOCK_SIZE;
    if (arena->block)
        size = 2 * MIN(arena->block->size, LARGEST_SHARED_BLOCK_SIZE / 2);
    size = MAX(size, at_least);

    ArenaBlock *block = memory_resize(NULL, sizeof *block + size, 1);
    block->previous = arena->block;
    block->size = size;
    *arena = (Arena){.block = block};
}

void *arena_alloc_uninitialized(Arena *arena, size_t count, size_t item_size)
{
    size_t size = (memory_size(count, item_size) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    /* A type's size is a multiple of its alignment, so only these sizes can need the wider one. */
    size_t padding = size % MATRIX_ALIGNMENT == 0 ? arena->used % MATRIX_ALIGNMENT : 0;
    if (!arena->block || size + padding > arena->block->size - arena->used)
        start_block(arena, size);
    else
        arena->used += padding;
    void *room = arena->block->data + arena->used;
    arena->used += size;
    return room;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size)
{
    return memset(arena_alloc_uninitialized(arena, count, item_size), 0, count * item_size);
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc_uninitialized(arena, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, Bytes text)
{
    char *string = arena_alloc_uninitialized(arena, text.size + 1, 1);
    if (text.size)
        memcpy(string, text.data, text.size);
    string[text.size] = '\0';
    return string;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *string = arena_alloc_uninitialized(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}

ArenaMark arena_mark(const Arena *arena)
{
    return (ArenaMark){*arena};
}

void arena_rewind(Arena *arena, ArenaMark mark)
{
    while (arena->block != mark.state.block) {
        ArenaBlock *block = arena->block;
        ASSERT(block);
        arena->block = block->previous;
        memory_free(block);
    }
    arena->used = mark.state.used;
}

void arena_free(Arena *arena)
{
    arena_rewind(arena, (ArenaMark){0});
}
