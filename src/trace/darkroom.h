/* darkroom.h: develops a film into a picture. It leaves the film as it is, so the look can change
 * at any time without tracing again.
 *
 * The work comes in stages of rows, for a host to share among threads or to fit between other
 * things. A stage's rows may be run in any order, or at once:
 *
 *     Darkroom darkroom = {.film = &film};
 *     darkroom_start(&darkroom, &look, PIXELS_RGBA8, true);
 *     do
 *         for (uint32_t y = 0; y < film.height; y++)
 *             darkroom_run(&darkroom, y);
 *     while (darkroom_next_stage(&darkroom)); */
#pragma once

#include "assets/image.h"
#include "frame/environment.h"
#include "trace/denoiser.h"

typedef struct {
    Environment environment; /* for its exposure, tone map and background */
    bool transparent_background, denoise;
} Look;

typedef struct {
    const Film *film; /* borrowed */
    Pixels picture;   /* whole after the last stage, and until the next start */

    Look look;
    uint32_t stage;
    Denoiser *denoiser; /* made when first needed */
    bool is_denoised;   /* the denoiser's result is of the film as it is */
} Darkroom;

/* PIXELS_RGBA8 gives finished sRGB colours. PIXELS_RGB_F32 gives linear light, exposed but not tone
 * mapped, and black where the background is transparent.
 *
 * Unless `film_changed` since the last start, the denoiser's work is used again. */
void darkroom_start(Darkroom *darkroom, const Look *look, PixelFormat format, bool film_changed);
void darkroom_run(Darkroom *darkroom, uint32_t y);

/* False once the picture is done. */
bool darkroom_next_stage(Darkroom *darkroom);
void darkroom_free(Darkroom *darkroom);
