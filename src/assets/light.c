#include "assets/light.h"

#include "math/blackbody.h"

const Light light_defaults = {
    .color = {{1, 1, 1}},
    .intensity = 10,
    .inner_cone_degrees = 30,
    .outer_cone_degrees = 45,
    .radius = 0.05F,
    .angular_radius_degrees = 1,
    .casts_shadows = true,
    .width = 1,
    .height = 1,
    .kelvin = WHITE_KELVIN,
};

static bool is_spot(const void *light)
{
    return ((const Light *)light)->kind == LIGHT_SPOT;
}

static bool is_directional(const void *light)
{
    return ((const Light *)light)->kind == LIGHT_DIRECTIONAL;
}

static bool is_area(const void *light)
{
    return ((const Light *)light)->kind == LIGHT_AREA;
}

static bool is_bulb(const void *light)
{
    return !is_directional(light) && !is_area(light);
}

static const char *const kind_options[] = {"point", "spot", "directional", "area", NULL};

#define AT(member) .offset = offsetof(Light, member)

/* clang-format off */
static const Field light_rows[] = {
    {"kind", "Kind", .type = FIELD_ENUM, AT(kind), .options = kind_options},
    {"color", "Color", .type = FIELD_COLOR, AT(color), .max = 1},
    {"temperature", "Temperature", "K", FIELD_FLOAT, AT(kelvin), .min = LEAST_KELVIN, .max = MOST_KELVIN},
    {"intensity", "Intensity", .type = FIELD_FLOAT, AT(intensity), .max = 1e9F},
    {"width", "Width", "m", FIELD_FLOAT, AT(width), .min = 1e-3F, .max = 1e4F, .applies = is_area},
    {"height", "Height", "m", FIELD_FLOAT, AT(height), .min = 1e-3F, .max = 1e4F, .applies = is_area},
    {"range", "Range", "m", FIELD_FLOAT, AT(range), .max = 1e9F, .applies = is_bulb},
    {"inner_cone", "Inner cone", "°", FIELD_FLOAT, AT(inner_cone_degrees), .max = 90, .applies = is_spot},
    {"outer_cone", "Outer cone", "°", FIELD_FLOAT, AT(outer_cone_degrees), .min = 0.01F, .max = 90, .applies = is_spot},
    {"radius", "Radius", "m", FIELD_FLOAT, AT(radius), .max = 1e3F, .applies = is_bulb},
    {"angular_radius", "Softness", "°", FIELD_FLOAT, AT(angular_radius_degrees), .max = 45, .applies = is_directional},
    {"casts_shadows", "Shadows", .type = FIELD_BOOL, AT(casts_shadows)},
};
/* clang-format on */

const FieldTable light_fields = {sizeof(Light), &light_defaults, light_rows, COUNT_OF(light_rows)};

Light light_without_temperature(Light light)
{
    Vec3 tinted = glms_vec3_mul(light.color, blackbody_color(light.kelvin));
    float excess = fmaxf(glms_vec3_max(tinted), 1);
    light.color = glms_vec3_divs(tinted, excess);
    light.intensity *= excess;
    light.kelvin = WHITE_KELVIN;
    return light;
}
