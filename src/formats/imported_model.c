#include "formats/imported_model.h"

void imported_model_free(ImportedModel *imported)
{
    for (size_t i = 0; i < imported->contents.count; i++)
        file_content_release(&imported->contents.items[i]);
    array_free(&imported->contents);
    warnings_free(&imported->warnings);
    arena_free(&imported->arena);
    *imported = (ImportedModel){0};
}

void *imported_model_adopt(ImportedModel *imported, void *block)
{
    if (!block) /* so that `items + count` is defined for an empty array too */
        return arena_alloc(&imported->arena, 0, 0);
    array_push(&imported->contents, file_content_on_heap(block, 0));
    return block;
}
