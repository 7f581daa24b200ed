#include "native/render/render_raster.h"

static bool start_gl(RasterJob *job, Error *error)
{
    if (!job->context)
        job->context = gl_context_create(1, 1, error);
    if (!job->context || !gl_context_enter(job->context, error))
        return false;
    if (!job->renderer)
        job->renderer = renderer_create(error);
    return job->renderer != NULL;
}

bool render_raster(RasterJob *job, const Frame *frame, PictureDesc desc, Pixels *picture,
                   Error *error)
{
    bool ok = start_gl(job, error) && renderer_picture_begin(job->renderer, desc, error);
    while (ok && renderer_picture_step(job->renderer, frame) < 1)
        continue;
    ok = ok && renderer_picture_end(job->renderer, picture, error);
    if (job->context)
        gl_context_leave(job->context);
    return ok;
}

/* The renderer's GL objects go with their context. */
void raster_job_free(RasterJob *job)
{
    renderer_abandon(job->renderer);
    gl_context_destroy(job->context);
    *job = (RasterJob){0};
}
