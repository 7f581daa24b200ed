#include "native/render/render_raster.h"

static bool start_gl(RasterJob *job, Error *error)
{
    if (!job->context)
        job->context = gl_context_create(1, 1, error);
    if (job->context && !job->renderer)
        job->renderer = renderer_create(error);
    return job->renderer != NULL;
}

bool render_raster(RasterJob *job, const Frame *frame, PictureDesc desc, Pixels *picture,
                   Error *error)
{
    if (!start_gl(job, error) || !renderer_picture_begin(job->renderer, desc, error))
        return false;
    while (renderer_picture_step(job->renderer, frame) < 1)
        continue;
    return renderer_picture_end(job->renderer, picture, error);
}

void raster_job_free(RasterJob *job)
{
    renderer_destroy(job->renderer);
    gl_context_destroy(job->context);
    *job = (RasterJob){0};
}
