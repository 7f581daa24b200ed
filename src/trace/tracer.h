/* tracer.h: the path tracer. It turns a Frame into light on a Film.
 *
 * It does no I/O and starts no threads. Tracing does not change a Tracer, so a host may trace
 * different rows on as many threads as it likes. A sample depends on its pixel and its number and
 * on nothing else, so the picture is the same however the work is cut up.
 *
 * To read it, start at path.c. */
#pragma once

#include "frame/frame.h"
#include "frame/render_settings.h"
#include "trace/film/film.h"

typedef struct Tracer Tracer;

/* Sees the frame through `frame->camera`. Borrows the frame's library, which must not change while
 * the tracer lives. */
Tracer *tracer_create(const Frame *frame, const RenderSettings *settings);

/* The same for a frame of a sequence. It takes over the tracer of the frame before, if there was
 * one, and keeps what has not changed. Their frames' libraries must be one, or copies of one. */
Tracer *tracer_create_next(Tracer *previous, const Frame *frame, const RenderSettings *settings);

/* The same after an edit, and quicker. Here the last bits of a picture depend on earlier frames. */
Tracer *tracer_follow(Tracer *previous, const Frame *frame, const RenderSettings *settings);

/* Shows the same view with another number of pixels. No thread may be tracing. */
void tracer_resize(Tracer *tracer, int32_t width, int32_t height);

void tracer_destroy(Tracer *tracer);

/* Adds samples to `row`, which is row `y` of the picture, until each pixel has `samples`. */
void tracer_refine_row(const Tracer *tracer, uint32_t y, FilmPixel *row, uint32_t samples);
