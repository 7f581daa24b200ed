/* union_find.h: disjoint sets, as a list of parents. A set's root is its own parent. */
#pragma once

#include <stdint.h>

/* It halves the path on its way, so that the next search is shorter. */
static inline uint32_t union_find_root(uint32_t *parents, uint32_t item)
{
    for (; parents[item] != item; item = parents[item])
        parents[item] = parents[parents[item]];
    return item;
}
