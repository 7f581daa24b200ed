/* opening_drag.h: a door or a window that is dragged along its wall, or onto another. */
#pragma once

#include "editor/editor_state.h"

/* Inside an open transaction. False if it is in no wall, and none is pointed at. */
bool opening_drag(Editor *editor, Mover *mover);
