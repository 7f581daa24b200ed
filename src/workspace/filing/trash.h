/* trash.h: deleted files wait in the workspace, under their own names, in a folder for each
 * deletion. */
#pragma once

#include "edit/command/command.h"
#include "workspace/dependencies.h"

/* A folder name for one deletion, ending in '/'. */
const char *trash_new_folder(Task *task);

/* The files that go with a model or image, as item_list_files says. The caller frees the array. */
FileNames trash_list_asset(const Catalog *catalog, const Asset *asset);

/* Notes a move for commit_apply. */
void trash_file(Task *task, const char *name, const char *folder);

/* The outer object of a file for which name_holds_asset_id, or NULL if it is damaged. */
const Json *trash_read_header(const char *name, Bytes text, Arena *arena);

/* Asks for such a file. By the task's next phase `*id` is its asset's, unless it is unreadable. */
void trash_read_id(Task *task, const char *name, Id *id);
