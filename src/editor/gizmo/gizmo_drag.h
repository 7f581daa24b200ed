/* gizmo_drag.h: from the pointer's path to a Motion. Pure maths: it changes no object.
 *
 * A handle confines the pointer to a line or a plane in the world. The point of it under the
 * pointer at the press is `grabbed`, and the motion is whatever carries that point to the one under
 * the pointer now. So the object follows exactly, at any distance and through any lens. */
#pragma once

#include "editor/gizmo/gizmo.h"

typedef struct {
    Gizmo gizmo; /* as it was at the press */
    Handle handle;
    Vec2 pressed_at;
    Vec3 direction; /* of the line, or the plane's normal */
    Vec3 grabbed;
    bool is_edge_on; /* a ring that is: it rolls like a wheel instead */
    float radians;   /* turned so far, before snapping. It may pass a full circle */
    Motion motion;
} GizmoDrag;

/* How far along a line in the world the pointer is, for any handle that slides. False past its
 * horizon. */
bool pointer_on_line(const View *view, Vec2 pixel, Ray line, float *distance);

/* False if the pointer's ray misses the handle's line or plane. */
bool gizmo_drag_begin(GizmoDrag *drag, const Gizmo *gizmo, Handle handle, const View *view,
                      Vec2 pixel);

/* Sets `motion`, in multiples of `step` unless that is 0. Where the pointer is past the horizon of
 * the line or plane, the motion stays as it was. */
void gizmo_drag_update(GizmoDrag *drag, const View *view, Vec2 pixel, float step);

/* Whether it moves or scales along that axis of its gizmo. */
bool gizmo_drag_acts_along(const GizmoDrag *drag, int axis);

/* The handle where it is now, with guides. */
void gizmo_drag_draw(const GizmoDrag *drag, const View *view, Overlay *overlay);

/* Appends the like of "X 1.25 m". */
void gizmo_drag_describe(const GizmoDrag *drag, const View *view, LengthUnit unit, Buffer *text);
