/* The command that cancels long work. */
#include "edit/command/command.h"
#include "io/task.h"

static bool run_cancel(Call *call)
{
    json_write_bool(call->result, tasks_cancel(call->context));
    return true;
}

static const Command commands[] = {
    {"work.cancel", COMMAND_ACTION, run_cancel, COMMAND_PUBLIC,
     .help = "Cancels the imports, loads, exports and openings that are under way, or if there are "
             "none, stops a render. Gives whether there was anything to cancel. A save is never "
             "cancelled."},
};

const CommandGroup task_commands = COMMAND_GROUP("Long work", commands);
