#include "picture/passes.h"

#include <math.h>

enum { MIN_JOBS_PER_PASS = 64, MIN_PATHS_PER_JOB = 1 << 10 };

Passes passes_of_stage(uint32_t stage, uint32_t width, uint32_t height, uint32_t samples)
{
    static const double most_pixels[] = {16e3, 100e3, 1200e3};
    if (stage >= COUNT_OF(most_pixels))
        return (Passes){0};
    double scale = fmin(sqrt(most_pixels[stage] / ((double)width * height)), 1);
    return (Passes){(uint32_t)fmax(round(width * scale), 1),
                    (uint32_t)fmax(round(height * scale), 1),
                    stage + 1 < COUNT_OF(most_pixels) ? 1 + 3 * stage : samples, 1 << 12};
}

bool passes_next(Passes *passes)
{
    /* Double the samples until one row of them is a whole job. */
    passes->samples_done = passes->samples;
    uint32_t step = 1;
    while (step < passes->samples_done && 2 * step * passes->width <= passes->paths_per_job)
        step *= 2;
    uint32_t row_paths = step * passes->width;
    uint32_t rows = MAX(passes->height / MIN_JOBS_PER_PASS, MIN_PATHS_PER_JOB / row_paths);
    rows = MIN(rows, passes->paths_per_job / row_paths);
    passes->samples = MIN(passes->samples_done + step, passes->samples_wanted);
    passes->rows_per_job = MAX(rows, 1);
    passes->job_count = (passes->height + passes->rows_per_job - 1) / passes->rows_per_job;
    return passes->samples_done < passes->samples_wanted;
}

RowJob passes_job(const Passes *passes, uint32_t index)
{
    uint32_t first = index * passes->rows_per_job;
    return (RowJob){first, MIN(passes->rows_per_job, passes->height - first), passes->samples};
}

double passes_mean_samples(const Passes *passes, uint32_t done_count)
{
    double share = (double)done_count / passes->job_count;
    return passes->samples_done + share * (passes->samples - passes->samples_done);
}
