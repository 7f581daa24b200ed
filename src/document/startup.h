/* startup.h: what the editor opens when a page loads, from what the tab remembers. */
#pragma once

#include "document/open_scene.h"
#include "workspace/workspace.h"

typedef struct {
    const char *file;    /* the scene, or NULL */
    const char *journal; /* whose edits are to be restored, or NULL */
    bool wants_example;

    /* Restoring can stop the engine just as the edit did, and would do so at every start. So each
     * such failure in a row leaves out more of the last edits, and in the end nothing is opened. */
    int failure_count;
    size_t edits_to_leave_out;
    bool gives_up;
} Startup;

/* `arguments` are those of the command `start`. The names borrow from the open scene's listing. */
Startup startup_choose(const OpenScene *open, const Json *arguments);
