/* picture.h: a finished picture of any size, drawn tile by tile on a view renderer of its own.
 * renderer.h states the contracts, under the same names with `renderer_` before them. */
#pragma once

#include "render/renderer.h"
#include "render/resources.h"

typedef struct Picture Picture;

Picture *picture_begin(PictureDesc desc, Error *error);
float picture_step(Picture *picture, Resources *resources, const Frame *frame);

/* Both free the picture. */
bool picture_end(Picture *picture, Resources *resources, Pixels *out, Error *error);
void picture_free(Picture *picture, const Gpu *gpu);
