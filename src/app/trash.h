/* trash.h: deleted files wait in the workspace, under their own names, in a folder for each
 * deletion. */
#pragma once

#include "app/catalog.h"
#include "app/task.h"

/* A folder name for one deletion, ending in '/'. */
const char *trash_new_folder(Task *task);

/* These note moves for commit_apply. A model or image goes with its sidecar, and with those side
 * files that no other model lies beside. */
void trash_asset(Task *task, const Asset *asset, const char *folder);
void trash_file(Task *task, const char *name, const char *folder);

/* Moves back all that was deleted along with `name`, or nothing if any of it exists again. */
void trash_restore(Task *task, const char *name);

/* A stage: removes all that the listing has in the trash. */
void trash_empty(Task *task);

/* The name that a file in the trash had, or NULL if `name` is not in the trash. */
const char *trash_original_name(const char *name);
