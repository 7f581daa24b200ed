/* region.h: the inside of closed paths in a plane, as triangles. The paths may have holes, overlap
 * and cross themselves, as a font's do, and their segments may come in any order, as those of a cut
 * through a mesh do. */
#pragma once

#include "base/array.h"
#include "math/linear.h"

typedef struct {
    Vec2 from, to;
} Segment;

typedef ARRAY(Segment) Segments;

/* The triangles wind anticlockwise and meet only at whole edges. */
typedef struct {
    ARRAY(Vec2) points;
    U32Array indices;
} Region;

/* A point is inside if the paths go round it: either way, or only anticlockwise. */
typedef enum { FILL_NONZERO, FILL_POSITIVE } FillRule;

/* Nothing is filled beside a gap in a path. A tangle that would take seconds gives no triangles. */
Region region_fill(const Segments *segments, FillRule rule);
void region_free(Region *region);

/* Appends the closed path through `corners`. */
void segments_add_loop(Segments *segments, const Vec2 *corners, size_t count);

/* Positive if the corners go round anticlockwise. */
double loop_area(const Vec2 *corners, size_t count);
