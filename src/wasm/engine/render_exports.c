/* The final render, as web/render calls it. The tracer itself is in a module of its own. */
#include "picture/final_render.h"
#include "trace/film/hdr_file.h"
#include "wasm/engine/instance.h"
#include "wasm/engine/render_results.h"
#include "wasm/engine/viewport.h"
#include "wasm/export.h"

RenderResults render_results;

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

const Bytes *render_give(const void *data, size_t size)
{
    render_results.piece = (Bytes){data, size};
    return &render_results.piece;
}

WASM_EXPORT(const Bytes *render_error(void))
{
    return render_give(render_results.error.message, strlen(render_results.error.message));
}

static Entity last_camera; /* of the render, which may have a look of its own */

WASM_EXPORT(const Bytes *render_look(void))
{
    render_results.look = final_render_look(&engine_app()->scene, last_camera);
    return render_give(&render_results.look, sizeof render_results.look);
}

/* Changes when the open scene gives way to another. */
WASM_EXPORT(uint32_t render_scene_number(void))
{
    return engine_app()->tasks.left_scene_count;
}

WASM_EXPORT(void render_release(void))
{
    frame_free(&render_results.frame);
    frame_pack_free(&render_results.pack);
    memory_free(render_results.picture.data);
    buffer_free(&render_results.file);
    memset(&render_results, 0, sizeof render_results);
}

/* For a series of pictures, during which the user may look elsewhere. */
static struct {
    bool is_on;
    Camera camera;
} held_view;

WASM_EXPORT(void render_hold_view(bool is_on))
{
    held_view.is_on = is_on;
    held_view.camera = engine_app()->scene.frame.camera;
}

static void describe_scene(bool uses_view, double seconds, Frame *frame)
{
    Scene *scene = &engine_app()->scene;
    app_update(engine_app(), seconds);
    frame_free(frame);
    last_camera = uses_view ? NO_ENTITY : final_render_camera(scene);
    final_render_describe(scene, last_camera, frame);
    if (held_view.is_on && !last_camera)
        frame->camera = held_view.camera;
    final_render_finish(scene, last_camera, frame);
}

/* Packs the scene as it is now. Returns how many workers should trace it, or 0 after an error. */
WASM_EXPORT(uint32_t render_pack(bool uses_view, double seconds, uint32_t cores, double memory))
{
    describe_scene(uses_view, seconds, &render_results.frame);
    const RenderSettings *settings = final_render_settings(&engine_app()->scene);
    frame_pack(&render_results.frame, settings, &render_results.pack);
    return final_render_worker_count(&render_results.pack, settings, cores, (uint64_t)memory,
                                     &render_results.error);
}

/* Of the pack; NULL past the last. */
WASM_EXPORT(const Bytes *render_piece(size_t index))
{
    return index < render_results.pack.pieces.count ? &render_results.pack.pieces.items[index]
                                                    : NULL;
}

static bool check_renderer(void)
{
    return viewport_renderer() ||
           error_set(&render_results.error,
                     "The rasteriser needs WebGL2, which is not available just now.");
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
    if (!check_renderer() ||
        !final_render_check_raster(width, height, PIXELS_RGBA8, &render_results.error))
        return false;
    render_raster_drop();
    describe_scene(uses_view, seconds, &raster.frame);
    raster.width = width;
    raster.height = height;
    raster.library_revision = raster.frame.library->revision;
    frame_pack(&raster.frame, final_render_settings(&engine_app()->scene), &render_results.pack);
    return true;
}

WASM_EXPORT(void render_raster_restyle(void))
{
    final_render_restyle(&engine_app()->scene, last_camera, &raster.frame);
}

/* Has the next step start a picture. After an error, one that was under way goes on. */
WASM_EXPORT(bool render_raster_begin(bool is_hdr))
{
    PixelFormat format = is_hdr ? PIXELS_RGB_F32 : PIXELS_RGBA8;
    if (!final_render_check_raster(raster.width, raster.height, format, &render_results.error))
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

float render_step(int width, int height, PixelFormat format, Frame *frame)
{
    Renderer *renderer = viewport_renderer();
    PictureDesc desc = {width, height, final_render_raster_samples(frame, 0), format};
    frame->bake = engine_app()->scene.frame.bake;
    if (!renderer)
        return 0;
    if (!renderer_has_picture(renderer) &&
        !renderer_picture_begin(renderer, desc, &render_results.error))
        return 1;
    return renderer_picture_step(renderer, frame);
}

WASM_EXPORT(float render_raster_step(void))
{
    return render_step(raster.width, raster.height, raster.format, &raster.frame);
}

/* The picture so far, as RGBA bytes or a whole HDR file. NULL after an error. */
WASM_EXPORT(const Bytes *render_raster_end(void))
{
    Pixels *picture = &render_results.picture;
    bool ok = check_renderer() &&
              renderer_picture_end(viewport_renderer(), picture, &render_results.error);
    render_raster_drop();
    if (!ok)
        return NULL;
    if (picture->format == PIXELS_RGBA8)
        return render_give(picture->data, (size_t)picture->width * picture->height * 4);
    hdr_file_write(*picture, &render_results.file);
    return render_give(render_results.file.data, render_results.file.size);
}
