#include "frame/environment.h"

#include "math/blackbody.h"

const Environment environment_defaults = {
    .strength = 1,
    .white_kelvin = WHITE_KELVIN,
    .background_color = {{0.028F, 0.031F, 0.038F}},
    .hour = 15,
    .latitude_degrees = 45,
    .month = 5,
};

static bool has_sky(const void *environment)
{
    return ((const Environment *)environment)->sky != SKY_NONE;
}

static bool has_sky_image(const void *environment)
{
    return ((const Environment *)environment)->sky == SKY_IMAGE;
}

static bool has_daylight(const void *environment)
{
    return ((const Environment *)environment)->sky == SKY_DAYLIGHT;
}

static bool shows_color(const void *environment)
{
    return ((const Environment *)environment)->background == BACKGROUND_COLOR;
}

static const char *const sky_options[] = {"studio", "image", "none", "daylight", NULL};
static const char *const background_options[] = {"color", "sky", "blurred_sky", NULL};
static const char *const tonemap_options[] = {"neutral", "none", "agx", NULL};
static const char *const ground_options[] = {"none", "shadow", NULL};
const char *const quality_options[] = {"plain", "refined", "baked", NULL};

#define AT(member) .offset = offsetof(Environment, member)

/* clang-format off */
static const Field environment_rows[] = {
    {"sky", "Sky", .type = FIELD_ENUM, AT(sky), .options = sky_options},
    {"image", "Sky image", .type = FIELD_ID, AT(image), .refers_to = REFERS_TO_IMAGE, .applies = has_sky_image},
    {"hour", "Time of day", "h", FIELD_FLOAT, AT(hour), .max = 24, .applies = has_daylight},
    {"month", "Month", .type = FIELD_INT, AT(month), .min = 1, .max = 12, .applies = has_daylight},
    {"latitude", "Latitude", "°", FIELD_FLOAT, AT(latitude_degrees), .min = -90, .max = 90, .applies = has_daylight},
    {"strength", "Strength", .type = FIELD_FLOAT, AT(strength), .max = 1e6F, .applies = has_sky},
    {"rotation", "Rotation", "°", FIELD_FLOAT, AT(rotation_degrees), .applies = has_sky},
    {"background", "Background", .type = FIELD_ENUM, AT(background), .options = background_options},
    {"background_color", "Color", .type = FIELD_COLOR, AT(background_color), .max = 1, .applies = shows_color},
    {"ground", "Ground", .type = FIELD_ENUM, AT(ground), .options = ground_options},
    {"exposure", "Exposure", "EV", FIELD_FLOAT, AT(exposure_stops), .min = -24, .max = 24},
    {"tonemap", "Tone map", .type = FIELD_ENUM, AT(tonemap), .options = tonemap_options},
    {"white_balance", "White balance", "K", FIELD_FLOAT, AT(white_kelvin), .min = 2000, .max = MOST_KELVIN},
    {"bloom", "Bloom", .type = FIELD_FLOAT, AT(bloom), .max = 1},
    {"quality", "Viewport", .type = FIELD_ENUM, AT(quality), .options = quality_options},
};
/* clang-format on */

const FieldTable environment_fields = {sizeof(Environment), &environment_defaults, environment_rows,
                                       COUNT_OF(environment_rows)};
