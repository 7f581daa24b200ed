/* cut.h: a geometry cut by a plane, for a section drawing. */
#pragma once

#include "assets/geometry.h"
#include "assets/material.h"
#include "base/arena.h"

/* What fills a cut: nearly black, and unlit. */
static inline Material cut_material(void)
{
    Material material = material_defaults;
    material.unlit = material.double_sided = true;
    material.base_color = VEC4(0.06F, 0.06F, 0.07F, 1);
    return material;
}

/* Keeps what has dot(plane, (p, 1)) <= 0, as parts[0]. Where that leaves a solid open, parts[1]
 * closes it. Either may have no triangles. Both are in `arena`. */
void geometry_cut(const Geometry *geometry, Vec4 plane, Geometry parts[2], Arena *arena);
