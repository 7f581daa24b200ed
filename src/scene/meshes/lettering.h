/* lettering.h: the outlines of the scene's texts. Only the host can read a font, so a text is asked
 * for when it is first seen, and has no mesh until it comes. */
#pragma once

#include "base/pool.h"
#include "math/region.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Segments) outlines;
    IdMap number_by_text; /* 1 + an index into `outlines` */
    ARRAY(Pooled) wanted; /* whoever asks the host takes them from here */
    size_t awaited_count;
} Lettering;

/* Empty until it has come. */
const Segments *lettering_outline(Lettering *lettering, Pooled text);

/* `segments` holds Segments, in heights of a capital. */
void lettering_supply(Lettering *lettering, Pooled text, Bytes segments);

void lettering_free(Lettering *lettering);
