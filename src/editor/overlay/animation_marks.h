/* animation_marks.h: joints, and the paths that keys move objects along. */
#pragma once

#include "editor/overlay/overlay_draw.h"

/* A joint's id is its entity, so a click picks it. */
void joints_draw(const Scene *scene, const View *view, Overlay *overlay);

/* For the selected objects whose position has keys in the current clip. */
void motion_paths_draw(const Scene *scene, const View *view, Overlay *overlay);
