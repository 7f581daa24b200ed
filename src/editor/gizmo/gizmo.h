/* gizmo.h: the handles that move, turn and scale the selection: how they look, and which one the
 * pointer is on. gizmo_drag.h says what pulling one does. */
#pragma once

#include "editor/overlay/overlay_draw.h"
#include "editor/tools/settings.h"

/* The length of an arm on screen. */
enum { GIZMO_RADIUS = 96 };

/* The radii of the three rings and of the rim, in arms. */
#define GIZMO_RING 0.9F
#define GIZMO_RIM 1.1F

typedef enum {
    HANDLE_NONE,
    HANDLE_X, /* an arrow, a ring or a stalk */
    HANDLE_Y,
    HANDLE_Z,
    HANDLE_YZ, /* a plane, in the order of the axis that it lacks */
    HANDLE_ZX,
    HANDLE_XY,
    HANDLE_CENTER, /* moves along the ground, or scales evenly */
    HANDLE_RIM,    /* turns about the line of sight, or scales evenly */
} Handle;

typedef struct {
    GizmoMode mode;
    Vec3 pivot;
    Quat axes;
} Gizmo;

static inline Vec3 gizmo_axis(const Gizmo *gizmo, int axis)
{
    return glms_quat_rotatev(gizmo->axes, vec3_axis(axis % 3));
}

/* Leaves out an arm that points at the viewer and a plane seen edge on: along those, the least
 * move of the pointer would throw the object far away. With `is_alone`, it draws only `lit`. */
void gizmo_draw(const Gizmo *gizmo, const View *view, Handle lit, bool is_alone, Overlay *overlay);

/* It tests the very shapes that gizmo_draw makes. */
Handle gizmo_hit(const Gizmo *gizmo, const View *view, Vec2 pixel, float reach);
