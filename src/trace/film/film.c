#include "trace/film/film.h"

#include "base/memory.h"
#include "frame/render_settings.h"

enum { PATHS_PER_JOB = 1 << 15, MIN_JOBS_PER_PASS = 64 };

Film film_create(uint32_t width, uint32_t height)
{
    ASSERT(width && height && (uint64_t)width * height <= RENDER_MAX_PIXELS);
    return (Film){NEW(FilmPixel, (size_t)width * height), width, height};
}

void film_free(Film *film)
{
    memory_free(film->pixels);
    *film = (Film){0};
}

FilmPass film_next_pass(const Film *film, uint32_t samples_done, uint32_t samples_wanted)
{
    /* Double the samples until one row of them is a whole job. */
    uint32_t step = 1;
    while (step < samples_done && 2 * step * film->width <= PATHS_PER_JOB)
        step *= 2;
    uint32_t rows = MIN(PATHS_PER_JOB / (step * film->width), film->height / MIN_JOBS_PER_PASS);
    return (FilmPass){MIN(samples_done + step, samples_wanted), MAX(rows, 1)};
}
