/* detail_ladder.h: the levels of detail that a geometry can have.
 *
 * Level n serves while the geometry spans at most 2048 >> n pixels, and is then less than a pixel
 * off. It keeps a triangle for every 16 pixels of that square even where it is flat, since
 * colours and UVs vary there too. */
#pragma once

#include "base/base.h"

enum { DETAIL_LEVEL_COUNT = 7 };

static inline uint32_t detail_level_span(int level)
{
    return 2048U >> level;
}

static inline uint32_t detail_level_least_triangles(int level)
{
    return detail_level_span(level) * detail_level_span(level) / 16;
}
