#include "formats/imported_model.h"

void imported_model_free(ImportedModel *imported)
{
    for (size_t i = 0; i < imported->contents.count; i++)
        file_content_release(&imported->contents.items[i]);
    array_free(&imported->contents);
    memory_free(imported->blob);
    warnings_free(&imported->warnings);
    arena_free(&imported->arena);
    *imported = (ImportedModel){0};
}

void *arena_take_block(Arena *arena, void *block, size_t size)
{
    void *copy = arena_copy(arena, block, size);
    memory_free(block);
    return copy;
}
