/* tracer.h: the path tracer. It turns a Frame into light on a Film.
 *
 * It does no I/O and starts no threads. A Tracer never changes once it is made, so a host may trace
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

/* The same for a frame of a sequence. It destroys the tracer of the frame before, if there was one,
 * and keeps what has not changed. Their frames' libraries must be one, or copies of one. */
Tracer *tracer_create_next(Tracer *previous, const Frame *frame, const RenderSettings *settings);

void tracer_destroy(Tracer *tracer);

/* Adds samples to `row`, which is row `y` of the picture, until each pixel has `samples`. */
void tracer_refine_row(const Tracer *tracer, uint32_t y, FilmPixel *row, uint32_t samples);
