/* render_poster.h: the native answer to REQUEST_POSTER. */
#pragma once

#include "picture/poster.h"

/* Gives the scene's frame a new Bake if it has baked light, which the caller frees in the end. */
bool render_poster(Scene *scene, const PageView *view, Pixels *poster, Error *error);
