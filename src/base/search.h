/* search.h: finding what a person types in names. Neither letter case nor accents count, so
 * "cafe" and "café" both find "Café", however its accent is encoded. */
#pragma once

#include "base/buffer.h"

/* `text` in small letters without accents. It replaces what `storage` held, and lives there. */
Bytes search_simplify(Bytes text, Buffer *storage);

typedef struct {
    Buffer wanted, name; /* both simplified */
} Search;

Search search_create(Bytes typed);
void search_free(Search *search);

/* Whether the typed text occurs in `name`. Empty text occurs in every name. */
bool search_finds(Search *search, Bytes name);
