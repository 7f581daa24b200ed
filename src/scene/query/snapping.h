/* snapping.h: the corner, edge or face that the pointer is nearest to. */
#pragma once

#include "scene/query/obstacles.h"

typedef enum { SNAP_NOTHING, SNAP_FACE, SNAP_EDGE, SNAP_VERTEX } SnapKind;

typedef struct {
    SnapKind kind;
    SurfacePoint surface;
} SnapPoint;

/* A vertex within `reach` pixels goes before an edge, and that before the face under the pointer.
 * Only those count that can be seen, and at which the surface really bends or ends. */
SnapPoint snap_find(const Surroundings *surroundings, const Camera *camera, Vec2 size, Vec2 pixel,
                    float reach);
