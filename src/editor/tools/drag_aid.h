/* drag_aid.h: what guides a move beyond its handle: snapping to the grid and to other objects,
 * walls that stop it or follow it, and the gaps that it leaves. */
#pragma once

#include "edit/build/drafting.h"
#include "edit/build/rooms.h"
#include "editor/editor.h"
#include "scene/query/snapping.h"

/* A zeroed one does nothing. */
typedef struct {
    Surroundings surroundings;
    OrientedBox box; /* around what moves, where it started */
    Vec3 grip;       /* the point of it that snaps */
    Vec3 shift;      /* in the world, so far */
    bool is_held_by_body;
    WallJoints joints;
    SnapPoint snapped;
    Measurement gaps[GAP_COUNT];
    bool overlaps;
} DragAid;

/* For the gesture's movers. */
void drag_aid_begin(Editor *editor, bool is_held_by_body);

/* Moves them, given the motion that the handle asks for. */
void drag_aid_move(Editor *editor);

void drag_aid_draw(const Editor *editor, Overlay *overlay);
void drag_aid_free(DragAid *aid);
