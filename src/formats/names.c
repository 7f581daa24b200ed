#include "formats/names.h"

#include "base/text/utf8.h"
#include "formats/limits.h"
#include "formats/side_files/name_fold.h"

static bool is_plain(Bytes text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] < ' ' || text.data[i] > '~')
            return false;
    return true;
}

const char *name_copy(Arena *arena, Bytes text)
{
    if (is_plain(text))
        return arena_string(arena, utf8_cut(bytes_trim(text), LIMIT_NAME_SIZE));

    while (text.size && text.data[text.size - 1] == 0) /* as fields of a fixed width are padded */
        text.size--;
    Buffer repaired = {0};
    utf8_append_repaired(&repaired, text);
    for (size_t i = 0; i < repaired.size; i++)
        repaired.data[i] = MAX(repaired.data[i], ' ');
    const char *name =
        arena_string(arena, utf8_cut(bytes_trim(buffer_bytes(&repaired)), LIMIT_NAME_SIZE));
    buffer_free(&repaired);
    return name;
}

const char *unique_name(UniqueNames *names, const char *name)
{
    Id key = name_folded_hash(bytes_of(name));
    uint32_t uses = id_map_get(&names->uses_by_name, key);
    const char *unique = arena_string(&names->arena, bytes_of(name));
    while (id_map_get(&names->uses_by_name, name_folded_hash(bytes_of(unique))))
        unique = arena_format(&names->arena, "%s_%u", name, ++uses);
    id_map_put(&names->uses_by_name, name_folded_hash(bytes_of(unique)), 1);
    id_map_put(&names->uses_by_name, key, MAX(uses, 1));
    return unique;
}

void unique_names_free(UniqueNames *names)
{
    arena_free(&names->arena);
    id_map_free(&names->uses_by_name);
}

const char *name_for_file(Arena *arena, Bytes text)
{
    enum { MOST_BYTES = 100 }; /* two such parts and an extension fit in a file name's 255 */
    char *name = arena_string(arena, utf8_cut(bytes_of(name_copy(arena, text)), MOST_BYTES));
    for (char *c = name; *c; c++)
        if (strchr(" /\\:*?\"<>|#%\x7F", *c) || (c == name && (*c == '-' || *c == '.')))
            *c = '_';
    return name;
}
