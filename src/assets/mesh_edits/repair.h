/* repair.h: a geometry with its transform applied, or with other normals. Each result is in
 * `arena`, but for the arrays that have not changed, which it shares. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"

/* A mirror keeps its outside out. What deforms it is not transformed. */
Geometry geometry_transform(const Geometry *geometry, Mat4 m, Arena *arena);

/* Inside out: both the normals and the winding. */
Geometry geometry_flip(const Geometry *geometry, Arena *arena);

/* From the triangles that meet at each corner, as far as they differ by less than the angle. */
Geometry geometry_compute_normals(const Geometry *geometry, float crease_degrees, Arena *arena);
