/* baker.h: fills a Bake.
 *
 * The work comes in jobs, which threads or workers may do in any order. Each fills a stretch of the
 * Bake that is its own, and gives the same bytes whoever does it. */
#pragma once

#include "trace/tracer.h"

typedef struct {
    Tracer *tracer;
    Bake *bake;
    Box region; /* that the probes cover */
    uint32_t job_count;
} Baker;

/* Borrows the frame's library, as a tracer does. */
Baker baker_create(const Frame *frame);

/* Returns the stretch that it has filled. The first job is the longest. */
Bytes baker_run(const Baker *baker, uint32_t job);

/* Frees all but the Bake, which it smooths and returns for the caller to free. */
Bake *baker_finish(Baker *baker);
