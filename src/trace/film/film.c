#include "trace/film/film.h"

#include "base/memory.h"
#include "frame/render_settings.h"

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
