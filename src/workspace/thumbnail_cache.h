/* thumbnail_cache.h: where the page keeps small pictures of the workspace's files, so that a model
 * need not be loaded to be shown. A picture is named after the version of the file that it shows,
 * so it follows a file that moves, and is never shown for one that has changed. */
#pragma once

#include "io/listing.h"
#include "workspace/workspace.h"

/* The name of the picture of `file`, whether or not there is one yet. */
const char *thumbnail_cache_name(const Listing *listing, const FileEntry *file, Arena *arena);

/* A phase: removes the pictures that no listed file has. */
void thumbnail_cache_prune(Task *task);
