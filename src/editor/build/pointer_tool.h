/* pointer_tool.h: the tools that take the left button for themselves, to measure, draw, place or
 * walk. Each is a table of functions, any of which may be NULL. */
#pragma once

#include "editor/editor.h"
#include "editor/tools/settings.h"
#include "scene/query/snapping.h"

typedef struct {
    const char *hint;
    const char *keys;   /* that it takes, with a space between them */
    bool takes_lengths; /* typed into `typed` */

    bool (*begin)(Editor *editor, Error *error);
    void (*end)(Editor *editor);
    bool (*move)(Editor *editor, Vec2 travel, Error *error); /* with the button down or up */
    bool (*press)(Editor *editor, Error *error);
    bool (*release)(Editor *editor, Error *error);
    bool (*key)(Editor *editor, const char *key, Error *error);
    void (*draw)(Editor *editor, Overlay *overlay);
} PointerTool;

extern const PointerTool tape_tool, angle_tool, walls_tool, outline_tool, place_tool, brush_tool,
    walk_tool, note_tool;

/* What the present tool has gathered. It is emptied when the tool changes. */
typedef struct {
    Surroundings surroundings;
    uint64_t surroundings_revision; /* the frame's */
    SnapPoint cursor;
    ARRAY(SurfacePoint) points;
    char typed[32];

    Scatter scatter;
    uint64_t transaction; /* that holds `ghost` */
    Entity ghost;
    float lift, turn_degrees;
} ToolState;
