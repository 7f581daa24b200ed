/* markers.h: marks for empties, bare openings, sections and dimensions, by which they are seen and
 * picked. */
#pragma once

#include "editor/editor.h"
#include "frame/overlay.h"

/* The objects that have nothing to show, and no children. */
typedef struct {
    EntityArray entities;
    uint32_t revision; /* of the scene's tree */
} Empties;

void markers_draw(Editor *editor, Overlay *overlay);
void markers_draw_dimensions(const Editor *editor, Overlay *overlay);
