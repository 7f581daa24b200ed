/* obstacles.h: the Surroundings of what the editor shows. Their objects are entities. */
#pragma once

#include "frame/navigation/surroundings.h"
#include "scene/measure.h"

/* Without the objects in `excluded` and their descendants. It may be NULL. */
Surroundings surroundings_gather(Scene *scene, const EntityArray *excluded);
