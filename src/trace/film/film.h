/* film.h: what the samples of a picture add up to, before exposure, denoising and tone mapping. */
#pragma once

#include "math/linear.h"

/* Each member is a sum over the pixel's samples, added in their order. */
typedef struct {
    Vec3 radiance;   /* from samples that met the scene */
    float coverage;  /* how many did */
    Vec3 background; /* the sky, from those that did not */
    float samples;

    /* What guides the denoiser. Albedo and normal are found through mirrors and clear glass. */
    Vec3 albedo;
    float squared_brightness;
    Vec3 normal;
    float depth;
} FilmPixel;

typedef struct {
    FilmPixel *pixels; /* by rows, from the top */
    uint32_t width, height;
} Film;

/* A film without samples. */
Film film_create(uint32_t width, uint32_t height);
void film_free(Film *film);

static inline FilmPixel *film_row(const Film *film, uint32_t y)
{
    return film->pixels + (size_t)y * film->width;
}
