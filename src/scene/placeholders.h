/* placeholders.h: which objects wait for which mesh or prefab, so that the arrival of one costs
 * only those that use it. */
#pragma once

#include "scene/scene.h"

/* Adds a change of mesh to `changes` for each object whose asset has come or gone. */
void placeholders_update(Scene *scene, Changes *changes);
