/* warm_up.h: drivers finish compiling a program only when it first draws, which can take longer
 * than importing a model. An empty scene has the time to spare. */
#pragma once

#include "frame/frame.h"
#include "render/resources.h"

/* Draws, unseen, what the first object in `empty` is likely to need. */
void warm_up(Resources *resources, const Frame *empty);
