/* The first phase of a scan: which files the workspace has, once dead commits are settled. */
#include "workspace/scan.h"

#include "base/text/path.h"
#include "io/commit/commit.h"
#include "io/commit/commit_protocol.h"
#include "io/notice.h"
#include "workspace/workspace.h"

typedef struct {
    const Id *commits; /* those left to try */
    size_t count;
    bool has_changed_files;
} Recovery;

static void take_listing(Asker asker, Answer *answer)
{
    Catalog *catalog = task_catalog(asker.task);
    catalog->revision++;
    if (!task_expect_ok(asker.task, answer))
        return;
    (answer->is_addition ? listing_add : listing_replace)(&catalog->listing, answer->entries,
                                                          answer->entry_count);
    catalog->listing_number = answer->listing_number;

    /* A prefab or a material may be the file of an asset that is already known. */
    bool has_documents = false;
    for (size_t i = 0; i < answer->entry_count; i++)
        has_documents |= name_holds_asset_id(answer->entries[i].name) &&
                         !path_has_extension(answer->entries[i].name, "ffasset");
    if (!answer->is_addition || has_documents) {
        catalog->scanned_count = 0;
        catalog->relist_count++;
    }
}

static void recover_next(Task *task, Recovery *recovery);

static void note_recovered(Task *task, const CommitRun *run, void *subject)
{
    Recovery *recovery = subject;
    recovery->has_changed_files |= run->outcome != COMMIT_ALIVE;

    /* Once, though every scan meets a commit that cannot be settled. */
    const char *warning = commit_run_warning(run);
    Id key = warning ? id_derive(run->id, bytes_hash(bytes_of(warning))) : 0;
    if (warning && !id_map_get(&task_catalog(task)->reported, key)) {
        notice_send(task->tasks, NOTICE_WARNING, "%s", warning);
        id_map_put(&task_catalog(task)->reported, key, 1);
    }
    recover_next(task, recovery);
}

static void recover_next(Task *task, Recovery *recovery)
{
    if (recovery->count)
        commit_recover(task, recovery->commits[--recovery->count], note_recovered, recovery);
    else if (recovery->has_changed_files)
        task_ask(task, (Request){REQUEST_LIST}, take_listing, NULL);
}

static void take_first_listing(Asker asker, Answer *answer)
{
    take_listing(asker, answer);
    IdArray commits = {0};
    commits_find(answer->entries, answer->entry_count, &commits);
    if (commits.count) {
        Arena *arena = &asker.task->arena;
        Recovery *recovery = ARENA_NEW(arena, Recovery, 1);
        *recovery =
            (Recovery){arena_copy(arena, commits.items, commits.count * sizeof(Id)), commits.count};
        recover_next(asker.task, recovery);
    }
    array_free(&commits);
}

void scan_list(Task *task)
{
    task_ask(task, (Request){REQUEST_LIST}, take_first_listing, NULL);
}

void scan_list_additions(Task *task)
{
    workspace_of(task->tasks)->scan.is_partial = true;
    task_ask(task, (Request){REQUEST_LIST, .offset = task_catalog(task)->listing_number},
             take_first_listing, NULL);
}
