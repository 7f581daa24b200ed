/* triangulate.h: a polygon, convex or not, to triangles that cover it. */
#pragma once

#include "math/linear.h"

/* The polygon's normal times twice its area (Newell's method). It need not be quite flat. */
Vec3 polygon_area_normal(const Vec3 *corners, uint32_t count);

/* Writes 3 * (count - 2) indices into `corners`, wound as the polygon is. A polygon that crosses
 * itself or has no area gets that many triangles too, though they may overlap. */
void polygon_triangulate(const Vec3 *corners, uint32_t count, uint32_t *indices);
