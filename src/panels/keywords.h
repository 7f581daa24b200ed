/* keywords.h: other words by which people look for a command, such as "floor" for Plane. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *label; /* as the palette shows it */
    const char *words; /* in small letters, with spaces between. The first fit it best */
} Keywords;

extern const Keywords keywords[];
extern const size_t keywords_count;

/* "" for a command that has none. */
const char *keywords_of(const char *label);
