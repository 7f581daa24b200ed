/* The final render, as web/render calls it. The tracer itself is in a module of its own. */
#include "app/final_render.h"
#include "trace/hdr_file.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

/* What the last call gave. It borrows from the scene, so JavaScript copies it out at once, and then
 * calls render_release. */
static struct {
    Frame frame;
    FramePack pack;
    Pixels picture;
    Buffer file;
    Look look;
    Bytes piece;
    Error error;
} held;

/* The picture that the rasteriser is drawing, a step at a time. */
static struct {
    PictureDesc desc;
    bool uses_view;
    Frame frame;
    uint32_t library_revision;
} raster;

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

WASM_EXPORT(void render_release(void))
{
    frame_free(&held.frame);
    frame_pack_free(&held.pack);
    memory_free(held.picture.data);
    buffer_free(&held.file);
    memset(&held, 0, sizeof held);
}

static void describe_scene(bool uses_view, double seconds, Frame *frame)
{
    Scene *scene = &engine_app()->scene;
    app_update(engine_app(), seconds);
    frame_free(frame);
    final_render_describe(scene, uses_view ? NO_ENTITY : final_render_camera(scene), frame);
}

/* Packs the scene as it is now. Returns how many workers should trace it, or 0 after an error. */
WASM_EXPORT(uint32_t render_pack(bool uses_view, double seconds, uint32_t cores, double memory))
{
    describe_scene(uses_view, seconds, &held.frame);
    const RenderSettings *settings = final_render_settings(&engine_app()->scene);
    frame_pack(&held.frame, settings, &held.pack);
    return final_render_worker_count(&held.pack, settings, cores, (uint64_t)memory, &held.error);
}

/* Of the pack; NULL past the last. */
WASM_EXPORT(const Bytes *render_piece(size_t index))
{
    return index < held.pack.pieces.count ? &held.pack.pieces.items[index] : NULL;
}

static bool check_renderer(void)
{
    return viewport_renderer() ||
           error_set(&held.error, "The rasteriser needs WebGL2, which is not available just now.");
}

static bool restart_raster(double seconds)
{
    describe_scene(raster.uses_view, seconds, &raster.frame);
    raster.library_revision = raster.frame.library->revision;
    return renderer_picture_begin(viewport_renderer(), raster.desc, &held.error);
}

/* Takes the scene as it is now. After an error, a picture that was under way goes on. */
WASM_EXPORT(bool render_raster_begin(bool uses_view, double seconds, int width, int height,
                                     bool is_hdr))
{
    PixelFormat format = is_hdr ? PIXELS_RGB_F32 : PIXELS_RGBA8;
    if (!check_renderer() || !final_render_check_raster(width, height, format, &held.error))
        return false;
    raster.desc = (PictureDesc){width, height, FINAL_RENDER_RASTER_SAMPLES, format};
    raster.uses_view = uses_view;
    return restart_raster(seconds);
}

/* Returns the share that is done. The frame is the picture's own, but its materials and meshes are
 * the scene's, so a change to those starts it again. */
WASM_EXPORT(float render_raster_step(double seconds))
{
    Renderer *renderer = viewport_renderer();
    if (!renderer ||
        (raster.frame.library->revision != raster.library_revision && !restart_raster(seconds)))
        return 1;
    return renderer_picture_step(renderer, &raster.frame);
}

/* The picture so far, as RGBA bytes or a whole HDR file. NULL after an error. */
WASM_EXPORT(const Bytes *render_raster_end(void))
{
    frame_free(&raster.frame);
    Pixels *picture = &held.picture;
    if (!check_renderer() || !renderer_picture_end(viewport_renderer(), picture, &held.error))
        return NULL;
    if (picture->format == PIXELS_RGBA8)
        return give(picture->data, (size_t)picture->width * picture->height * 4);
    hdr_file_write(*picture, &held.file);
    return give(held.file.data, held.file.size);
}
