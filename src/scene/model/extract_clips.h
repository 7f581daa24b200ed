/* extract_clips.h: the scene's animation, for a model that is being taken from it.
 *
 * The stage's own clips come first, each with all that the instances play meanwhile. The clips of
 * models and prefabs follow, each for every instance at once. */
#pragma once

#include "scene/model/extractor.h"

/* Once all the nodes and materials are there. It leaves the playhead anywhere. */
void extract_clips(Extractor *extractor);
