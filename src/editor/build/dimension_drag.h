/* dimension_drag.h: setting a kept dimension's line aside. */
#pragma once

#include "editor/editor.h"

/* Inside an open transaction: moves the line with the pointer, from where that was. */
void dimension_drag(Editor *editor, Entity entity, Vec2 from_pixel);
