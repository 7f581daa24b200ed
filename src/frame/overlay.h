/* overlay.h: flat-coloured shapes over the finished picture: the gizmo, icons and marks.
 *
 * They are drawn in order with smooth edges, unlit, without tone mapping, and in front of the
 * whole scene. Positions are in the picture's pixels, from its top left corner: whoever builds the
 * overlay projects its points, and so can hit-test exactly what is drawn. */
#pragma once

#include "base/array.h"
#include "math/linear.h"

typedef enum {
    OVERLAY_LINE,     /* points 0 to 1, `width` thick, with round ends; no length makes a disc */
    OVERLAY_TRIANGLE, /* points 0 to 2, filled; triangles that share an edge show no seam */
} OverlayKind;

typedef struct {
    OverlayKind kind;
    Vec2 points[3];
    float width;
    uint32_t color; /* 0xRRGGBBAA in sRGB */
    int32_t id;     /* what a click on it picks; 0 lets clicks through */
} OverlayShape;

typedef ARRAY(OverlayShape) Overlay;

/* The id of the shape nearest to `pixel`, if that is within `reach`, or else 0. Where shapes
 * overlap, the one on top wins. */
int32_t overlay_hit(const Overlay *overlay, Vec2 pixel, float reach);
