#include "native/render_raster.h"

#include "native/codecs.h"
#include "native/files.h"

static bool start_gl(RasterJob *job, Error *error)
{
    if (!job->context)
        job->context = gl_context_create(1, 1, error);
    if (job->context && !job->renderer)
        job->renderer = renderer_create(error);
    return job->renderer != NULL;
}

bool render_raster(RasterJob *job, const Frame *frame, int width, int height, int samples,
                   const char *path, Error *error)
{
    Pixels picture = {0};
    Buffer file = {0};
    bool ok = start_gl(job, error) &&
              renderer_picture(job->renderer, frame, width, height, samples, &picture, error) &&
              native_encode_png(picture, &file, error) &&
              file_write(path, buffer_bytes(&file), error);
    memory_free(picture.data);
    buffer_free(&file);
    return ok;
}

void raster_job_free(RasterJob *job)
{
    renderer_destroy(job->renderer);
    gl_context_destroy(job->context);
    *job = (RasterJob){0};
}
