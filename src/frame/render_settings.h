/* render_settings.h: how a scene's final picture is made. They are saved with the scene. */
#pragma once

#include "base/error.h"
#include "base/field.h"

typedef enum { ENGINE_TRACE, ENGINE_RASTER } RenderEngine;

enum { RENDER_MAX_SIDE = 16384, RENDER_MAX_SAMPLES = 1 << 16, RENDER_MAX_BOUNCES = 256 };

/* The tracer's film takes 64 bytes a pixel, and postprocessing somewhat more again. */
enum { RENDER_MAX_PIXELS = 1 << 26 };

typedef struct {
    Id camera; /* an object with a camera; 0 leaves the choice to the host */
    int32_t width, height;
    RenderEngine engine;
    bool transparent_background;

    /* The rest is the path tracer's. */
    int32_t samples; /* paths through each pixel */
    int32_t bounces; /* 0 is direct light only */

    /* Bias: the most that bounced light may add to one sample, where 1 is the picture's white.
     * It trades a little energy for the lone bright pixels called fireflies. 0 is no limit. */
    float firefly_clamp;

    /* Caustics, the patterns that mirrors and glass throw, take many samples to clear. Without
     * them, which is a bias, shiny surfaces spread evenly the light that they pass on to matte
     * ones, and point, spot and directional lights shine straight through glass, tinted by it. */
    bool caustics;

    bool denoise;
} RenderSettings;

extern const RenderSettings render_settings_defaults;
extern const FieldTable render_settings_fields;

/* Refuses what no field's range does: a picture with more pixels than can be traced. */
bool render_settings_check(const RenderSettings *settings, Error *error);
