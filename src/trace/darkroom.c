#include "trace/darkroom.h"

#include "base/memory.h"
#include "frame/tonemap.h"
#include "trace/simd.h"

enum { STAGE_DEVELOP = DENOISER_STAGE_COUNT };

/* A pixel as the scene, laid over what is behind it. */
typedef struct {
    Color scene, sky; /* radiance; the sky's is already times its share of the pixel */
    float coverage;
} Layers;

static Layers layers_at(const Film *film, const Denoiser *denoiser, uint32_t x, uint32_t y)
{
    const FilmPixel *pixel = &film_row(film, y)[x];
    float samples = MAX(pixel->samples, 1);
    return (Layers){
        .scene = denoiser ? vector_of(denoiser_result(denoiser, x, y))
                          : vector_of(pixel->radiance) / MAX(pixel->coverage, 1),
        .sky = vector_of(pixel->background) / samples,
        .coverage = pixel->coverage / samples,
    };
}

static Color linear_light(const Look *look, Layers layers)
{
    const Environment *environment = &look->environment;
    float exposure = exp2f(environment->exposure_stops);
    Color light = layers.scene * (layers.coverage * exposure);
    if (look->transparent_background)
        return light;
    if (environment->background == BACKGROUND_COLOR)
        return light + vector_of(environment->background_color) * (1 - layers.coverage);
    return light + layers.sky * exposure;
}

/* Linear RGB from 0 to 1, and opacity. */
static Float4 shown_color(const Look *look, Layers layers)
{
    /* As in the viewport, a glow hides what is behind it, however thin the thing that glows. */
    const Environment *environment = &look->environment;
    Color light = layers.scene * layers.coverage;
    float glow = largest3(light) * exp2f(environment->exposure_stops);
    float opacity = CLAMP(glow, layers.coverage, 1);
    Color scene = vector_of(tonemap_apply(environment, vec3_of(light / MAX(opacity, 1e-6F))));
    scene[3] = opacity;
    if (look->transparent_background || opacity >= 1)
        return scene;

    Vec3 behind = environment->background_color;
    if (environment->background != BACKGROUND_COLOR)
        behind = tonemap_apply(environment, vec3_of(layers.sky / (1 - layers.coverage)));
    Float4 blended = mix4(vector_of(behind), scene, opacity);
    blended[3] = 1;
    return blended;
}

static void develop_row(const Film *film, const Denoiser *denoiser, const Look *look, uint32_t y,
                        Pixels *picture)
{
    for (uint32_t x = 0; x < film->width; x++) {
        size_t at = (size_t)y * film->width + x;
        Layers layers = layers_at(film, denoiser, x, y);
        if (picture->format == PIXELS_RGB_F32) {
            ((Vec3 *)picture->data)[at] = vec3_of(linear_light(look, layers));
            continue;
        }
        Float4 color = shown_color(look, layers);
        uint8_t *rgba = (uint8_t *)picture->data + 4 * at;
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = srgb_byte_from_linear(color[channel]);
        rgba[3] = (uint8_t)lrintf(color[3] * 255);
    }
}

void darkroom_start(Darkroom *darkroom, const Look *look, PixelFormat format, bool film_changed)
{
    const Film *film = darkroom->film;
    void *data = memory_resize(darkroom->picture.data, (size_t)film->width * film->height,
                               pixel_size(format));
    darkroom->picture = (Pixels){data, format, film->width, film->height};
    darkroom->look = *look;
    darkroom->is_denoised &= !film_changed;
    darkroom->stage = look->denoise && !darkroom->is_denoised ? 0 : STAGE_DEVELOP;
    if (look->denoise && !darkroom->denoiser)
        darkroom->denoiser = denoiser_create(film->width, film->height);
}

void darkroom_run(Darkroom *darkroom, uint32_t y)
{
    if (darkroom->stage < STAGE_DEVELOP)
        denoiser_run(darkroom->denoiser, darkroom->film, darkroom->stage, y);
    else
        develop_row(darkroom->film, darkroom->look.denoise ? darkroom->denoiser : NULL,
                    &darkroom->look, y, &darkroom->picture);
}

bool darkroom_next_stage(Darkroom *darkroom)
{
    if (darkroom->stage == STAGE_DEVELOP)
        return false;
    darkroom->is_denoised = ++darkroom->stage == STAGE_DEVELOP;
    return true;
}

void darkroom_free(Darkroom *darkroom)
{
    if (darkroom->denoiser)
        denoiser_destroy(darkroom->denoiser);
    memory_free(darkroom->picture.data);
    *darkroom = (Darkroom){0};
}
