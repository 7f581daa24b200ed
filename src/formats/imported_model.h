/* imported_model.h: a model together with the memory it lives in and the story of its import. */
#pragma once

#include "assets/model.h"
#include "base/arena.h"
#include "base/warnings.h"
#include "formats/file_source.h"

/* What one of a model's references led to. */
typedef struct {
    const char *name; /* as the model spells it; in a library, with that library's folder */
    uint32_t file;    /* an index into the model's files, or 0 if it led nowhere */
} FileLink;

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

    FileLink *links;
    uint32_t link_count;

    /* Of the files' bytes, which may differ even where the models do not. */
    uint64_t main_size, main_hash, side_hash;

    /* What the model points into, besides the arena: files, and blocks from the heap. */
    ARRAY(FileContent) contents;
} ImportedModel;

/* For `main_hash` and `side_hash`. It is not stored, and several times as quick as bytes_hash. */
uint64_t file_content_hash(Bytes content);

void imported_model_free(ImportedModel *imported);

/* For importers: takes over a block from the heap, and returns it. */
void *imported_model_adopt(ImportedModel *imported, void *block);

/* The same for a growable array's items. It gives their count too, and the array must not be used
 * again. */
#define IMPORTED_MODEL_TAKE(imported, array, count_out)                                            \
    (*(count_out) = (uint32_t)(array)->count,                                                      \
     imported_model_adopt(imported, (void *)(array)->items))
