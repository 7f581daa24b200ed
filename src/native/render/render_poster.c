#include "native/render/render_poster.h"

#include "assets/model.h"
#include "native/codecs/codecs.h"
#include "native/render/render_raster.h"
#include "native/threaded_trace.h"
#include "native/threads.h"
#include "picture/final_render.h"

/* A script's session decodes none by itself. One that cannot be decoded is only missed here. */
static void decode_images(Library *library)
{
    for (uint32_t i = 1; i < library->images.count; i++) {
        const ImageAsset *image = &library->images.items[i];
        Pixels pixels;
        if (image->encoded.bytes.size && !image->pixels.data &&
            native_decode_image(image->encoded, &pixels, &(Error){0}))
            library_set_pixels(library, (ImageHandle){i}, pixels);
    }
}

bool render_poster(Scene *scene, const PageView *view, Pixels *poster, Error *error)
{
    Frame frame;
    decode_images(&scene->library);
    if (scene->frame.environment.quality == QUALITY_BAKED) {
        final_render_describe(scene, NO_ENTITY, &frame);
        memory_free((Bake *)scene->frame.bake);
        scene->frame.bake = threaded_bake(&frame, processor_count());
        frame_free(&frame);
    }
    RasterJob job = {0};
    poster_describe(scene, view, &frame);
    bool ok = render_raster(
        &job, &frame, (PictureDesc){POSTER_WIDTH, POSTER_HEIGHT, POSTER_SAMPLES}, poster, error);
    raster_job_free(&job);
    frame_free(&frame);
    return ok;
}
