/* import_copies.h: the part of importing that brings files into the workspace, byte for byte. */
#pragma once

#include "app/import.h"

/* One model or picture that is being imported. */
typedef struct {
    const char *name; /* as its source has it */
    ImportedModel parsed;
    Id instance; /* that was placed, if any */
    Id asset;    /* set early if the workspace has this very content already */
    Id namesake; /* an asset with the same file name and other content */

    /* For a large model: its folder, and the copy that was begun while it was parsed. */
    const char *folder, *early_copy;
} Arrival;

/* The state of an import's task. */
typedef struct {
    ImportDesc wanted;
    Arrival *arrivals;
    size_t arrival_count;
    uint64_t node_count; /* of all that are parsed */
    Box bounds;          /* around them, if they are to rest on a surface */
    bool stage_was_empty;
    ARRAY(const char *) copies;
    bool is_kept; /* all copies arrived, so a later failure leaves them */
} Importing;

/* Files that a loaded model lacks go beside it, with whatever came along, such as the textures of
 * a material library. The next scan has that model loaded again. Returns whether there were any. */
bool import_supply_missing_files(Task *task);

/* A large file takes as long to copy as to parse, so the two go side by side. */
void import_copy_early(Task *task, Arrival *arrival, double size);

/* Stages. Content that the workspace has already, under the same name, is not copied again. */
void import_want_namesakes(Task *task);
void import_copy_arrivals(Task *task);
