#include "native/cli/render_trace.h"

#include "native/cli/render_file.h"
#include "native/fs/files.h"
#include "native/threads.h"
#include "trace/tracer.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* When the first interrupt came, in milliseconds, or 0. A handler has no other way to tell. */
static atomic_llong interrupted_at;

/* Another interrupt ends the program, unless it is only an echo: `timeout` sends two at once. */
static void on_interrupt(int signal_number)
{
    long long now = (long long)(seconds_now() * 1000) + 1;
    long long first = 0;
    if (!atomic_compare_exchange_strong(&interrupted_at, &first, now) && now - first > 500) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

bool render_trace_was_interrupted(void)
{
    return interrupted_at != 0;
}

typedef struct {
    const TraceJob *job;
    const Tracer *tracer;
    Film film;
    Part part;
    FilmPass pass;
    uint32_t samples_done; /* by every row */

    double started_at, shown_at;
    bool shows_progress;
    pthread_t main_thread; /* the only one that shows it */
} Tracing;

/* The first pass is always finished, so that there is a whole picture to keep. */
static bool should_stop(const Tracing *tracing)
{
    double limit = tracing->job->seconds;
    return tracing->samples_done > 0 &&
           (interrupted_at || (limit > 0 && seconds_now() - tracing->started_at >= limit));
}

static void show_progress(Tracing *tracing, uint32_t row)
{
    enum { WIDTH = 30 };
    double now = seconds_now();
    if (now - tracing->shown_at < 0.1)
        return;
    tracing->shown_at = now;

    double elapsed = now - tracing->started_at;
    double of_pass = (row + 1.0) / tracing->film.height;
    double samples =
        tracing->samples_done + of_pass * (tracing->pass.samples - tracing->samples_done);
    double share = samples / tracing->job->settings.samples;
    if (tracing->job->seconds > 0)
        share = CLAMP(elapsed / tracing->job->seconds, share, 1);
    char bar[WIDTH + 1] = {0};
    for (int i = 0; i < WIDTH; i++)
        bar[i] = i + 0.5 < share * WIDTH ? '#' : '-';
    long left = lround(ceil(elapsed * (1 - share) / share));
    fprintf(stderr, "\r[%s] %3d%%  %u samples  %ld:%02ld left\033[K", bar, (int)(100 * share),
            tracing->samples_done, left / 60, left % 60);
}

static void trace_row(void *context, uint32_t y)
{
    Tracing *tracing = context;
    if (!part_has_row(tracing->part, y) || should_stop(tracing))
        return;
    tracer_refine_row(tracing->tracer, y, film_row(&tracing->film, y), tracing->pass.samples);
    if (tracing->shows_progress && pthread_equal(pthread_self(), tracing->main_thread))
        show_progress(tracing, y);
}

static void trace_passes(Tracing *tracing, uint32_t threads)
{
    uint32_t wanted = (uint32_t)tracing->job->settings.samples;
    while (tracing->samples_done < wanted && !should_stop(tracing)) {
        tracing->pass = film_next_pass(&tracing->film, tracing->samples_done, wanted);
        parallel_for(threads, tracing->film.height, trace_row, tracing);
        if (!should_stop(tracing))
            tracing->samples_done = tracing->pass.samples;
    }
    if (tracing->shows_progress)
        fputs("\r\033[K", stderr);
    if (tracing->shows_progress || tracing->samples_done < wanted)
        fprintf(stderr, "%s %u sample%s a pixel in %.1f s\n",
                interrupted_at ? "Interrupted; keeping" : "Traced", tracing->samples_done,
                tracing->samples_done == 1 ? "" : "s", seconds_now() - tracing->started_at);
}

static bool save_part(const Frame *frame, const TraceJob *job, const Film *film, const char *path,
                      Error *error)
{
    PartHeader header = part_header(job->part, frame, &job->settings);
    Buffer file = {0};
    part_file_write(&header, film, &file);
    bool ok = file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}

bool render_trace(const Frame *frame, const TraceJob *job, const char *path, Error *error)
{
    const RenderSettings *settings = &job->settings;
    if (!render_settings_check(settings, error))
        return false;
    struct sigaction before;
    interrupted_at = 0;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART},
              &before);

    Tracer *tracer = tracer_create(frame, settings);
    Tracing tracing = {
        .job = job,
        .tracer = tracer,
        .film = film_create((uint32_t)settings->width, (uint32_t)settings->height),
        .part = job->part.count ? job->part : (Part){1, 1},
        .started_at = seconds_now(),
        .shows_progress = isatty(STDERR_FILENO),
        .main_thread = pthread_self(),
    };
    uint32_t threads = job->threads ? job->threads : processor_count();
    trace_passes(&tracing, threads);
    tracer_destroy(tracer);

    PostprocessSettings look = {frame->environment, settings->transparent_background,
                                settings->denoise};
    bool ok = job->part.count ? save_part(frame, job, &tracing.film, path, error)
                              : render_trace_save(&tracing.film, &look, threads, path, error);
    film_free(&tracing.film);
    sigaction(SIGINT, &before, NULL);
    return ok;
}

static void develop_one_row(void *context, uint32_t y)
{
    postprocess_run(context, y);
}

Pixels render_trace_develop(const Film *film, const PostprocessSettings *look, PixelFormat format,
                            uint32_t threads)
{
    Postprocess postprocess = {.film = film};
    postprocess_start(&postprocess, look, format, true);
    do
        parallel_for(threads, film->height, develop_one_row, &postprocess);
    while (postprocess_next_pass(&postprocess));
    Pixels picture = postprocess.picture;
    postprocess.picture.data = NULL;
    postprocess_free(&postprocess);
    return picture;
}

bool render_trace_save(const Film *film, const PostprocessSettings *look, uint32_t threads,
                       const char *path, Error *error)
{
    Pixels picture = render_trace_develop(film, look, render_file_format(path), threads);
    bool ok = render_file_write(path, picture, error);
    memory_free(picture.data);
    return ok;
}
