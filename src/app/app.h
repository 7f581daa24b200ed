/* app.h: the whole engine: one workspace with one open scene, an editor, and their commands.
 *
 * The App only wires those together. It owns no canvas and does no I/O. A host creates one, runs
 * commands, answers its requests (see io/host.h), and hands `scene.frame` to a renderer. */
#pragma once

#include "document/open_scene.h"
#include "panels/panels.h"

typedef enum {
    APP_EDITOR, /* edits are journalled, and `new` starts another file */
    APP_SCRIPT, /* one file from start to end, and `import` may read the disk */
} AppMode;

typedef struct {
    AppMode mode;
    uint64_t seed; /* real entropy: new ids come from it */
    bool decodes_images;
} AppDesc;

typedef struct {
    Scene scene;
    History history;
    Commands commands;
    Editor *editor;
    Panels *panels;
    Tasks tasks;
    Workspace workspace;
    OpenScene open;
} App;

/* It starts with an empty scene; the command `start` or `open` reads the workspace. */
App *app_create(const AppDesc *desc);

/* Every request must have been answered. */
void app_destroy(App *app);

typedef enum { RUN_DONE, RUN_FAILED, RUN_WAITING } RunOutcome;

/* Runs a command, given as JSON. When it is done, its value is appended to `result`. If it has to
 * wait for the host, a REQUEST_REPLY brings its outcome later under `ticket`, which is not 0. */
RunOutcome app_run(App *app, Bytes command, uint32_t ticket, Buffer *result, Error *error);

/* The next thing for the host to do, or NULL. It answers each exactly once, with tasks_answer. */
Request *app_next_request(App *app);

/* Brings `scene.frame` up to date for a picture at `seconds`. */
void app_update(App *app, double seconds);
