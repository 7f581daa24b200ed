/* picking.h: what is under the pointer, and which object a click on it means. */
#pragma once

#include "editor/editor.h"

/* The mesh or icon that the id texture has at `pixel`, or NO_ENTITY. */
Entity pick_entity(Editor *editor, Vec2 pixel);

/* Appends what is visible between two corners. */
void pick_rectangle(Editor *editor, Vec2 a, Vec2 b, EntityArray *entities);

/* Replaces each part of a model or prefab with that instance's root, unless the selection is
 * already inside it. With `goes_inside`, the active object counts as entered too. */
void pick_wholes(const Scene *scene, bool goes_inside, EntityArray *entities);
