#include "native/render/render_trace.h"

#include "native/fs/files.h"
#include "native/render/progress.h"
#include "native/threaded_trace.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    const TraceJob *job;
    Progress progress;
} Watch;

static double elapsed(const Watch *watch)
{
    return progress_clock() - watch->progress.started_at;
}

static bool should_stop(void *context)
{
    const Watch *watch = context;
    double limit = watch->job->seconds;
    return interrupts_have_come() || (limit > 0 && elapsed(watch) >= limit);
}

static void show_progress(void *context, double samples)
{
    Watch *watch = context;
    double share = samples / watch->job->settings.samples;
    if (watch->job->seconds > 0)
        share = CLAMP(elapsed(watch) / watch->job->seconds, share, 1);
    progress_show(&watch->progress, share, (unsigned)samples, "samples");
}

Film render_trace(const Frame *frame, TraceJob *job)
{
    Watch watch = {job, {progress_clock()}};
    job->tracer = job->is_sequence ? tracer_create_next(job->tracer, frame, &job->settings)
                                   : tracer_create(frame, &job->settings);
    ThreadedTraceDesc desc = {job->threads, job->part, should_stop,
                              job->is_sequence ? NULL : show_progress, .context = &watch};
    Film film;
    uint32_t samples = threaded_trace(job->tracer, &job->settings, &desc, &film);
    if (job->is_sequence)
        return film;
    trace_job_free(job); /* its memory is better spent on the denoiser */
    progress_erase();
    if (isatty(STDERR_FILENO) || samples < (uint32_t)job->settings.samples)
        fprintf(stderr, "%s %u sample%s a pixel in %.1f s\n",
                interrupts_have_come() ? "Interrupted; keeping" : "Traced", samples,
                samples == 1 ? "" : "s", elapsed(&watch));
    return film;
}

void trace_job_free(TraceJob *job)
{
    if (job->tracer)
        tracer_destroy(job->tracer);
    job->tracer = NULL;
}

bool render_trace_save_part(const Frame *frame, const TraceJob *job, const Film *film,
                            const char *path, Error *error)
{
    PartHeader header = part_header(job->part, frame, &job->settings);
    Buffer file = {0};
    part_file_write(&header, film, &file);
    bool ok = file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}
