/* search.h: finding what a person types in names. Neither letter case nor accents count, so
 * "cafe" and "café" both find "Café", however its accent is encoded. */
#pragma once

#include "base/buffer.h"
#include "base/text/text.h"

typedef struct {
    uint32_t code_point;
    LetterParts parts; /* of its small letter */
} KnownLetter;

typedef struct {
    Buffer wanted, name;    /* both simplified */
    KnownLetter known[128]; /* a cache, by the code point's low bits: names share an alphabet */
} Search;

Search search_create(Bytes typed);
void search_free(Search *search);

/* Whether the typed text occurs in `name`. Empty text occurs in every name. */
bool search_finds(Search *search, Bytes name);

/* `text` in small letters without accents. It replaces what `storage` held, and lives there. */
Bytes search_simplify(Search *search, Bytes text, Buffer *storage);
