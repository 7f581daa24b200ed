#include "editor/tools/settings.h"

const Settings settings_defaults = {
    .snaps = {{.step = 0.25F}, {.step = 15}, {.step = 0.1F}},
    .shows_gaps = true,
    .fades_walls = true,
    .wall_height = 2.5F,
    .wall_thickness = 0.1F,
    .brush_radius = 1,
    .brush_count = 3,
    .brush = {1, 180, 0.2F},
    .shows_grid = true,
    .shows_icons = true,
    .shows_paths = true,
    .steers = true,
};

static const char *const tools[] = {"select",  "add_cube", "size",  "tape", "angle", "walls",
                                    "outline", "place",    "brush", "walk", "note",  NULL};
static const char *const snap_targets[] = {"steps", "grid", "points", NULL};
static const char *const drag_manners[] = {"walls", "solid", "free", "stick", NULL};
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
    {"snap_to", .type = FIELD_ENUM, AT(snap_to), .options = snap_targets},
    {"drag", .type = FIELD_ENUM, AT(drag), .options = drag_manners},
    {"gaps", .type = FIELD_BOOL, AT(shows_gaps)},
    {"fade_walls", .type = FIELD_BOOL, AT(fades_walls)},
    {"wall_height", .type = FIELD_FLOAT, AT(wall_height), .min = 0.01F, .max = 1000},
    {"wall_thickness", .type = FIELD_FLOAT, AT(wall_thickness), .min = 1e-3F, .max = 10},
    {"brush_radius", .type = FIELD_FLOAT, AT(brush_radius), .min = 1e-3F, .max = 1e4F},
    {"brush_count", .type = FIELD_INT, AT(brush_count), .min = 1, .max = 100},
    {"brush_turn", .type = FIELD_FLOAT, AT(brush.turn_degrees), .max = 180},
    {"brush_scale", .type = FIELD_FLOAT, AT(brush.scale_spread), .max = 0.95F},
    {"brush_spacing", .type = FIELD_FLOAT, AT(brush.spacing), .max = 1e6F},
    {"brush_lean", .type = FIELD_BOOL, AT(brush.leans)},
};
/* clang-format on */

const FieldTable settings_fields = {sizeof(Settings), &settings_defaults, rows, COUNT_OF(rows)};
