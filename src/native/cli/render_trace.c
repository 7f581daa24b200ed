#include "native/cli/render_trace.h"

#include "native/cli/render_file.h"
#include "native/fs/files.h"
#include "native/threaded_trace.h"
#include "native/threads.h"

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
    double started_at, shown_at;
} Watch;

static bool should_stop(void *context)
{
    const Watch *watch = context;
    double limit = watch->job->seconds;
    return interrupted_at || (limit > 0 && seconds_now() - watch->started_at >= limit);
}

static void show_progress(void *context, double samples)
{
    enum { WIDTH = 30 };
    Watch *watch = context;
    double now = seconds_now();
    if (now - watch->shown_at < 0.1)
        return;
    watch->shown_at = now;

    double elapsed = now - watch->started_at;
    double share = samples / watch->job->settings.samples;
    if (watch->job->seconds > 0)
        share = CLAMP(elapsed / watch->job->seconds, share, 1);
    char bar[WIDTH + 1] = {0};
    for (int i = 0; i < WIDTH; i++)
        bar[i] = i + 0.5 < share * WIDTH ? '#' : '-';
    long left = lround(ceil(elapsed * (1 - share) / share));
    fprintf(stderr, "\r[%s] %3d%%  %u samples  %ld:%02ld left\033[K", bar, (int)(100 * share),
            (unsigned)samples, left / 60, left % 60);
}

static Film trace(const Frame *frame, const TraceJob *job, uint32_t threads)
{
    bool is_watched = isatty(STDERR_FILENO);
    Watch watch = {job, seconds_now()};
    ThreadedTraceDesc desc = {threads, job->part, should_stop, is_watched ? show_progress : NULL,
                              .context = &watch};
    Film film;
    uint32_t samples = threaded_trace(frame, &job->settings, &desc, &film);
    if (is_watched)
        fputs("\r\033[K", stderr);
    if (is_watched || samples < (uint32_t)job->settings.samples)
        fprintf(stderr, "%s %u sample%s a pixel in %.1f s\n",
                interrupted_at ? "Interrupted; keeping" : "Traced", samples,
                samples == 1 ? "" : "s", seconds_now() - watch.started_at);
    return film;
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

    uint32_t threads = job->threads ? job->threads : processor_count();
    Film film = trace(frame, job, threads);
    PostprocessSettings look = {frame->environment, settings->transparent_background,
                                settings->denoise};
    bool ok = job->part.count ? save_part(frame, job, &film, path, error)
                              : render_trace_save(&film, &look, threads, path, error);
    film_free(&film);
    sigaction(SIGINT, &before, NULL);
    return ok;
}

bool render_trace_save(const Film *film, const PostprocessSettings *look, uint32_t threads,
                       const char *path, Error *error)
{
    Pixels picture = threaded_postprocess(film, look, render_file_format(path), threads);
    bool ok = render_file_write(path, picture, error);
    memory_free(picture.data);
    return ok;
}
