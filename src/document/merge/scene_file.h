/* scene_file.h: following the open scene's file when it is changed, renamed or deleted.
 *
 * A scene's file has no id, but its objects' ids are random. So a file that has gone is found again
 * as the new file that has most of them. */
#pragma once

#include "base/id_map.h"
#include "workspace/workspace.h"

typedef struct OpenScene OpenScene;

/* A zeroed one is ready to use. */
typedef struct {
    /* Hashes of the names of the scenes that were there beside it, and so are not its new name. */
    IdArray others;

    /* What the last look or search found, in its task's arena. `name` is NULL if nothing. */
    const char *name, *stamp;
    Bytes text;
    bool is_gone;
} SceneFileWatch;

void scene_file_watch_free(SceneFileWatch *watch);

/* Notes the listing's other scenes. Call it when the open scene's file is known to be there. */
void scene_file_note_others(OpenScene *open);

/* Two phases, after a scan: they find the file, and merge what has changed in it. */
void scene_file_look(Task *task);
void scene_file_merge(Task *task);

/* Has the open scene's watch find the scene that was called `name`. It is known by `evidence`, text
 * that has its objects' ids, or by the `hash` of its content, and is none of `others`. The next
 * phase has the result. */
void scene_file_search(Task *task, const char *name, Bytes evidence, Id hash,
                       const IdArray *others);

/* Call it once any scene's file has moved, or with a NULL `to`, has gone to the trash. */
void scene_file_note_move(OpenScene *open, const char *from, const char *to);
