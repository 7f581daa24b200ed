/* The first stage of a scan: which files the workspace has. */
#include "app/app.h"

static void take_listing(Asker asker, Answer *answer)
{
    if (task_expect_ok(asker.task, answer))
        listing_replace(&asker.app->catalog.listing, answer->entries, answer->entry_count);
    asker.app->catalog.revision++;
}

void scan_list(Task *task)
{
    task_ask(task->app, task, (Request){REQUEST_LIST}, take_listing, NULL);
}
