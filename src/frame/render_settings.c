#include "frame/render_settings.h"

const RenderSettings render_settings_defaults = {
    .width = 1280,
    .height = 720,
    .samples = 64,
    .bounces = 8,
    .firefly_clamp = 20,
    .denoise = true,
};

static bool is_traced(const void *settings)
{
    return ((const RenderSettings *)settings)->engine == ENGINE_TRACE;
}

static const char *const engine_options[] = {"trace", "raster", NULL};

#define AT(member) .offset = offsetof(RenderSettings, member)

/* clang-format off */
static const Field settings_rows[] = {
    {"camera", "Camera", .type = FIELD_ID, AT(camera), .refers_to = REFERS_TO_OBJECT},
    {"width", "Width", "px", FIELD_INT, AT(width), .min = 1, .max = RENDER_MAX_SIDE},
    {"height", "Height", "px", FIELD_INT, AT(height), .min = 1, .max = RENDER_MAX_SIDE},
    {"engine", "Engine", .type = FIELD_ENUM, AT(engine), .options = engine_options},
    {"samples", "Samples", .type = FIELD_INT, AT(samples), .min = 1, .max = RENDER_MAX_SAMPLES, .applies = is_traced},
    {"bounces", "Bounces", .type = FIELD_INT, AT(bounces), .max = RENDER_MAX_BOUNCES, .applies = is_traced},
    {"firefly_clamp", "Firefly clamp", .type = FIELD_FLOAT, AT(firefly_clamp), .max = 1e6F, .applies = is_traced},
    {"caustics", "Caustics", .type = FIELD_BOOL, AT(caustics), .applies = is_traced},
    {"denoise", "Denoise", .type = FIELD_BOOL, AT(denoise), .applies = is_traced},
    {"transparent_background", "Transparent", .type = FIELD_BOOL, AT(transparent_background)},
};
/* clang-format on */

const FieldTable render_settings_fields = {sizeof(RenderSettings), &render_settings_defaults,
                                           settings_rows, COUNT_OF(settings_rows)};

bool render_settings_check(const RenderSettings *settings, Error *error)
{
    if (settings->width > RENDER_MAX_SIDE || settings->height > RENDER_MAX_SIDE ||
        (int64_t)settings->width * settings->height > RENDER_MAX_PIXELS)
        return error_set(
            error, "%dx%d is too large to trace: the limits are %d a side and %d megapixels",
            settings->width, settings->height, RENDER_MAX_SIDE, RENDER_MAX_PIXELS / 1000000);
    return true;
}
