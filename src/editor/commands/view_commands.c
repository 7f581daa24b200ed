/* Commands that move the view, and that ask about it. They need no picture. */
#include "base/json/field_json.h"
#include "edit/command/arguments.h"
#include "editor/editor_state.h"
#include "editor/tools/surface_point.h"
#include "scene/measure.h"
#include "scene/selection.h"

static bool run_frame(Call *call)
{
    EntityArray targets = {0};
    if ((json_get(call->arguments, "target") || selection_active(call->scene)) &&
        !argument_topmost_targets(call, &targets))
        return false;
    editor_frame(call->context, &targets);
    return true;
}

static bool run_orbit(Call *call)
{
    float yaw = argument_number(call, "yaw", 0);
    float pitch = argument_number(call, "pitch", 0);
    Orbit orbit = navigation_current(call->context);
    orbit_turn(&orbit, glm_rad(yaw), glm_rad(pitch));
    navigation_apply(call->context, &orbit);
    return true;
}

static bool run_pan(Call *call)
{
    Vec2 fraction = {0};
    fraction.x = argument_number(call, "right", fraction.x);
    fraction.y = argument_number(call, "up", fraction.y);
    Orbit orbit = navigation_current(call->context);
    orbit_pan(&orbit, fraction);
    navigation_apply(call->context, &orbit);
    return true;
}

static bool run_zoom(Call *call)
{
    float factor = argument_number(call, "factor", 1);
    Orbit orbit = navigation_current(call->context);
    orbit_zoom(&orbit, orbit.focus, factor);
    navigation_apply(call->context, &orbit);
    return true;
}

static bool run_look(Call *call)
{
    int32_t side = argument_option(call, "from", 0);
    bool is_smooth = argument_bool(call, "smooth", false);
    view_look_from(&editor_follow(call->context)->view, side, is_smooth);
    return true;
}

static bool run_projection(Call *call)
{
    View *view = &editor_follow(call->context)->view;
    int32_t projection = argument_option(call, "projection",
                                         view->orbit.lens.projection == PROJECTION_PERSPECTIVE
                                             ? PROJECTION_ORTHOGRAPHIC
                                             : PROJECTION_PERSPECTIVE);
    view->camera = 0;
    view->is_axis_view = false;
    orbit_set_projection(&view->orbit, (Projection)projection);
    return true;
}

static bool run_get(Call *call)
{
    const View *view = &editor_follow(call->context)->view;
    Orbit orbit = view_orbit(view, call->scene);
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_floats(json_key(writer, "position"), camera_position(&view->shown).raw, 3);
    json_write_floats(json_key(writer, "focus"), orbit.focus.raw, 3);
    json_write_float(json_key(writer, "yaw"), glm_deg(orbit.eye.yaw_radians));
    json_write_float(json_key(writer, "pitch"), glm_deg(orbit.eye.pitch_radians));
    fields_write(&lens_fields, fields_all(&lens_fields), &view->shown.lens, NULL, NULL,
                 json_key(writer, "lens"));
    json_write_floats(json_key(writer, "size"), view->size.raw, 2);
    json_write_id(json_key(writer, "camera"), view->camera);
    json_end_object(writer);
    return true;
}

static bool run_point(Call *call)
{
    Vec2 pixel = argument_pixel(call, "x", "y");
    SurfacePoint surface = surface_under(editor_follow(call->context), pixel);
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_floats(json_key(writer, "position"), surface.position.raw, 3);
    json_write_floats(json_key(writer, "normal"), surface.normal.raw, 3);
    json_write_id(json_key(writer, "object"), world_id(&call->scene->world, surface.object));
    json_write_integer(json_key(writer, "part"), surface.part);
    json_end_object(writer);
    return true;
}

static bool run_project(Call *call)
{
    Vec2 pixel;
    Vec3 position = argument_vec3(call, "position", VEC3(0, 0, 0));
    if (view_project(&editor_follow(call->context)->view, position, &pixel))
        json_write_floats(call->result, pixel.raw, 2);
    return true;
}

static const Command commands[] = {
    {"view.frame", COMMAND_ACTION, run_frame, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Shows the targets or the selection, or else everything, at once."},
    {"view.orbit", COMMAND_ACTION, run_orbit, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"yaw", ARG_NUMBER, .min = -1e6F, .max = 1e6F},
                            {"pitch", ARG_NUMBER, .min = -1e6F, .max = 1e6F}),
     .help = "Takes the eye round its focus, by degrees: to the right, and up."},
    {"view.pan", COMMAND_ACTION, run_pan, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"right", ARG_NUMBER, .min = -1e3F, .max = 1e3F},
                            {"up", ARG_NUMBER, .min = -1e3F, .max = 1e3F}),
     .help = "Slides the view, by fractions of its height."},
    {"view.zoom", COMMAND_ACTION, run_zoom, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"factor", ARG_NUMBER, REQUIRED, .min = 1e-6F, .max = 1e6F}),
     .help = "Makes things at the focus look `factor` times as large."},
    {"view.look", COMMAND_ACTION, run_look, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"from", ARG_OPTION, REQUIRED, .options = view_side_names},
                            {"smooth", ARG_BOOL}),
     .help = "Looks `from` the front, back, left, right, top or bottom, without perspective until "
             "the next orbit."},
    {"view.projection", COMMAND_ACTION, run_projection, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"projection", ARG_OPTION, .options = projection_options}),
     .help = "Sets perspective or orthographic, or switches between them."},
    {"view.get", COMMAND_QUERY, run_get, COMMAND_PUBLIC,
     .help = "Gives the view's `position`, `focus`, `yaw`, `pitch`, `lens`, `size` and `camera`."},
    {"view.point", COMMAND_QUERY, run_point, COMMAND_PUBLIC,
     .arguments = ARGUMENTS(PIXEL_ARGUMENTS("x", "y", REQUIRED)),
     .help = "Gives the `position`, `normal`, `object` and mesh `part` of the surface or ground at "
             "a point of the viewport, in CSS pixels."},
    {"view.project", COMMAND_QUERY, run_project, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"position", ARG_VEC3, REQUIRED}),
     .help = "Gives `[x, y]` in the viewport of a point in the world, or null if it is behind the "
             "eye."},
};

const CommandGroup view_commands = COMMAND_GROUP("The view", commands);
