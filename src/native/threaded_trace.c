#include "native/threaded_trace.h"

#include "native/threads.h"
#include "picture/passes.h"
#include "trace/bake/baker.h"

#include <pthread.h>

typedef struct {
    const ThreadedTraceDesc *desc;
    const Tracer *tracer;
    Film *film;
    Passes passes;
    pthread_t caller;
} Tracing;

static bool is_stopped(const Tracing *tracing)
{
    const ThreadedTraceDesc *desc = tracing->desc;
    return tracing->passes.samples_done && desc->should_stop && desc->should_stop(desc->context);
}

static void trace_job(void *context, uint32_t index)
{
    const Tracing *tracing = context;
    const ThreadedTraceDesc *desc = tracing->desc;
    RowJob job = passes_job(&tracing->passes, index);
    for (uint32_t y = job.first_row; y < job.first_row + job.row_count && !is_stopped(tracing); y++)
        if (!desc->part.count || part_has_row(desc->part, y))
            tracer_refine_row(tracing->tracer, y, film_row(tracing->film, y), job.samples);
    if (desc->on_progress && pthread_equal(pthread_self(), tracing->caller))
        desc->on_progress(desc->context, passes_mean_samples(&tracing->passes, index + 1));
}

uint32_t threaded_trace(const Tracer *tracer, const RenderSettings *settings,
                        const ThreadedTraceDesc *desc, Film *film)
{
    *film = film_create((uint32_t)settings->width, (uint32_t)settings->height);
    Tracing tracing = {desc, tracer, film,
                       passes_create(film->width, film->height, (uint32_t)settings->samples),
                       pthread_self()};
    for (bool goes_on = true; passes_next(&tracing.passes) && goes_on;) {
        parallel_for(desc->threads, tracing.passes.job_count, trace_job, &tracing);
        if (is_stopped(&tracing))
            break;
        goes_on = !desc->on_pass || desc->on_pass(desc->context, tracing.passes.samples);
    }
    return tracing.passes.samples_done;
}

static void bake_job(void *baker, uint32_t job)
{
    baker_run(baker, job);
}

Bake *threaded_bake(const Frame *frame, uint32_t threads)
{
    Baker baker = baker_create(frame);
    parallel_for(threads, baker.job_count, bake_job, &baker);
    return baker_finish(&baker);
}

static void postprocess_row(void *context, uint32_t y)
{
    postprocess_run(context, y);
}

Pixels threaded_postprocess(const Film *film, const PostprocessSettings *look, PixelFormat format,
                            uint32_t threads)
{
    Postprocess postprocess = {.film = film};
    postprocess_start(&postprocess, look, format, true);
    do
        parallel_for(threads, film->height, postprocess_row, &postprocess);
    while (postprocess_next_pass(&postprocess));
    Pixels picture = postprocess.picture;
    postprocess.picture.data = NULL;
    postprocess_free(&postprocess);
    return picture;
}
