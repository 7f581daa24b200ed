/* tiling.h: UVs that lay a picture on a surface at its real size. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"

/* Replaces the first set, so that one unit of it is one unit of length once the geometry is
 * stretched by `scale`. The result is in `arena`, but for the arrays that it shares. */
Geometry geometry_tile(const Geometry *geometry, Vec3 scale, Arena *arena);
