/* extract_rigs.h: skins and morph targets, for a model that is being taken from the scene. */
#pragma once

#include "scene/model/extractor.h"

/* Whether the object's mesh has a rig, and all of that rig's joints. If some are gone, it warns. */
bool extract_rig_is_possible(Extractor *extractor, Entity entity);

/* For such an object, once all the nodes are there. Joints that are not among them are added. */
void extract_rig(Extractor *extractor, Entity entity);
