/* Commands that move through the history. */
#include "edit/command/arguments.h"

static bool take_steps(Call *call, bool (*step)(History *))
{
    int32_t wanted = argument_integer(call, "steps", 1);
    int32_t taken = 0;
    while (taken < wanted && step(call->history))
        taken++;
    json_write_integer(call->result, taken);
    return true;
}

/* A preview is the last edit that the user saw, so it counts as a step. */
static bool undo_last_seen(History *history)
{
    bool was_previewing = history->transaction;
    uint64_t state = history_state(history);
    history_settle(history);
    return (was_previewing && history_state(history) == state) || history_undo(history);
}

static bool run_undo(Call *call)
{
    return take_steps(call, undo_last_seen);
}

static bool run_redo(Call *call)
{
    return take_steps(call, history_redo);
}

static bool run_cancel(Call *call)
{
    history_cancel(call->history);
    return true;
}

static bool run_confirm(Call *call)
{
    return !call->history->transaction || history_commit(call->history, call->error);
}

static bool run_history(Call *call)
{
    const History *history = call->history;
    json_begin_object(call->result);
    json_write_integer(json_key(call->result, "applied"), (int64_t)history->applied_count);
    json_begin_array(json_key(call->result, "steps"));
    for (size_t i = 0; i < history->steps.count; i++)
        json_write_string(call->result, history->steps.items[i].label);
    json_end_array(call->result);
    json_end_object(call->result);
    return true;
}

static const Command commands[] = {
    {"undo", COMMAND_ACTION, run_undo, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"steps", ARG_INTEGER, .min = 0, .max = HISTORY_MAX_STEPS}),
     .help = "Takes back the last edit, and gives how many it took back."},
    {"redo", COMMAND_ACTION, run_redo, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"steps", ARG_INTEGER, .min = 0, .max = HISTORY_MAX_STEPS}),
     .help = "Makes an undone edit again, and gives how many it made."},
    {"cancel", COMMAND_ACTION, run_cancel, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Takes back an edit that was run with `preview`."},
    {"confirm", COMMAND_ACTION, run_confirm, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Commits such an edit."},
    {"history", COMMAND_QUERY, run_history, COMMAND_PUBLIC,
     .help = "Gives the names of the `steps`, and how many are `applied`."},
};

const CommandGroup history_commands = COMMAND_GROUP("History", commands);
