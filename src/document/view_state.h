/* view_state.h: keeps each scene's view, and what is hidden and locked in it, across a reload.
 *
 * They are one user's, and would be noise in a scene's diffs, so they go under .firefly/views. A
 * scene's files there are named after its own file, or after its journal while it has none. */
#pragma once

#include "editor/camera/view_file.h"
#include "workspace/workspace.h"

typedef struct OpenScene OpenScene;

/* A zeroed one is ready to use. */
typedef struct {
    Id owner; /* a hash of the name that the open scene's files go by; 0 until they are read */
    Buffer view_text, tags_text; /* from reading until restoring */

    /* What the files hold. A view that has never been moved has none, and is framed afresh. */
    bool has_view;
    Viewpoint viewpoint;
    uint32_t tags_revision;

    size_t writes_under_way, bytes_under_way;
    IdMap written; /* hashes of the files that may be newer than the listing */
} ViewState;

void view_state_free(ViewState *state);

/* A phase, for a scene that has just been installed: forgets the last one's, and reads its own. */
void view_state_read(Task *task);

/* Applies what was read, once the scene is whole and has been framed. */
void view_state_restore(OpenScene *open);

/* Writes what has changed. It costs next to nothing if nothing has. */
void view_state_store(OpenScene *open);

/* A scene, journal or draft has been moved, or with a NULL `to`, removed for good. */
void view_state_follow(OpenScene *open, const char *from, const char *to);
