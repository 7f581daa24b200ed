/* render_raster.h for a build without EGL, as on macOS. */
#include "native/render/render_raster.h"

bool render_raster(RasterJob *job, const Frame *frame, PictureDesc desc, Pixels *picture,
                   Error *error)
{
    (void)job, (void)frame, (void)desc, (void)picture;
    return error_set(error, "this firefly was built without OpenGL; use --engine trace, or render "
                            "in the editor");
}

void raster_job_free(RasterJob *job)
{
    (void)job;
}
