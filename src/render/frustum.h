/* frustum.h: the part of space that a camera or a light sees. */
#pragma once

#include "frame/camera.h"

typedef struct {
    Vec3 origin;
    Vec3 right, up, forward; /* unit, at right angles, with right x up = -forward */

    /* The window's corners along `right` and `up`: in metres if it is orthographic, and else at a
     * distance of one metre. */
    Vec2 low, high;
    float near_clip, far_clip;
    bool is_orthographic;
} Frustum;

/* A rectangle of a picture, in pixels from its bottom left corner. It may reach outside. */
typedef struct {
    float x, y, width, height;
} Window;

/* What `camera` sees through one window of a picture of `size`. */
Frustum frustum_of_camera(const Camera *camera, Vec2 size, Window window);

/* To OpenGL's clip space from scene space, which is the world moved to the frustum's origin. */
Mat4 frustum_clip_from_scene(const Frustum *frustum);

/* A point p is inside if normal . (p - origin) + offset >= 0 for all six. */
typedef struct {
    Vec3 origin;
    Vec3 normals[6];
    float offsets[6];
} FrustumPlanes;

typedef enum { OVERLAP_NONE, OVERLAP_PART, OVERLAP_WHOLE } Overlap;

FrustumPlanes frustum_planes(const Frustum *frustum);

/* How much of `box` is inside. Near an edge, a box that is just outside may count as a part. */
Overlap frustum_overlap(const FrustumPlanes *planes, const Box *box);
