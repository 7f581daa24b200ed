/* drop.h: files from outside the workspace, which the host holds while the engine looks at them. */
#pragma once

#include "workspace/workspace.h"

typedef struct {
    const char *name; /* with any folders that it came in */
    double size;      /* 0 where unknown */
} DroppedFile;

typedef struct {
    uint32_t source; /* what requests call this set of files */
    const DroppedFile *files;
    size_t count;
} Drop;
