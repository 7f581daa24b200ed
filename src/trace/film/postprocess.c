#include "trace/film/postprocess.h"

#include "base/memory.h"
#include "frame/tonemap.h"
#include "trace/simd.h"

enum { PASS_DEVELOP = DENOISER_PASS_COUNT };

/* A pixel as the scene, laid over what is behind it. */
typedef struct {
    Color scene, sky; /* radiance; the sky's is already times its share of the pixel */
    float coverage;
} Layers;

/* The denoiser leaves opacity alone, and a ground's shadow is nothing else. Pixels that saw only
 * the ground have no depth, and are averaged with those that differ by no more than noise does. */
static float smoothed_shadow(const Film *film, uint32_t x, uint32_t y)
{
    enum { RADIUS = 3 };
    const FilmPixel *own = &film_row(film, y)[x];
    float sum = 0, total = 0, mean = own->coverage / own->samples;
    for (uint32_t row = y - MIN(y, RADIUS); row <= y + RADIUS && row < film->height; row++) {
        for (uint32_t column = x - MIN(x, RADIUS); column <= x + RADIUS && column < film->width;
             column++) {
            const FilmPixel *other = &film_row(film, row)[column];
            if (other->depth > 0 || other->samples == 0)
                continue;
            float opacity = other->coverage / other->samples;
            float weight = 1 / square(1 + 4 * own->samples * square(opacity - mean));
            sum += weight * opacity;
            total += weight;
        }
    }
    return sum / total;
}

static Layers layers_at(const Postprocess *postprocess, uint32_t x, uint32_t y)
{
    const FilmPixel *pixel = &film_row(postprocess->film, y)[x];
    const Denoiser *denoiser = postprocess->look.denoise ? postprocess->denoiser : NULL;
    float samples = MAX(pixel->samples, 1);
    Layers layers = {
        .scene = denoiser ? vector_of(denoiser_result(denoiser, x, y))
                          : vector_of(pixel->radiance) / MAX(pixel->coverage, 1),
        .sky = vector_of(pixel->background) / samples,
        .coverage = pixel->coverage / samples,
    };
    if (denoiser && postprocess->look.environment.ground == GROUND_SHADOW && pixel->depth == 0 &&
        pixel->samples > 0 && layers.coverage < 1) {
        float shadow = smoothed_shadow(postprocess->film, x, y);
        layers = (Layers){splat(0), layers.sky * ((1 - shadow) / (1 - layers.coverage)), shadow};
    }
    return layers;
}

static Color linear_light(const PostprocessSettings *look, Layers layers)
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
static Float4 shown_color(const PostprocessSettings *look, Layers layers, Color bloom)
{
    /* As in the viewport, a glow hides what is behind it, however thin the thing that glows. */
    const Environment *environment = &look->environment;
    Color light = layers.scene * layers.coverage + bloom;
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

static Color exposed_scene(const void *postprocess, uint32_t x, uint32_t y)
{
    Layers layers = layers_at(postprocess, x, y);
    return layers.scene * layers.coverage *
           exp2f(((const Postprocess *)postprocess)->look.environment.exposure_stops);
}

/* The glow comes from the whole picture, so it is made between the passes. */
static void begin_developing(Postprocess *postprocess)
{
    Pixels picture = postprocess->picture;
    memory_free(postprocess->bloom.texels);
    postprocess->bloom = postprocess->look.environment.bloom > 0 && picture.format == PIXELS_RGBA8
                             ? bloom_make(exposed_scene, postprocess, picture.width, picture.height)
                             : (Bloom){0};
}

/* As radiance. */
static Color bloom_of_pixel(const Postprocess *postprocess, uint32_t x, uint32_t y)
{
    const Environment *environment = &postprocess->look.environment;
    if (!postprocess->bloom.texels)
        return splat(0);
    return bloom_at(&postprocess->bloom, ((float)x + 0.5F) / (float)postprocess->film->width,
                    ((float)y + 0.5F) / (float)postprocess->film->height) *
           (environment->bloom / exp2f(environment->exposure_stops));
}

static void develop_row(const Postprocess *postprocess, uint32_t y)
{
    const Film *film = postprocess->film;
    const PostprocessSettings *look = &postprocess->look;
    const Pixels *picture = &postprocess->picture;
    for (uint32_t x = 0; x < film->width; x++) {
        size_t at = (size_t)y * film->width + x;
        Layers layers = layers_at(postprocess, x, y);
        if (picture->format == PIXELS_RGB_F32) {
            ((Vec3 *)picture->data)[at] = vec3_of(linear_light(look, layers));
            continue;
        }
        Float4 color = shown_color(look, layers, bloom_of_pixel(postprocess, x, y));
        uint8_t *rgba = (uint8_t *)picture->data + 4 * at;
        for (int channel = 0; channel < 3; channel++)
            rgba[channel] = srgb_byte_from_linear(color[channel]);
        rgba[3] = (uint8_t)lrintf(color[3] * 255);
    }
}

void postprocess_start(Postprocess *postprocess, const PostprocessSettings *look,
                       PixelFormat format, bool film_changed)
{
    const Film *film = postprocess->film;
    void *data = memory_resize(postprocess->picture.data, (size_t)film->width * film->height,
                               pixel_size(format));
    postprocess->picture = (Pixels){data, format, film->width, film->height};
    postprocess->look = *look;
    postprocess->is_denoised &= !film_changed;
    postprocess->pass = look->denoise && !postprocess->is_denoised ? 0 : PASS_DEVELOP;
    if (look->denoise && !postprocess->denoiser)
        postprocess->denoiser = denoiser_create(film->width, film->height);
    if (postprocess->pass == PASS_DEVELOP)
        begin_developing(postprocess);
}

void postprocess_run(Postprocess *postprocess, uint32_t y)
{
    if (postprocess->pass < PASS_DEVELOP)
        denoiser_run(postprocess->denoiser, postprocess->film, postprocess->pass, y);
    else
        develop_row(postprocess, y);
}

bool postprocess_next_pass(Postprocess *postprocess)
{
    if (postprocess->pass == PASS_DEVELOP)
        return false;
    postprocess->is_denoised = ++postprocess->pass == PASS_DEVELOP;
    if (postprocess->is_denoised)
        begin_developing(postprocess);
    return true;
}

void postprocess_free(Postprocess *postprocess)
{
    if (postprocess->denoiser)
        denoiser_destroy(postprocess->denoiser);
    memory_free(postprocess->bloom.texels);
    memory_free(postprocess->picture.data);
    *postprocess = (Postprocess){0};
}
