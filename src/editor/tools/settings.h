/* settings.h: the switches of the toolbar. They belong to no document. */
#pragma once

#include "edit/arrange/motion.h"
#include "edit/build/scatter.h"

typedef enum {
    TOOL_SELECT,
    TOOL_ADD_CUBE,
    TOOL_SIZE,
    TOOL_TAPE, /* from here on, each is a PointerTool */
    TOOL_ANGLE,
    TOOL_WALLS,
    TOOL_OUTLINE,
    TOOL_PLACE,
    TOOL_BRUSH,
    TOOL_WALK,
    TOOL_NOTE,
    TOOL_COUNT
} Tool;

typedef enum { SNAP_TO_STEPS, SNAP_TO_GRID, SNAP_TO_POINTS } SnapTarget;
typedef enum { DRAG_STOPS_AT_WALLS, DRAG_STOPS_AT_ALL, DRAG_FREELY, DRAG_STICKS } DragManner;
typedef enum { GIZMO_TRANSLATE, GIZMO_ROTATE, GIZMO_SCALE, GIZMO_MODE_COUNT } GizmoMode;

typedef struct {
    bool is_on;
    float step; /* metres, degrees or a factor */
} Snap;

typedef struct {
    Tool tool;
    GizmoMode gizmo;
    bool has_local_axes;
    PivotKind pivot;
    Snap snaps[GIZMO_MODE_COUNT];
    SnapTarget snap_to; /* of a move */
    DragManner drag;    /* of an object that is held by its body */
    bool shows_gaps, fades_walls;
    float wall_height, wall_thickness;
    float brush_radius;
    int32_t brush_count; /* for each dab */
    ScatterStyle brush;
    ViewMode view_mode;
    bool shows_grid, shows_icons, shows_joints, shows_paths, shows_stats;
    bool is_trackpad; /* scrolling orbits and pans, and only a pinch zooms */
    bool steers;      /* navigating inside a camera moves it, instead of leaving it */
} Settings;

extern const Settings settings_defaults;
extern const FieldTable settings_fields;
