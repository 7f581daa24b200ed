/* denoiser.h: smooths a film's noise away, and keeps its edges and textures.
 *
 * It is the edge-avoiding a-trous wavelet filter (Dammertz and others, 2010), steered by each
 * pixel's variance as in SVGF (Schied and others, 2017). The less noise there is, the less it does.
 *
 * The work comes in passes. Each pass is run for every row, in any order or at once, before the
 * next begins. */
#pragma once

#include "trace/film/film.h"

enum { DENOISER_PASS_COUNT = 7 };

typedef struct Denoiser Denoiser;

Denoiser *denoiser_create(uint32_t width, uint32_t height);
void denoiser_destroy(Denoiser *denoiser);

/* Only pass 0 reads the film. */
void denoiser_run(Denoiser *denoiser, const Film *film, uint32_t pass, uint32_t y);

/* After the last pass: the mean radiance of the pixel's samples that met the scene. */
Vec3 denoiser_result(const Denoiser *denoiser, uint32_t x, uint32_t y);
