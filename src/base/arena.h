/* arena.h: many allocations with one lifetime. A zeroed Arena is empty and ready to use. */
#pragma once

#include "base/bytes.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *block; /* the newest; each links to the one before */
    size_t used;       /* bytes of it */
} Arena;

/* A moment to rewind to. */
typedef struct {
    Arena state;
} ArenaMark;

/* Zeroed room for `count` items, aligned for any scalar or matrix. It never moves. */
void *arena_alloc(Arena *arena, size_t count, size_t item_size);

/* The same, not zeroed, for callers that fill all of it. */
void *arena_alloc_uninitialized(Arena *arena, size_t count, size_t item_size);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

void *arena_copy(Arena *arena, const void *data, size_t size);

/* `text` with a NUL after it. */
char *arena_string(Arena *arena, Bytes text);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

ArenaMark arena_mark(const Arena *arena);

/* Frees everything allocated since `mark`. */
void arena_rewind(Arena *arena, ArenaMark mark);

/* Frees everything. The arena can be used again. */
void arena_free(Arena *arena);
