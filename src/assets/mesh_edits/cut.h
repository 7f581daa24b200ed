/* cut.h: a geometry cut by a plane, for a section drawing. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"

/* Keeps what has dot(plane, (p, 1)) <= 0, as parts[0]. Where that leaves a solid open, parts[1]
 * closes it. Either may have no triangles. Both are in `arena`. */
void geometry_cut(const Geometry *geometry, Vec4 plane, Geometry parts[2], Arena *arena);
