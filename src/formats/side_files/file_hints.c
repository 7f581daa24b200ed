#include "formats/side_files/file_hints.h"

#include "base/text/path.h"

static uint32_t link_count(const FileHints *hints)
{
    return json_is(hints->links, JSON_OBJECT) ? hints->links->count : 0;
}

FileHints file_hints_read(Bytes text, Arena *arena)
{
    const Json *root = text.size ? json_parse(text, arena, &(Error){0}) : NULL;
    FileHints hints = {json_get(root, "links")};
    for (uint32_t i = 0; i < link_count(&hints); i++)
        id_map_put(&hints.link_by_name, bytes_hash(bytes_of(hints.links->items[i].key)), i + 1);
    const Json *avoid = json_get(root, "avoid");
    for (size_t i = 0; i < json_length(avoid); i++)
        id_map_put(&hints.is_avoided, bytes_hash(bytes_of(json_string_or(json_at(avoid, i), ""))),
                   1);
    return hints;
}

void file_hints_free(FileHints *hints)
{
    id_map_free(&hints->link_by_name);
    id_map_free(&hints->is_avoided);
}

const char *file_hints_find(const FileHints *hints, const char *name)
{
    uint32_t number = id_map_get(&hints->link_by_name, bytes_hash(bytes_of(name)));
    return number ? json_string_or(&hints->links->items[number - 1], NULL) : NULL;
}

const char *file_hints_name_with_extension(const FileHints *hints, const char *extension)
{
    for (uint32_t i = 0; i < link_count(hints); i++)
        if (path_has_extension(hints->links->items[i].key, extension))
            return hints->links->items[i].key;
    return NULL;
}

bool file_hints_avoid(const FileHints *hints, const char *path)
{
    for (size_t size = strlen(path); size && hints->is_avoided.count; size--)
        if ((!path[size] || path[size] == '/') &&
            id_map_get(&hints->is_avoided, bytes_hash((Bytes){(const uint8_t *)path, size})))
            return true;
    return false;
}
