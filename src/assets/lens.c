#include "assets/lens.h"

const Lens lens_defaults = {
    .fov_y_degrees = 40,
    .height = 10,
    .near_clip = 0.1F,
    .far_clip = 1000,
    .focus_distance = 5,
};

static bool is_perspective(const void *lens)
{
    return ((const Lens *)lens)->projection == PROJECTION_PERSPECTIVE;
}

static bool is_orthographic(const void *lens)
{
    return !is_perspective(lens);
}

const char *const projection_options[] = {"perspective", "orthographic", NULL};

#define AT(member) .offset = offsetof(Lens, member)

/* clang-format off */
static const Field lens_rows[] = {
    {"projection", "Projection", .type = FIELD_ENUM, AT(projection), .options = projection_options},
    {"fov", "Field of view", "°", FIELD_FLOAT, AT(fov_y_degrees), .min = 0.01F, .max = 179, .applies = is_perspective},
    {"height", "Height", "m", FIELD_FLOAT, AT(height), .min = 1e-6F, .max = 1e9F, .applies = is_orthographic},
    {"aspect", "Aspect ratio", .type = FIELD_FLOAT, AT(aspect), .max = 100},
    {"near", "Near clip", "m", FIELD_FLOAT, AT(near_clip), .min = 1e-6F, .max = 1e9F},
    {"far", "Far clip", "m", FIELD_FLOAT, AT(far_clip), .min = 1e-5F, .max = 1e10F},
    {"aperture", "Aperture radius", "m", FIELD_FLOAT, AT(aperture_radius), .max = 100, .applies = is_perspective},
    {"focus_distance", "Focus distance", "m", FIELD_FLOAT, AT(focus_distance), .min = 1e-4F, .max = 1e9F, .applies = is_perspective},
};
/* clang-format on */

const FieldTable lens_fields = {sizeof(Lens), &lens_defaults, lens_rows, COUNT_OF(lens_rows)};
