/* The final render, as web/render calls it. The tracer itself is in a module of its own. */
#include "picture/final_render.h"
#include "trace/film/hdr_file.h"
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
    PostprocessSettings look;
    Bytes piece;
    Error error;
} held;

/* The last rasterised render. Its frame is kept, so that a new look or an HDR file shows the same
 * picture. JavaScript keeps a pack of the assets, and lends it once the scene's own have changed.
 */
static struct {
    int width, height;
    PixelFormat format;
    Frame frame;
    uint32_t library_revision;
    void *lent_pack;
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

/* Changes when the open scene gives way to another. */
WASM_EXPORT(uint32_t render_scene_number(void))
{
    return engine_app()->tasks.left_scene_count;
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

WASM_EXPORT(void render_raster_drop(void))
{
    if (viewport_renderer())
        renderer_picture_drop(viewport_renderer());
    memory_free(raster.lent_pack);
    raster.lent_pack = NULL;
    raster.frame.library = &engine_app()->scene.library;
}

/* Takes the scene as it is now, and packs it. After an error, the last render stays as it is. */
WASM_EXPORT(bool render_raster_take(bool uses_view, double seconds, int width, int height))
{
    if (!check_renderer() || !final_render_check_raster(width, height, PIXELS_RGBA8, &held.error))
        return false;
    render_raster_drop();
    describe_scene(uses_view, seconds, &raster.frame);
    raster.width = width;
    raster.height = height;
    raster.library_revision = raster.frame.library->revision;
    frame_pack(&raster.frame, final_render_settings(&engine_app()->scene), &held.pack);
    return true;
}

WASM_EXPORT(void render_raster_restyle(void))
{
    final_render_restyle(&engine_app()->scene, &raster.frame);
}

/* Has the next step start a picture. After an error, one that was under way goes on. */
WASM_EXPORT(bool render_raster_begin(bool is_hdr))
{
    PixelFormat format = is_hdr ? PIXELS_RGB_F32 : PIXELS_RGBA8;
    if (!final_render_check_raster(raster.width, raster.height, format, &held.error))
        return false;
    render_raster_drop();
    raster.format = format;
    return true;
}

/* Whether the next step needs the pack. */
WASM_EXPORT(bool render_raster_lacks_assets(void))
{
    return raster.frame.library->revision != raster.library_revision;
}

/* Takes over `pack`, which is on the heap. */
WASM_EXPORT(void render_raster_lend(void *pack))
{
    ASSERT(!raster.lent_pack);
    raster.lent_pack = pack;
    raster.frame.library = &frame_unpack(pack)->library;
}

/* Returns the share that is done. While the context is lost that is none, and a restored one starts
 * the picture again. */
WASM_EXPORT(float render_raster_step(void))
{
    Renderer *renderer = viewport_renderer();
    if (!renderer)
        return 0;
    PictureDesc desc = {raster.width, raster.height, FINAL_RENDER_RASTER_SAMPLES, raster.format};
    if (!renderer_has_picture(renderer) && !renderer_picture_begin(renderer, desc, &held.error))
        return 1;
    return renderer_picture_step(renderer, &raster.frame);
}

/* The picture so far, as RGBA bytes or a whole HDR file. NULL after an error. */
WASM_EXPORT(const Bytes *render_raster_end(void))
{
    Pixels *picture = &held.picture;
    bool ok = check_renderer() && renderer_picture_end(viewport_renderer(), picture, &held.error);
    render_raster_drop();
    if (!ok)
        return NULL;
    if (picture->format == PIXELS_RGBA8)
        return give(picture->data, (size_t)picture->width * picture->height * 4);
    hdr_file_write(*picture, &held.file);
    return give(held.file.data, held.file.size);
}
