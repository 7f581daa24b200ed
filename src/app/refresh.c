#include "app/refresh.h"

#include "app/app.h"
#include "app/loading.h"
#include "app/missing_assets.h"
#include "app/notice.h"
#include "app/opening.h"
#include "app/thumbnail_cache.h"

/* A file may have been touched, or checked out again, and still be the one we know. */
static void compare_open_scene(Asker asker, Answer *answer)
{
    App *app = asker.app;
    Arena *arena = &asker.task->arena;
    if (answer->outcome != OUTCOME_OK)
        return;
    if (bytes_equal(answer->bytes, buffer_bytes(&app->file.text)))
        known_file_set(&app->file, app->file.name, answer->stamp, buffer_bytes(&app->file.text));
    else
        notice_offer(app,
                     arena_format(arena, "%s has changed outside this editor.", app->file.name),
                     &(Offer){"Open that version", open_command_for(app->file.name, arena)}, 1);
}

static void check_open_scene(Task *task)
{
    App *app = task->app;
    const FileEntry *entry =
        app->file.name ? listing_find(&app->catalog.listing, app->file.name) : NULL;
    if (!entry || (app->file.stamp && strcmp(entry->stamp, app->file.stamp) == 0) ||
        id_map_get(&app->catalog.reported, bytes_hash(bytes_of(entry->stamp))))
        return;
    id_map_put(&app->catalog.reported, bytes_hash(bytes_of(entry->stamp)), 1);
    task_ask(app, task, (Request){REQUEST_READ, entry->name}, compare_open_scene, NULL);
}

bool run_refresh(Call *call)
{
    static TaskStage *const stages[] = {scan_list,
                                        journal_retry,
                                        scan_read,
                                        scan_reconcile,
                                        check_open_scene,
                                        loading_load,
                                        missing_assets_learn,
                                        missing_assets_report,
                                        thumbnail_cache_prune,
                                        NULL};
    static const TaskType type = {NULL, stages};
    task_start(call->context, &type, 0);
    return true;
}
