/* size_handles.h: the Size tool's box around the selection, with a handle on each face. Pulling one
 * leaves the opposite face where it is. */
#pragma once

#include "editor/editor.h"
#include "frame/overlay.h"
#include "scene/measure.h"

/* 0 is none. The others are 1 + 2 * axis, and one more at the high end. */
typedef int SizeHandle;

/* Measuring visits the selection, so the box is kept until the scene changes. */
typedef struct {
    OrientedBox box;
    uint32_t revision;
} SizeBox;

SizeHandle size_handles_hit(Editor *editor, Vec2 pixel, float slack);
void size_handles_draw(Editor *editor, SizeHandle lit, Overlay *overlay);

/* Inside an open transaction, to where the pointer is. Shift keeps the proportions. */
void size_handle_drag(Editor *editor, SizeHandle handle);
