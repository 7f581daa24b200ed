/* picture.h: from a scene to pixels by either engine, with no files, messages or signals. */
#pragma once

#include "firefly.h"
#include "native/render/render_raster.h"
#include "scene/scene.h"

/* A zeroed one starts GL for its first raster picture, and keeps it for the next. It serves one
 * scene. */
typedef struct {
    RasterJob raster;
} Painter;

/* Checks `options`. The caller frees `out->data`. On failure, `*out` is unchanged. */
bool painter_paint(Painter *painter, Scene *scene, const FireflyRenderOptions *options, Pixels *out,
                   Error *error);
void painter_free(Painter *painter);
