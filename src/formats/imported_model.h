/* imported_model.h: a model together with the memory it lives in and the story of its import. */
#pragma once

#include "assets/model.h"
#include "base/arena.h"
#include "base/warnings.h"
#include "formats/file_source.h"

/* It can be moved by assignment. A zeroed one is empty. */
typedef struct {
    Arena arena;
    Model model;
    Warnings warnings;

    /* All that was read, the main file first, as the file source names them. */
    const char **files;
    uint32_t file_count;

    /* The references that led nowhere, as the model spells them but with '/' between folders. */
    const char **missing_files;
    uint32_t missing_count;

    /* What the model points into, besides the arena. */
    void *blob;
    ARRAY(FileContent) contents;
} ImportedModel;

void imported_model_free(ImportedModel *imported);

/* For importers: moves a growable array's items into `arena`, and gives their address and count. */
#define ARENA_TAKE(arena, array, count_out)                                                        \
    (*(count_out) = (uint32_t)(array)->count,                                                      \
     arena_take_block(arena, (void *)(array)->items, (array)->count * sizeof *(array)->items))

/* Copies a heap block into `arena`, and frees it. */
void *arena_take_block(Arena *arena, void *block, size_t size);
