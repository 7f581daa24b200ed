#include "native/library/picture.h"

#include "native/threaded_trace.h"
#include "native/threads.h"
#include "picture/final_render.h"
#include "scene/systems.h"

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

static uint32_t thread_count(const FireflyRenderOptions *options)
{
    return options->threads ? (uint32_t)options->threads : processor_count();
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
    const RenderSettings *settings = job->settings;
    PictureDesc desc = {settings->width, settings->height,
                        final_render_raster_samples(job->frame, settings->samples), PIXELS_RGBA8};
    job->ok = render_raster(&job->painter->raster, job->frame, desc, job->out, job->error);
    return NULL;
}

static bool rasterise(Rasterising job)
{
    return run_apart(rasterise_apart, &job) ? job.ok
                                            : error_set(job.error, "cannot start a thread");
}

static void *stop_gl_apart(void *raster)
{
    raster_job_free(raster);
    return NULL;
}

void painter_free(Painter *painter)
{
    if (painter->raster.context)
        run_apart(stop_gl_apart, &painter->raster);
}

/* The path tracer */

typedef struct {
    const FireflyRenderOptions *options;
    int32_t samples_wanted;
} Progress;

static bool report_pass(void *context, uint32_t samples)
{
    const Progress *progress = context;
    const FireflyRenderOptions *options = progress->options;
    return !options->on_progress ||
           options->on_progress(options->context, (int32_t)samples, progress->samples_wanted);
}

static bool trace(const Frame *frame, const RenderSettings *settings,
                  const FireflyRenderOptions *options, Pixels *out, Error *error)
{
    if (!render_settings_check(settings, error))
        return false;
    ThreadedTraceDesc desc = {thread_count(options), .on_pass = report_pass,
                              .context = &(Progress){options, settings->samples}};
    Film film;
    Tracer *tracer = tracer_create(frame, settings);
    threaded_trace(tracer, settings, &desc, &film);
    tracer_destroy(tracer);
    PostprocessSettings look = {frame->environment, settings->transparent_background,
                                settings->denoise};
    *out = threaded_postprocess(&film, &look, PIXELS_RGBA8, desc.threads);
    film_free(&film);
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
    bool bakes = engine == ENGINE_RASTER && frame.environment.quality == QUALITY_BAKED;
    Bake *bake = bakes ? threaded_bake(&frame, thread_count(options)) : NULL;
    frame.bake = bake;
    final_render_finish(scene, final_render_camera(scene), &frame);
    bool ok = settings.engine == ENGINE_TRACE
                  ? trace(&frame, &settings, options, out, error)
                  : rasterise((Rasterising){painter, &frame, &settings, out, error});
    frame_free(&frame);
    memory_free(bake);
    return ok;
}
