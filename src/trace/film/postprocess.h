/* postprocess.h: develops a film into a picture. It leaves the film as it is, so the look can
 * change at any time without tracing again.
 *
 * The work comes in passes of rows, for a host to share among threads or to fit between other
 * things. A pass's rows may be run in any order, or at once:
 *
 *     Postprocess postprocess = {.film = &film};
 *     postprocess_start(&postprocess, &look, PIXELS_RGBA8, true);
 *     do
 *         for (uint32_t y = 0; y < film.height; y++)
 *             postprocess_run(&postprocess, y);
 *     while (postprocess_next_pass(&postprocess)); */
#pragma once

#include "assets/image.h"
#include "frame/environment.h"
#include "trace/film/bloom.h"
#include "trace/film/denoiser.h"

typedef struct {
    Environment environment; /* for its exposure, tone map and background */
    bool transparent_background, denoise;
} PostprocessSettings;

typedef struct {
    const Film *film; /* borrowed */
    Pixels picture;   /* whole after the last pass, and until the next start */

    PostprocessSettings look;
    uint32_t pass;
    Denoiser *denoiser; /* made when first needed */
    bool is_denoised;   /* the denoiser's result is of the film as it is */
    Bloom bloom;        /* has no texels without bloom */
} Postprocess;

/* PIXELS_RGBA8 gives finished sRGB colours. PIXELS_RGB_F32 gives linear light, exposed but without
 * bloom or tone map, and black where the background is transparent.
 *
 * Unless `film_changed` since the last start, the denoiser's work is used again. */
void postprocess_start(Postprocess *postprocess, const PostprocessSettings *look,
                       PixelFormat format, bool film_changed);
void postprocess_run(Postprocess *postprocess, uint32_t y);

/* False once the picture is done. */
bool postprocess_next_pass(Postprocess *postprocess);
void postprocess_free(Postprocess *postprocess);
