/* ink.h: dimensions in a finished picture. They become flat geometry in front of everything else,
 * so that both renderers draw them, with no pass of their own. */
#pragma once

#include "scene/scene.h"

/* Those of `camera`, for the view that the frame has. */
void ink_add_dimensions(Scene *scene, Entity camera, Frame *frame);
