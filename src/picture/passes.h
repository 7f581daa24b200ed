/* passes.h: the order in which a picture is traced, for every host of the tracer.
 *
 * Each pass brings every row to some number of samples. The first are short, to show something
 * soon. A pass is cut into jobs of a few rows, which threads or workers may do in any order:
 *
 *     while (passes_next(&passes))
 *         for (uint32_t i = 0; i < passes.job_count; i++)
 *             refine(passes_job(&passes, i));
 *
 * Nothing here waits or starts a thread, so the page's workers can follow it too. */
#pragma once

#include "base/base.h"

typedef struct {
    uint32_t width, height, samples_wanted;
    uint32_t paths_per_job;
    uint32_t samples_done; /* by every row */
    uint32_t samples;      /* that the pass under way brings them to */
    uint32_t rows_per_job, job_count;
} Passes;

typedef struct {
    uint32_t first_row, row_count, samples;
} RowJob;

static inline Passes passes_create(uint32_t width, uint32_t height, uint32_t samples)
{
    return (Passes){width, height, samples, 1 << 15};
}

/* The Traced view makes its picture several times, each larger than the last, and in short jobs so
 * that it can soon start again. Stages count from 0; past the last, the width is 0. */
Passes passes_of_stage(uint32_t stage, uint32_t width, uint32_t height, uint32_t samples);

/* Ends the pass under way, and begins another. False once the picture has all its samples. */
bool passes_next(Passes *passes);

/* None takes more than a fraction of a second. */
RowJob passes_job(const Passes *passes, uint32_t index);

/* The mean number of samples that a pixel has once so many of the pass's jobs are done. */
double passes_mean_samples(const Passes *passes, uint32_t done_count);
