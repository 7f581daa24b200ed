/* archive.h: a whole workspace on its way to or from someone else, as a zip or a folder. */
#pragma once

#include "workspace/import/drop.h"

/* Whether a file travels. Unsaved work, the trash and thumbnails stay behind, and so do other
 * programs' own files. */
bool archive_takes(const char *name);

/* Whether the files have a workspace's marker among them. */
bool archive_is_workspace(const Drop *drop);

/* Queues a task that adds that workspace's files to this one: all of them, or none if one would
 * replace a different file. If the open scene is blank, one of theirs is opened. */
bool archive_start_import(Workspace *workspace, const Drop *drop, Error *error);
