/* pointing.h: where a tool's pointer is in the world. */
#pragma once

#include "editor/editor_state.h"

/* The tool's own, gathered again if the scene has changed since. A tool always leaves out the same
 * things. */
const Surroundings *pointing_surroundings_without(Editor *editor, const EntityArray *left_out);

static inline const Surroundings *pointing_surroundings(Editor *editor)
{
    return pointing_surroundings_without(editor, NULL);
}

/* A vertex, an edge or a face; or else the ground, on the grid if moves snap. */
SnapPoint pointing_snap(Editor *editor, const Surroundings *surroundings, Vec2 pixel);

/* The step to which moves snap now, or 0. Ctrl turns it on if it is off, and off if it is on. */
float pointing_step(const Editor *editor, GizmoMode mode);

/* A square for a vertex, a diamond for an edge, and otherwise a dot. */
void pointing_draw(const Editor *editor, SnapPoint point, Overlay *overlay);

void pointing_draw_measurement(const Editor *editor, const Measurement *measurement, uint32_t color,
                               int32_t id, Overlay *overlay);
