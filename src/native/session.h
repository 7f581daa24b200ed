/* session.h: an App with the native host, which answers each request at once. The workspace on
 * disk does not change until session_commit. */
#pragma once

#include "app/app.h"
#include "formats/export.h"
#include "native/fs/staging.h"

typedef struct {
    bool decodes_images; /* needed for pictures, and not for totals or export */
    bool may_create;     /* the scene need not exist */
    bool is_quiet;       /* warnings are not printed on standard error */
    bool repeats_ids;    /* new ids are the same on every run: only where nothing is saved */
    const char *script;  /* a file that `import` cannot find is also looked for beside this one */
    void (*on_warning)(void *context, const char *text); /* may be NULL */
    void *context;
} SessionDesc;

typedef struct {
    char *path;
    ExportedFiles exported;
    bool makes_folder;
} HeldExport;

typedef struct {
    App *app; /* for a picture, use scene_describe on app->scene */
    SessionDesc desc;
    Staging staging;
    size_t told_count; /* of the staging's warnings */
    ARRAY(HeldExport) exports;
} Session;

/* Opens a scene in its workspace, or places a model in an empty scene that has none. On failure
 * there is nothing to close. */
bool session_open(Session *session, const char *path, const SessionDesc *desc, Error *error);

/* The same with an empty scene that has no file yet. */
bool session_open_workspace(Session *session, const char *root, const SessionDesc *desc,
                            Error *error);
void session_close(Session *session);

/* Runs one command to its end, and appends its value to `result`, which may be NULL. */
bool session_run(Session *session, Bytes command, Buffer *result, Error *error);

/* Runs {"op": op, "file": file, flag: true}. `flag` may be NULL. */
bool session_run_on_file(Session *session, const char *op, const char *file, const char *flag,
                         Error *error);

/* Writes all that the commands saved, imported and exported. */
bool session_commit(Session *session, Error *error);

/* Writes only what they exported, and leaves the workspace alone. */
bool session_write_exports(const Session *session, Error *error);
