/* import.h: bringing models and pictures into the workspace, and placing the models. */
#pragma once

#include "workspace/import/drop.h"

typedef struct {
    Drop drop;
    const char *name; /* for the instance; NULL for the model's own */
    Vec3 position;
    Vec3 normal; /* of a surface at `position` to rest on; zero puts the model's origin there */
    bool places; /* false only adds the files to the workspace */
    bool is_pictures_only;
    Id replaced; /* the asset that the one file is a new version of, or 0 */
} ImportDesc;

/* Queues the task, with copies of all that `wanted` points to. */
void import_start(Workspace *workspace, ImportDesc wanted);
