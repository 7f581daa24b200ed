/* workspace_path.h: which workspace a scene file belongs to. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    const char *root; /* absolute, with links resolved */
    const char *name; /* of the scene within it */
} WorkspacePath;

/* The nearest workspace above `scene`, or else the scene's own folder. Neither the scene nor its
 * folder need exist. The strings live in `arena`. */
bool workspace_path_find(const char *scene, Arena *arena, WorkspacePath *found, Error *error);
