/* The Inspector's Size, which is no field: it is measured, and setting it resizes. */
#include "edit/arrange/resize.h"
#include "edit/command/arguments.h"
#include "edit/command/numbers.h"
#include "scene/meshes/wall_plan.h"
#include "scene/selection.h"

static const Field side_field = {.type = FIELD_FLOAT, .unit = "m", .min = 1e-5F, .max = 1e6F};

static void write_row(Call *call, const EntityArray *objects, bool is_inside)
{
    if (call->scene->unfinished_model_count)
        return; /* it would be measured again after each turn of its arrival */
    Vec3 size = box_size(resize_measure(call->scene, objects, is_inside).box);
    if (!(glms_vec3_max(size) > 0 && glms_vec3_max(size) < 1e20F))
        return;
    json_begin_object(call->result);
    json_write_bool(json_key(call->result, "inside"), is_inside);
    json_begin_array(json_key(call->result, "sides"));
    for (int axis = 0; axis < 3; axis++)
        json_write_string(
            call->result,
            number_display_in(&side_field, scene_unit(call->scene),
                              size.raw[axis] < 2e-6F * glms_vec3_max(size) ? 0 : size.raw[axis],
                              call->arena));
    json_end_array(call->result);
    json_end_object(call->result);
}

static bool run_rows(Call *call)
{
    EntityArray selected = {0};
    selection_get(call->scene, &selected);
    keep_topmost(call->scene, &selected);
    json_begin_array(call->result);
    if (selected.count == 1 && is_room(call->scene, selected.items[0]))
        write_row(call, &selected, true);
    if (selected.count)
        write_row(call, &selected, false);
    json_end_array(call->result);
    array_free(&selected);
    return true;
}

/* What stands on a floor goes on standing there. */
static bool run_resize(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    int32_t axis = argument_integer(call, "axis", 0);
    const char *text = argument_text(call, "text", NULL);
    Resizing resizing = {VEC3(NAN, NAN, NAN), argument_bool(call, "proportional", false),
                         argument_bool(call, "inside", false)};
    OrientedBox own = resize_measure(call->scene, &targets, resizing.is_inside);
    double side = box_size(own.box).raw[axis];
    if (text &&
        !number_from_typing(&side_field, scene_unit(call->scene), text, side, &side, call->error))
        return false;
    side += number_drag_distance(&side_field, side, argument_number(call, "steps", 0),
                                 argument_bool(call, "fine", false));
    resizing.size.raw[axis] = (float)number_fit(&side_field, side);
    resizing.has_anchor = !(targets.count == 1 && is_room(call->scene, targets.items[0]));
    for (int i = 0; i < 3; i++) {
        float rise = own.world_from_box.raw[i][1];
        resizing.anchor.raw[i] = rise > 0.9F ? 0 : rise < -0.9F ? 1 : 0.5F;
    }
    return resize_objects(call->history, &targets, &resizing, call->error);
}

static const Command commands[] = {
    {"inspector.size", COMMAND_QUERY, run_rows},
    {"inspector.resize", COMMAND_EDIT, run_resize, .label = "Resize",
     .arguments =
         ARGUMENTS({"axis", ARG_INTEGER, REQUIRED, .max = 2}, {"text", ARG_TEXT},
                   {"steps", ARG_NUMBER, .min = -1e6F, .max = 1e6F}, {"fine", ARG_BOOL},
                   {"proportional", ARG_BOOL}, {"inside", ARG_BOOL}, {"target", ARG_OBJECTS})},
};

const CommandGroup size_commands = COMMAND_GROUP("Inspector", commands);
