/* render_raster.h: the rasteriser without a window, from a frame to pixels. */
#pragma once

#include "native/gl_context.h"
#include "render/renderer.h"

/* A zeroed one starts GL for its first picture, and keeps it for the next, which may be on
 * another thread. */
typedef struct {
    GlContext *context;
    Renderer *renderer;
} RasterJob;

/* The caller frees the picture's data. */
bool render_raster(RasterJob *job, const Frame *frame, PictureDesc desc, Pixels *picture,
                   Error *error);

void raster_job_free(RasterJob *job);
