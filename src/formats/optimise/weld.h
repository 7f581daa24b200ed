/* weld.h: finding the vertices of a geometry that are the same. */
#pragma once

#include "assets/geometry.h"

typedef enum {
    WELD_EXACT,
    WELD_ROUNDED,    /* normals and tangents need agree only to the 8 bits that they will get */
    WELD_ANY_NORMAL, /* so that only a seam in a texture or colour parts two vertices */
} WeldRule;

/* For each vertex, the first that is the same. The caller frees the list. */
uint32_t *weld_find_firsts(const Geometry *geometry, WeldRule rule);

/* Writes the indices with each vertex's first in its place, and without the triangles that then
 * have a corner twice. Returns how many there are. */
uint32_t weld_indices(const Geometry *geometry, const uint32_t *firsts, uint32_t *indices);
