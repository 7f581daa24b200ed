/* compass.h: the widget in the top right corner that shows which way the world's axes point. */
#pragma once

#include "editor/pen.h"

/* `lit_side` is as in view_look_from, or -1. */
void compass_draw(const View *view, int lit_side, Overlay *overlay);

/* The side whose ball is at `pixel`, or -1. */
int compass_hit(const View *view, Vec2 pixel);
