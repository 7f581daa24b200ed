/* icons.h: marks for lights and cameras, which have no surface to see or click. */
#pragma once

#include "editor/overlay/overlay_draw.h"

/* An icon's id is its entity, so a click picks it as it would a mesh. A selected light or camera
 * also shows its reach. */
void icons_draw(const Scene *scene, const View *view, Overlay *overlay);

/* Appends the unlocked objects whose icons stand between two corners of the screen. */
void icons_within(const Scene *scene, const View *view, Vec2 low, Vec2 high, EntityArray *entities);

/* While looking through a camera: dims what lies outside its picture. */
void icons_draw_gate(const Scene *scene, const View *view, Overlay *overlay);
