/* poster.h: the picture that a published page shows while it loads. */
#pragma once

#include "scene/model/page_view.h"
#include "scene/scene.h"

enum { POSTER_SAMPLES = 4 };

/* Fills a new frame, for a picture of POSTER_WIDTH by POSTER_HEIGHT. */
void poster_describe(Scene *scene, const PageView *view, Frame *frame);
