/* Settling conflicts between the user's changes and another writer's. */
#include "app/commands/conflict_list.h"
#include "document/open_scene.h"
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "edit/rebase.h"

static bool is_named(const Call *call, size_t index, const char *target)
{
    const Conflicts *conflicts = &call->history->conflicts;
    return !target || conflicts->list.items[index].id == argument_as_id(call, "target") ||
           strcmp(conflict_name(call->scene, conflicts, index), target) == 0;
}

/* The change from the world as it is to the other writer's version of the chosen conflicts. Returns
 * whether any of those is open. `settled` gets all that must not be open afterwards. */
static bool plan_change(Call *call, const char *target, IdArray *settled, RecordList *mine,
                        RecordList *theirs)
{
    const Conflicts *conflicts = &call->history->conflicts;
    U32Array leaders = conflicts_group(conflicts);
    bool *is_chosen = ARENA_NEW(call->arena, bool, leaders.count);
    for (size_t i = 0; i < leaders.count; i++)
        is_chosen[leaders.items[i]] |= is_named(call, i, target);
    for (size_t i = 0; i < leaders.count; i++) {
        Record current, taken;
        record_read(&call->scene->world, conflicts->list.items[i].id, &current);
        bool is_open = conflicts_take_theirs(conflicts, &current, &taken);
        if (is_chosen[leaders.items[i]] || !is_open)
            array_push(settled, current.id);
        if (is_chosen[leaders.items[i]] && is_open) {
            record_list_push(mine, &current);
            record_list_push(theirs, &taken);
        }
    }
    array_free(&leaders);
    bool is_any_open = mine->size > 0;

    /* What has since been put into an object that they deleted goes with it. */
    Conflicts ignored = {0};
    rebase_change(call->scene, mine, theirs, &ignored);
    conflicts_free(&ignored);
    return is_any_open;
}

static bool write_step(History *history, const char *label, const RecordList *records, Error *error)
{
    Record record;
    history_begin(history, label);
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        edit_write(history, &record);
    return history_commit(history, error);
}

/* Their version arrives, and mine replaces it as an ordinary edit. So Undo gives theirs. */
static bool keep_mine(History *history, const RecordList *mine, const RecordList *theirs,
                      Error *error)
{
    history_write_outside(history, theirs);
    if (write_step(history, "Keep My Version", mine, error))
        return true;
    history_write_outside(history, mine);
    return false;
}

/* Some of their values can have no place, as in an instance that has since been deleted. */
static void drop_unsettled(OpenScene *open, const IdArray *settled)
{
    Conflicts *conflicts = &open->history->conflicts;
    uint32_t revision = conflicts->revision;
    for (size_t i = 0; i < settled->count; i++)
        if (conflicts_is_open(conflicts, &open->scene->world, settled->items[i]))
            conflicts_remove(conflicts, settled->items[i]);
    if (conflicts->revision == revision)
        return;
    history_count_conflicts(open->history);
    journal_record_state(open);
}

static const char *const sides[] = {"mine", "theirs", NULL};

static bool run_resolve(Call *call)
{
    int32_t side = argument_option(call, "keep", 0);
    const char *target = argument_text(call, "target", NULL);
    history_settle(call->history);

    RecordList mine = {0}, theirs = {0};
    IdArray settled = {0};
    bool ok = true;
    if (!plan_change(call, target, &settled, &mine, &theirs) && target)
        ok = error_set(call->error, "there is no open conflict about \"%s\"", target);
    else if (mine.size && side == 0)
        ok = keep_mine(call->history, &mine, &theirs, call->error);
    else if (mine.size)
        ok = write_step(call->history, "Take Their Version", &theirs, call->error);
    if (ok)
        drop_unsettled(call->context, &settled);
    array_free(&settled);
    buffer_free(&mine);
    buffer_free(&theirs);
    return ok;
}

static const Command commands[] = {
    {"conflict.resolve", COMMAND_ACTION, run_resolve, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"keep", ARG_OPTION, REQUIRED, .options = sides}, {"target", ARG_TEXT}),
     .help = "Settles the conflict about `target`, or every conflict, as one undo step. `keep` is "
             "\"mine\" or \"theirs\"."},
};

const CommandGroup conflict_commands = COMMAND_GROUP("Conflicts", commands);
