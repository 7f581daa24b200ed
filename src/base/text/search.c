#include "base/text/search.h"

#include "base/text/utf8.h"

static LetterParts parts_of(Search *search, uint32_t c)
{
    KnownLetter *known = &search->known[c % COUNT_OF(search->known)];
    if (known->code_point != c)
        *known = (KnownLetter){c, text_take_apart(c)};
    return known->parts;
}

/* Of the Latin, Greek and Cyrillic letters. Kana's marks are not accents, but make other sounds. */
static bool is_accent(uint32_t code_point)
{
    return code_point >= 0x0300 && code_point <= 0x036F;
}

Bytes search_simplify(Search *search, Bytes text, Buffer *storage)
{
    storage->size = 0;
    while (text.size) {
        LetterParts parts = parts_of(search, utf8_take(&text));
        for (uint32_t i = 0; i < parts.count; i++)
            if (!is_accent(parts.code_points[i]))
                utf8_append(storage, parts.code_points[i]);
    }
    return buffer_bytes(storage);
}

Search search_create(Bytes typed)
{
    Search search = {0};
    search_simplify(&search, typed, &search.wanted);
    return search;
}

void search_free(Search *search)
{
    buffer_free(&search->wanted);
    buffer_free(&search->name);
}

bool search_finds(Search *search, Bytes name)
{
    Bytes wanted = buffer_bytes(&search->wanted);
    if (!wanted.size)
        return true;
    name = search_simplify(search, name, &search->name);
    for (size_t at = 0; at + wanted.size <= name.size; at++)
        if (name.data[at] == wanted.data[0] &&
            bytes_equal(bytes_slice(name, at, wanted.size), wanted))
            return true;
    return false;
}
