/* drop_to_surface.h: where objects come to rest when they fall straight down. */
#pragma once

#include "scene/scene.h"

/* Gives how far each object falls until it touches a surface that is shown, or else the ground.
 * One that has sunk into a surface, no deeper than its middle, rises out of it: its fall is
 * negative. The list comes from keep_topmost. The lowest lands first, so that they can stack. */
void drop_measure_falls(const Scene *scene, const EntityArray *entities, float *falls);
