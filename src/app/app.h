/* app.h: one open workspace with one open scene, and the commands that work on them.
 *
 * The App owns no canvas and does no I/O. A host creates one, runs commands, answers its requests
 * (see host.h), and hands `scene.frame` to a renderer. */
#pragma once

#include "document/journal/journal.h"
#include "document/merge/scene_file.h"
#include "document/view_state.h"
#include "editor/editor.h"
#include "panels/panels.h"
#include "workspace/scan.h"

typedef enum {
    APP_EDITOR, /* edits are journalled, and `new` starts another file */
    APP_SCRIPT, /* one file from start to end, and `import` may read the disk */
} AppMode;

typedef struct {
    AppMode mode;
    uint64_t seed; /* real entropy: new ids come from it */
    bool decodes_images;
} AppDesc;

/* A `saved_state` that no undo or redo leads to. */
#define NEVER_SAVED UINT64_MAX

struct App {
    AppMode mode;
    bool decodes_images;
    Scene scene;
    History history;
    Commands commands;
    Editor *editor;
    Panels *panels;

    Tasks tasks;
    Catalog catalog;
    Scan scan;
    Journal journal;
    ViewState view_state;
    bool is_load_queued;
    uint32_t opening_count; /* tasks that will replace the scene; commands wait for them */

    /* The open scene. */
    KnownFile file; /* it has no name until the first save, and no stamp until the file exists */
    char *title;
    bool is_example;
    SceneFileWatch watch;
    uint64_t saved_state; /* the history's, at the last save */
    bool may_be_saved;    /* after all: a merge may have brought the files level with the world */
    IdArray unsaved;      /* the documents edited since then */
    IdMap is_unsaved;     /* the same, as a set */

    Warnings warnings;
    Warnings refused_files; /* that the last save would not overwrite */
};

/* It starts with an empty scene; the command `start` or `open` reads the workspace. */
App *app_create(const AppDesc *desc);

/* Every request must have been answered. */
void app_destroy(App *app);

typedef enum { RUN_DONE, RUN_FAILED, RUN_WAITING } RunOutcome;

/* Runs a command, given as JSON. When it is done, its value is appended to `result`. If it has to
 * wait for the host, a REQUEST_REPLY brings its outcome later under `ticket`, which is not 0. */
RunOutcome app_run(App *app, Bytes command, uint32_t ticket, Buffer *result, Error *error);

/* Appends {"ok":true,"value":...}, or with an `error`, {"ok":false,"error":"..."}. */
void app_write_reply(Buffer *out, const Error *error, Bytes value);

/* Brings `scene.frame` up to date for a picture at `seconds`. */
void app_update(App *app, double seconds);

/* Whether a scene or a large model is on its way in. Commands wait until it is whole. */
static inline bool app_is_opening(const App *app)
{
    return app->opening_count || app->scene.unfinished_model_count;
}

bool app_is_unsaved(const App *app);
bool app_has_unsaved(const App *app, Id document);
void app_mark_unsaved(App *app, Id document);

/* The files say all that the world does. Empties the journal too. */
void app_forget_unsaved(App *app);

/* NULL for a prefab or material that has no file. */
KnownFile *app_file_of(App *app, Id document);

/* For messages: a document's file, or else its name. */
const char *app_name_of(App *app, Id document);

void app_set_title(App *app, Bytes title);

extern const CommandGroup open_commands, save_commands, import_commands, report_commands,
    asset_commands, conflict_commands;
