#include "picture/passes.h"

enum { PATHS_PER_JOB = 1 << 15, MIN_JOBS_PER_PASS = 64 };

bool passes_next(Passes *passes)
{
    /* Double the samples until one row of them is a whole job. */
    passes->samples_done = passes->samples;
    uint32_t step = 1;
    while (step < passes->samples_done && 2 * step * passes->width <= PATHS_PER_JOB)
        step *= 2;
    uint32_t rows = MIN(PATHS_PER_JOB / (step * passes->width), passes->height / MIN_JOBS_PER_PASS);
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
