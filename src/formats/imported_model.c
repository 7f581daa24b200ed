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

uint64_t file_content_hash(Bytes content)
{
    /* The lanes do not wait for each other's multiplications. */
    enum { LANE_COUNT = 8 };
    uint64_t lanes[LANE_COUNT] = {0};
    for (; content.size >= sizeof lanes; content = bytes_skip(content, sizeof lanes)) {
#pragma GCC unroll 8
        for (int i = 0; i < LANE_COUNT; i++) {
            uint64_t word;
            memcpy(&word, content.data + i * sizeof word, sizeof word);
            uint64_t product = ((lanes[i] + 1) ^ word) * 0x9E3779B97F4A7C15;
            lanes[i] = product ^ product >> 29;
        }
    }
    return id_derive(bytes_hash((Bytes){(const uint8_t *)lanes, sizeof lanes}),
                     bytes_hash(content));
}
