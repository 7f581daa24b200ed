/* compass.h: the widget in the top right corner that shows which way the world's axes point. */
#pragma once

#include "editor/overlay/overlay_draw.h"

void compass_draw(const View *view, Side lit_side, Overlay *overlay);

/* The side whose ball is at `pixel`, or SIDE_NONE. */
Side compass_hit(const View *view, Vec2 pixel);
