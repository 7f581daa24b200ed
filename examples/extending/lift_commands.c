#include "edit/command/arguments.h"
#include "edit/objects.h"

static bool run_lift(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        Pose pose = transform_get(&call->scene->world, targets.items[i])->pose;
        pose.position.y += argument_number(call, "height", 1);
        objects_set_pose(call->history, targets.items[i], pose);
    }
    return true;
}

static const Command commands[] = {
    {"lift", COMMAND_EDIT, run_lift, COMMAND_PUBLIC, .label = "Lift",
     .arguments = ARGUMENTS({"height", ARG_NUMBER, .min = 0, .max = 100}, {"target", ARG_OBJECTS}),
     .help = "Raises objects by `height`."},
};

const CommandGroup lift_commands = COMMAND_GROUP("Arranging", commands);
