/* settings.h: the switches of the toolbar. They belong to no document. */
#pragma once

#include "edit/arrange/motion.h"

typedef enum { TOOL_SELECT, TOOL_ADD_CUBE } Tool;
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
    ViewMode view_mode;
    bool shows_grid, shows_icons, shows_joints, shows_paths, shows_stats;
    bool is_trackpad; /* scrolling orbits and pans, and only a pinch zooms */
    bool steers;      /* navigating inside a camera moves it, instead of leaving it */
} Settings;

extern const Settings settings_defaults;
extern const FieldTable settings_fields;
