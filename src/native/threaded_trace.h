/* threaded_trace.h: the path tracer's passes on this machine's threads. */
#pragma once

#include "trace/film/part_file.h"
#include "trace/film/postprocess.h"
#include "trace/tracer.h"

/* All but `threads` is optional. */
typedef struct {
    uint32_t threads;
    Part part; /* only its rows are traced */

    /* Any thread asks this before each row. The first pass is finished in any case, so that there
     * is a whole picture to keep. */
    bool (*should_stop)(void *context);

    /* These two are called on the calling thread. The second may stop the tracing with false. */
    void (*on_progress)(void *context, double mean_samples);
    bool (*on_pass)(void *context, uint32_t samples);
    void *context;
} ThreadedTraceDesc;

/* Makes `film`, which the caller frees. Returns how many samples every row has. The settings have
 * passed render_settings_check. */
uint32_t threaded_trace(const Tracer *tracer, const RenderSettings *settings,
                        const ThreadedTraceDesc *desc, Film *film);

/* The caller frees the result. */
Bake *threaded_bake(const Frame *frame, uint32_t threads);

/* The caller frees the result's data. */
Pixels threaded_postprocess(const Film *film, const PostprocessSettings *look, PixelFormat format,
                            uint32_t threads);
