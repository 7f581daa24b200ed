/* The path tracer for workers. One instance holds the film (film.worker.ts), and each of the others
 * traces the rows that it is sent (trace.worker.ts). An instance serves one picture, video or
 * Traced view, and its memory goes when its worker ends. */
#include "picture/passes.h"
#include "trace/film/hdr_file.h"
#include "trace/film/postprocess.h"
#include "trace/frame_pack.h"
#include "trace/tracer.h"
#include "wasm/export.h"

static FrameMirror mirror;
static Tracer *tracer;

/* `block` is on the heap, and is taken over. `series` counts as TraceJob's in messages.ts. */
WASM_EXPORT(void trace_take(void *block, int series))
{
    enum { STILL, VIDEO };
    PackedFrame *packed = frame_mirror_take(&mirror, block);
    tracer = series == STILL   ? tracer_create(&packed->frame, &packed->settings)
             : series == VIDEO ? tracer_create_next(tracer, &packed->frame, &packed->settings)
                               : tracer_follow(tracer, &packed->frame, &packed->settings);
}

WASM_EXPORT(void trace_refine_row(int32_t width, int32_t height, uint32_t y, FilmPixel *row,
                                  uint32_t samples))
{
    tracer_resize(tracer, width, height);
    tracer_refine_row(tracer, y, row, samples);
}

typedef struct {
    Film film;
    Postprocess postprocess;
    Passes passes;
    RowJob job;
    Buffer file;
    Bytes result;
} Print;

/* A `stage` of -1 is the whole picture. NULL past the last stage. */
WASM_EXPORT(Print *print_create(uint32_t width, uint32_t height, uint32_t samples, int stage))
{
    Passes passes = stage < 0 ? passes_create(width, height, samples)
                              : passes_of_stage((uint32_t)stage, width, height, samples);
    if (!passes.width)
        return NULL;
    Print *print = NEW(Print, 1);
    print->film = film_create(passes.width, passes.height);
    print->passes = passes;
    print->postprocess.film = &print->film;
    return print;
}

/* It starts with the width and the height. */
WASM_EXPORT(const Passes *print_passes(const Print *print))
{
    return &print->passes;
}

WASM_EXPORT(void print_destroy(Print *print))
{
    postprocess_free(&print->postprocess);
    film_free(&print->film);
    buffer_free(&print->file);
    memory_free(print);
}

/* Row `height` is the end of the film. */
WASM_EXPORT(FilmPixel *print_row(const Print *print, uint32_t y))
{
    return film_row(&print->film, y);
}

/* Gives how many jobs it has, or 0 at the end. */
WASM_EXPORT(uint32_t print_next_pass(Print *print))
{
    return passes_next(&print->passes) ? print->passes.job_count : 0;
}

WASM_EXPORT(const RowJob *print_job(Print *print, uint32_t index))
{
    print->job = passes_job(&print->passes, index);
    return &print->job;
}

WASM_EXPORT(double print_mean_samples(const Print *print, uint32_t done_count))
{
    return passes_mean_samples(&print->passes, done_count);
}

/* A film that still has rows without samples is not worth the wait for the denoiser. */
WASM_EXPORT(void print_develop_start(Print *print, PostprocessSettings *look, bool is_hdr,
                                     bool film_changed))
{
    look->denoise &= film_row(&print->film, print->film.height - 1)->samples > 0;
    postprocess_start(&print->postprocess, look, is_hdr ? PIXELS_RGB_F32 : PIXELS_RGBA8,
                      film_changed);
}

WASM_EXPORT(void print_develop_row(Print *print, uint32_t y))
{
    postprocess_run(&print->postprocess, y);
}

WASM_EXPORT(bool print_develop_next_pass(Print *print))
{
    return postprocess_next_pass(&print->postprocess);
}

/* What was developed: RGBA bytes, or a whole HDR file. */
WASM_EXPORT(const Bytes *print_result(Print *print))
{
    Pixels picture = print->postprocess.picture;
    print->result = (Bytes){picture.data, (size_t)picture.width * picture.height * 4};
    if (picture.format == PIXELS_RGB_F32) {
        print->file.size = 0;
        hdr_file_write(picture, &print->file);
        print->result = buffer_bytes(&print->file);
    }
    return &print->result;
}
