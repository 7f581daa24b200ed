/* render_results.h: what the exports for stills, videos and previews share. */
#pragma once

#include "picture/final_render.h"
#include "render/renderer.h"

/* What the last call gave. It borrows from the scene, so JavaScript copies it out at once, and then
 * calls render_release. */
typedef struct {
    Frame frame;
    FramePack pack;
    Pixels picture;
    Buffer file;
    PostprocessSettings look;
    Bytes piece;
    Error error;
} RenderResults;

extern RenderResults render_results;

/* Such a result is an address and a size, side by side. */
const Bytes *render_give(const void *data, size_t size);

/* Begins or continues a rasterised picture, and returns the share that is done. While the context
 * is lost that is none, and a restored one starts the picture again. It lends the frame the
 * viewport's baked light. */
float render_step(int width, int height, PixelFormat format, Frame *frame);
