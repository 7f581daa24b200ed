#include "editor/tools/settings.h"

const Settings settings_defaults = {
    .snaps = {{.step = 0.25F}, {.step = 15}, {.step = 0.1F}},
    .shows_grid = true,
    .shows_icons = true,
    .shows_paths = true,
    .steers = true,
};

static const char *const tools[] = {"select", "add_cube", NULL};
static const char *const gizmos[] = {"translate", "rotate", "scale", NULL};
static const char *const view_modes[] = {"shaded", "wireframe", "normals", "uvs",
                                         "depth",  "ids",       "traced",  NULL};

#define AT(member) .offset = offsetof(Settings, member)

/* clang-format off */
static const Field rows[] = {
    {"tool", .type = FIELD_ENUM, AT(tool), .options = tools},
    {"gizmo", .type = FIELD_ENUM, AT(gizmo), .options = gizmos},
    {"local_axes", .type = FIELD_BOOL, AT(has_local_axes)},
    {"pivot", .type = FIELD_ENUM, AT(pivot), .options = pivot_options},
    {"snap_move", .type = FIELD_BOOL, AT(snaps[GIZMO_TRANSLATE].is_on)},
    {"snap_angle", .type = FIELD_BOOL, AT(snaps[GIZMO_ROTATE].is_on)},
    {"snap_scale", .type = FIELD_BOOL, AT(snaps[GIZMO_SCALE].is_on)},
    {"move_step", .type = FIELD_FLOAT, AT(snaps[GIZMO_TRANSLATE].step), .min = 1e-6F, .max = 1e6F},
    {"angle_step", .type = FIELD_FLOAT, AT(snaps[GIZMO_ROTATE].step), .min = 0.01F, .max = 180},
    {"scale_step", .type = FIELD_FLOAT, AT(snaps[GIZMO_SCALE].step), .min = 0.001F, .max = 100},
    {"view_mode", .type = FIELD_ENUM, AT(view_mode), .options = view_modes},
    {"grid", .type = FIELD_BOOL, AT(shows_grid)},
    {"icons", .type = FIELD_BOOL, AT(shows_icons)},
    {"joints", .type = FIELD_BOOL, AT(shows_joints)},
    {"paths", .type = FIELD_BOOL, AT(shows_paths)},
    {"stats", .type = FIELD_BOOL, AT(shows_stats)},
    {"trackpad", .type = FIELD_BOOL, AT(is_trackpad)},
    {"steer", .type = FIELD_BOOL, AT(steers)},
};
/* clang-format on */

const FieldTable settings_fields = {sizeof(Settings), &settings_defaults, rows, COUNT_OF(rows)};
