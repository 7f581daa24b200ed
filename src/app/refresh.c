#include "app/refresh.h"

#include "app/app.h"
#include "app/loading.h"
#include "app/missing_assets.h"
#include "app/thumbnail_cache.h"

/* clang-format off */
static TaskStage *const stages[] = {
    /* The first try may only learn that the journal must be written afresh. */
    journal_retry, journal_retry,
    scan_list, scan_read, scan_reconcile, scene_file_look, scene_file_merge,
    loading_load, missing_assets_learn, missing_assets_report, thumbnail_cache_prune, NULL};
/* clang-format on */

bool run_refresh(Call *call)
{
    static const TaskType type = {NULL, stages, .kind = TASK_QUICK};
    task_start(call->context, &type, 0);
    return true;
}
