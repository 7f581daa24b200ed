/* landing.h: where objects come to rest when they fall straight down. */
#pragma once

#include "scene/scene.h"

/* Gives how far each object falls until its bounding box meets a surface that is shown, or else
 * the ground. Surfaces count up to its middle, so one that has sunk in rises: its fall is negative.
 * The list comes from keep_topmost, and its objects do not land on each other. */
void landing_measure(const Scene *scene, const EntityArray *entities, float *falls);
