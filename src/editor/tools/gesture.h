/* gesture.h: what the pointer is doing, from a press to its release. */
#pragma once

#include "editor/editor.h"
#include "editor/gizmo/gizmo_drag.h"
#include "editor/gizmo/light_handles.h"
#include "editor/gizmo/size_handles.h"
#include "editor/tools/drag_aid.h"

/* As the browser numbers them. */
typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;

typedef struct {
    Vec2 position;
    Button button;
    bool shift, mod, alt; /* mod is Ctrl or Command */
    bool is_touch;
} Pointer;

typedef enum {
    GESTURE_NONE,
    GESTURE_PRESS, /* a click so far */
    GESTURE_BOX,
    GESTURE_TRANSFORM,
    GESTURE_LIGHT_HANDLE,
    GESTURE_SIZE_HANDLE,
    GESTURE_OFFSET, /* of a dimension */
    GESTURE_TOOL,   /* the button is down for a PointerTool */
    GESTURE_ORBIT,
    GESTURE_PAN,
} GestureKind;

typedef struct {
    Entity entity;
    Pose start;
} Mover;

typedef struct {
    GestureKind kind;
    Pointer press;

    /* What lay under the press. */
    Handle handle;
    LightHandle light_handle;
    SizeHandle size_handle;
    Side compass_side;
    Entity entity;

    Vec3 added_at;        /* where the cube tool's press met a surface */
    uint64_t transaction; /* the one that it opened, or 0 */
    GizmoDrag drag;
    DragAid aid;
    Motion applied; /* the drag's, once the aid has had its say */
    Ray size_line;
    ARRAY(Mover) movers;
} Gesture;

/* If one fails, the gesture has ended and its edit is undone. */
bool gesture_press(Editor *editor, Pointer pointer, Error *error);
bool gesture_move(Editor *editor, Pointer pointer, Error *error);
bool gesture_release(Editor *editor, Pointer pointer, Error *error);

/* Comes after the two clicks. It goes inside an instance, or looks through a camera. */
void gesture_double_click(Editor *editor, Pointer pointer);

/* Ends the gesture, and undoes its edit if that is still open. False if there was none. */
bool gesture_cancel(Editor *editor);

/* Ends the gesture if something else, such as Undo, has taken its transaction away. */
void gesture_check(Editor *editor);

/* The drag as it has turned out. */
GizmoDrag gesture_shown_drag(const Gesture *gesture);

/* The box being dragged, or the handle. */
void gesture_draw(const Editor *editor, Overlay *overlay);
