#include "native/library/picture.h"

#include "native/cli/render_trace.h"
#include "native/threads.h"
#include "picture/final_render.h"
#include "scene/systems.h"
#include "trace/tracer.h"

#include <pthread.h>

static bool check_options(const FireflyRenderOptions *options, Error *error)
{
    if (options->engine != FIREFLY_ENGINE_RASTER && options->engine != FIREFLY_ENGINE_TRACE)
        return error_set(error, "there is no engine %d", (int)options->engine);
    if ((options->width || options->height) && (options->width < 1 || options->height < 1))
        return error_set(error, "a picture cannot be %dx%d pixels", options->width,
                         options->height);
    if (options->samples < 0 || options->samples > RENDER_MAX_SAMPLES)
        return error_set(error, "samples must be from 0 to %d", RENDER_MAX_SAMPLES);
    if (options->threads < 0 || options->threads > MAX_THREADS)
        return error_set(error, "threads must be from 0 to %d", MAX_THREADS);
    return true;
}

/* The rasteriser. A thread has one current GL context, and the calling thread's is not ours to
 * change, so GL is only ever called from a thread that is started for it. */

typedef struct {
    Painter *painter;
    const Frame *frame;
    const RenderSettings *settings;
    Pixels *out;
    Error *error;
    bool ok;
} Rasterising;

static bool run_apart(void *(*work)(void *), void *argument)
{
    pthread_t thread;
    return pthread_create(&thread, NULL, work, argument) == 0 && pthread_join(thread, NULL) == 0;
}

static void *rasterise_apart(void *argument)
{
    Rasterising *job = argument;
    Painter *painter = job->painter;
    if (!painter->context)
        painter->context = gl_context_create(1, 1, job->error);
    if (!painter->context || !gl_context_enter(painter->context, job->error))
        return NULL;
    if (!painter->renderer)
        painter->renderer = renderer_create(job->error);
    const RenderSettings *settings = job->settings;
    job->ok = painter->renderer &&
              renderer_picture(painter->renderer, job->frame, settings->width, settings->height,
                               settings->samples, job->out, job->error);
    gl_context_leave(painter->context);
    return NULL;
}

static bool rasterise(Rasterising job)
{
    return run_apart(rasterise_apart, &job) ? job.ok
                                            : error_set(job.error, "cannot start a thread");
}

static void *stop_gl_apart(void *context)
{
    gl_context_destroy(context);
    return NULL;
}

/* The renderer's GL objects go with their context. */
void painter_free(Painter *painter)
{
    if (painter->renderer)
        renderer_abandon(painter->renderer);
    if (painter->context)
        run_apart(stop_gl_apart, painter->context);
    *painter = (Painter){0};
}

/* The path tracer */

typedef struct {
    Tracer *tracer;
    Film film;
    uint32_t samples; /* that each pixel has at the end of this pass */
} Tracing;

static void trace_row(void *context, uint32_t y)
{
    Tracing *tracing = context;
    tracer_refine_row(tracing->tracer, y, film_row(&tracing->film, y), tracing->samples);
}

static bool trace(const Frame *frame, const RenderSettings *settings,
                  const FireflyRenderOptions *options, Pixels *out, Error *error)
{
    if (!render_settings_check(settings, error))
        return false;
    uint32_t threads = options->threads ? (uint32_t)options->threads : processor_count();
    uint32_t wanted = (uint32_t)settings->samples;
    Tracing tracing = {tracer_create(frame, settings),
                       film_create((uint32_t)settings->width, (uint32_t)settings->height)};
    for (bool goes_on = true; goes_on && tracing.samples < wanted;) {
        tracing.samples = film_next_pass(&tracing.film, tracing.samples, wanted).samples;
        parallel_for(threads, tracing.film.height, trace_row, &tracing);
        goes_on =
            !options->on_progress ||
            options->on_progress(options->context, (int32_t)tracing.samples, settings->samples);
    }
    tracer_destroy(tracing.tracer);

    PostprocessSettings look = {frame->environment, settings->transparent_background,
                                settings->denoise};
    *out = render_trace_develop(&tracing.film, &look, PIXELS_RGBA8, threads);
    film_free(&tracing.film);
    return true;
}

bool painter_paint(Painter *painter, Scene *scene, const FireflyRenderOptions *options, Pixels *out,
                   Error *error)
{
    if (!check_options(options, error))
        return false;
    RenderEngine engine = options->engine == FIREFLY_ENGINE_TRACE ? ENGINE_TRACE : ENGINE_RASTER;
    RenderSettings settings = final_render_settings_with(scene, engine, options->width,
                                                         options->height, options->samples);
    Frame frame = {0};
    final_render_describe_framed(scene, final_render_camera(scene), &settings, &frame);
    bool ok = settings.engine == ENGINE_TRACE
                  ? trace(&frame, &settings, options, out, error)
                  : rasterise((Rasterising){painter, &frame, &settings, out, error});
    frame_free(&frame);
    return ok;
}
