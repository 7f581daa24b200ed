/* open_scene.h: the scene that is being edited: its file, and what of it and its assets is unsaved.
 *
 * It is the workspace's client, and listens to the history. The other files of this folder open,
 * save, journal and merge it. */
#pragma once

#include "document/journal/journal.h"
#include "document/merge/scene_file.h"
#include "document/view_state.h"

/* A `saved_state` that no undo or redo leads to. */
#define NEVER_SAVED UINT64_MAX

struct OpenScene {
    Workspace *workspace;
    Tasks *tasks;
    Scene *scene;
    History *history;
    Editor *editor;
    Commands *commands; /* the example is a script */

    KnownFile file; /* it has no name until the first save, and no stamp until the file exists */
    char *title;
    bool is_example;
    uint32_t opening_count; /* tasks that will replace the scene */

    uint64_t saved_state;   /* the history's, at the last save */
    bool may_be_saved;      /* after all: a merge may have brought the files level with the world */
    IdArray unsaved;        /* the documents edited since then */
    IdMap is_unsaved;       /* the same, as a set */
    Warnings refused_files; /* that the last save would not overwrite */

    Journal journal;
    SceneFileWatch watch;
    ViewState view_state;
};

/* It starts as an empty scene with no file. Those that it is given must outlive it. */
void open_scene_init(OpenScene *open, Workspace *workspace, Commands *commands, Editor *editor);
void open_scene_free(OpenScene *open);

static inline OpenScene *open_scene_of(const Tasks *tasks)
{
    return workspace_of(tasks)->client.context;
}

/* Whether it, or a large model, is still on its way in. */
static inline bool open_scene_is_loading(const OpenScene *open)
{
    return open->opening_count || open->scene->unfinished_model_count;
}

bool open_scene_is_unsaved(const OpenScene *open);
bool open_scene_has_unsaved(const OpenScene *open, Id document);
void open_scene_mark_unsaved(OpenScene *open, Id document);

/* NULL for a prefab or material that has no file. */
KnownFile *open_scene_file_of(OpenScene *open, Id document);

/* For messages: a document's file, or else its name. */
const char *open_scene_name_of(OpenScene *open, Id document);

void open_scene_set_title(OpenScene *open, Bytes title);
