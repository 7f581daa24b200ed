/* The final render, as web/render calls it. The tracer itself is in a module of its own. */
#include "app/final_render.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

/* What the last call gave. It borrows from the scene, so JavaScript copies it out at once. */
static struct {
    Frame frame;
    FramePack pack;
    Pixels picture;
    Look look;
    Bytes piece;
    Error error;
} held;

/* Each of these results is an address and a size, side by side. */
static const Bytes *give(const void *data, size_t size)
{
    held.piece = (Bytes){data, size};
    return &held.piece;
}

WASM_EXPORT(const Bytes *render_error(void))
{
    return give(held.error.message, strlen(held.error.message));
}

WASM_EXPORT(const Bytes *render_look(void))
{
    held.look = final_render_look(&engine_app()->scene);
    return give(&held.look, sizeof held.look);
}

/* Takes the scene as it is now, for one of the next two. */
WASM_EXPORT(void render_begin(bool uses_view, double seconds))
{
    app_update(engine_app(), seconds);
    final_render_describe(&engine_app()->scene, uses_view, &held.frame);
}

/* Returns how many workers should trace the pieces, or 0 after an error. */
WASM_EXPORT(uint32_t render_pack(uint32_t cores, double memory))
{
    const RenderSettings *settings = final_render_settings(&engine_app()->scene);
    frame_pack(&held.frame, settings, &held.pack);
    return final_render_worker_count(&held.pack, settings, cores, (uint64_t)memory, &held.error);
}

/* Returns RGBA bytes, or NULL after an error. */
WASM_EXPORT(const Bytes *render_raster(void))
{
    enum { SAMPLES = 16 };
    const RenderSettings *settings = final_render_settings(&engine_app()->scene);
    Renderer *renderer = viewport_renderer();
    if (!renderer) {
        error_write(&held.error, "The rasteriser needs WebGL2, which is not available just now.");
        return NULL;
    }
    if (!renderer_picture(renderer, &held.frame, settings->width, settings->height, SAMPLES,
                          &held.picture, &held.error))
        return NULL;
    return give(held.picture.data, (size_t)settings->width * (size_t)settings->height * 4);
}

/* NULL past the last. */
WASM_EXPORT(const Bytes *render_piece(size_t index))
{
    return index < held.pack.pieces.count ? &held.pack.pieces.items[index] : NULL;
}

WASM_EXPORT(void render_end(void))
{
    frame_free(&held.frame);
    frame_pack_free(&held.pack);
    memory_free(held.picture.data);
    memset(&held, 0, sizeof held);
}
