/* What thumbnails.ts and poster.ts of web/viewport call. An id crosses the border as two halves. */
#include "picture/poster.h"
#include "picture/thumbnails.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

WASM_EXPORT(uint32_t thumbnail_stamp_of(uint32_t id_high, uint32_t id_low))
{
    return thumbnail_stamp(&engine_app()->scene, (Id)id_high << 32 | id_low);
}

WASM_EXPORT(bool thumbnail_begin_of(uint32_t id_high, uint32_t id_low))
{
    return thumbnail_begin(&engine_app()->scene, viewport_renderer(), (Id)id_high << 32 | id_low,
                           &(Error){0});
}

/* The caller frees them. NULL if there is no picture, as while the GL context is lost. */
WASM_EXPORT(void *thumbnail_pixels_of(uint32_t id_high, uint32_t id_low))
{
    Pixels pixels = {0};
    Error error;
    thumbnail_end(&engine_app()->scene, viewport_renderer(), (Id)id_high << 32 | id_low, &pixels,
                  &error);
    return pixels.data;
}

/* For a REQUEST_POSTER. Gives RGBA, which the caller frees, or NULL. */
WASM_EXPORT(void *poster_draw(const Request *request))
{
    Frame frame;
    Pixels pixels = {0};
    if (!viewport_renderer())
        return NULL;
    scene_update(&engine_app()->scene);
    poster_describe(&engine_app()->scene, (const PageView *)request->bytes.data, &frame);
    if (renderer_snapshot_begin(viewport_renderer(), &frame,
                                (PictureDesc){POSTER_WIDTH, POSTER_HEIGHT, POSTER_SAMPLES},
                                &(Error){0}))
        renderer_snapshot_end(viewport_renderer(), &pixels, &(Error){0});
    frame_free(&frame);
    return pixels.data;
}
