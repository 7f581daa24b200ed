/* viewport.h: the page's one Renderer, which thumbnails and final renders borrow. */
#pragma once

#include "render/renderer.h"

/* NULL without WebGL2, and while the context is lost. A restored context gets another. */
Renderer *viewport_renderer(void);
