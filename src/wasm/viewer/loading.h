/* loading.h: what the two halves of the viewer's exports share. Each element has its own instance.
 */
#pragma once

#include "viewer/viewer.h"

/* NULL until a model has loaded. */
Viewer *loaded_viewer(void);
