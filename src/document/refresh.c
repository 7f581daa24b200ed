/* Catching up with what other programs have done to the workspace. */
#include "document/open_scene.h"
#include "workspace/loading.h"
#include "workspace/missing_assets.h"
#include "workspace/scan.h"
#include "workspace/thumbnail_cache.h"

/* clang-format off */
static TaskPhase *const phases[] = {
    /* The first try may only learn that the journal must be written afresh. */
    journal_retry, journal_retry,
    scan_list, journal_replace_if_gone, scan_read, scan_reconcile,
    scene_file_look, scene_file_merge,
    loading_load, missing_assets_learn, missing_assets_report, thumbnail_cache_prune, NULL};
/* clang-format on */

static bool run_refresh(Call *call)
{
    static const TaskType type = {NULL, phases, .kind = TASK_QUICK};
    task_start(((OpenScene *)call->context)->tasks, &type, 0);
    return true;
}

static const Command commands[] = {
    {"refresh", COMMAND_ACTION, run_refresh, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .help =
         "Looks for files that were added, moved or changed outside, and reloads those in use."},
};

const CommandGroup refresh_commands = COMMAND_GROUP("The workspace", commands);
