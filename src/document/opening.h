/* opening.h: opening a scene: at start-up, from a file, from a draft, or a new one.
 *
 * All of them are one task. It reads and checks everything before it lets go of the open scene, so
 * a refused file changes nothing. Unsaved work that is left behind becomes a draft. */
#pragma once

#include "document/open_scene.h"
#include "workspace/workspace.h"

/* A zeroed one asks for a new scene. */
typedef struct {
    const char *file;       /* in the workspace */
    const char *loose_file; /* or outside it, among the files of `source` */
    uint32_t source;
    const char *title;   /* for a scene with no file */
    const char *journal; /* whose edits are to be restored */
    const Json *start;   /* the arguments of `start`, which decide the above */
    bool may_create;     /* `file` need not exist */
    bool discards;       /* unsaved work, in place of keeping a draft */
} OpeningDesc;

/* Queues the task, with copies of all that `wanted` points to. */
void opening_start(OpenScene *open, OpeningDesc wanted);
