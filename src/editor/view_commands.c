#include "edit/arguments.h"
#include "editor/editor_state.h"
#include "scene/measure.h"
#include "scene/selection.h"

static bool run_frame(Call *call)
{
    Editor *editor = call->context;
    EntityArray targets = {0};
    if (selection_active(call->scene) && !argument_topmost_targets(call, &targets))
        return false;
    Box bounds = targets.count ? BOX_EMPTY
                               : measure_rough_bounds(call->scene, scene_stage_root(call->scene));
    for (size_t i = 0; i < targets.count; i++)
        bounds = box_union(bounds, measure_rough_bounds(call->scene, targets.items[i]));
    view_frame(&editor->view, call->scene, bounds);
    return true;
}

static bool run_orbit(Call *call)
{
    Editor *editor = call->context;
    float yaw = 0;
    float pitch = 0;
    if (!argument_number(call, "yaw", -1e6F, 1e6F, &yaw) ||
        !argument_number(call, "pitch", -1e6F, 1e6F, &pitch))
        return false;
    orbit_turn(&editor->view.orbit, glm_rad(yaw), glm_rad(pitch));
    return true;
}

static const Command commands[] = {
    {"view.frame", COMMAND_ACTION, run_frame, "", NULL, "Shows the selection, or else everything."},
    {"view.orbit", COMMAND_ACTION, run_orbit, "yaw? pitch?", NULL, "Turns the view, in degrees."},
};

const CommandGroup view_commands = COMMAND_GROUP("View", commands);
