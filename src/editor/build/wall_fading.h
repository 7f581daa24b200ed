/* wall_fading.h: the editor looks through the walls and the ceiling between the eye and a room.
 * They still block light, so the room looks the same from every side. */
#pragma once

#include "editor/overlay/overlay_draw.h"

/* Leaves the scene to be updated. */
void wall_fading_update(Scene *scene, const View *view, bool is_on);

/* A faint pane where each faded wall stands. */
void wall_fading_draw(const Scene *scene, const View *view, Overlay *overlay);
