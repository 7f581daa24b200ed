/* picture.h: a finished picture of any size, drawn tile by tile on a stage of its own. */
#pragma once

#include "render/resources.h"

/* As renderer_picture. */
bool picture_draw(Resources *resources, const Frame *frame, int width, int height, int samples,
                  Pixels *out, Error *error);
