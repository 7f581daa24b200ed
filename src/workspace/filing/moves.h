/* moves.h: a plan for moving files about in the workspace, made as one commit, after which
 * all that referred to them still does. A zeroed plan is empty. */
#pragma once

#include "base/id_map.h"
#include "workspace/workspace.h"

typedef struct {
    const char *from; /* NULL for a marker that is to be made; see folders.h */
    const char *to;
} Move;

typedef struct {
    ARRAY(Move) all;
    IdMap number_by_source, number_by_destination; /* by a hash of the name: 1 + an index */
} Moves;

/* Names are copied into the task's arena. Only the first move of a file counts. */
void moves_add(Task *task, Moves *moves, const char *from, const char *to);

/* Moves every listed file of the folder `from`. */
void moves_add_folder(Task *task, Moves *moves, const char *from, const char *to);

/* Sees that `folder`, unless it is "", has this marker afterwards. Call it after the moves that
 * could bring one there. */
void moves_add_marker(Task *task, Moves *moves, const char *folder, const char *marker);

/* Where a file is going: its own name if it stays. */
const char *moves_destination(const Moves *moves, const char *name);

/* Notes the plan for commit_apply, with new sidecars for the models whose links it would break. A
 * link to a file that goes to the trash stays as it is, ready for the file's return. */
void moves_commit(Task *task, Moves *moves);

/* Only those sidecars, for files that get to their new names by other means. */
void moves_relink(Task *task, Moves *moves);

/* After the commit: tells the catalog, and those who keep scenes' names. */
void moves_follow(Task *task, const Moves *moves);

void moves_free(Moves *moves);
