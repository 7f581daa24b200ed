/* walk.h: two tabs and an outside writer on one workspace, and what each is known to have done.
 *
 * The model is three sets of marks for each tab: what it has now, what the files held when it last
 * looked, and what they hold now. Work may vanish only by a command of someone who saw it. */
#pragma once

#include "support/fake_host.h"
#include "walk/marks.h"

typedef struct {
    FakeHost host;
    const char *name;
    Marks base;                   /* the files, when it last looked */
    bool has_touched[MARK_LIMIT]; /* its own commands have written, moved or removed that mark */
    const char *logged;           /* its documents, as the log last had them */
} Tab;

typedef struct {
    Random random;
    Tab tabs[2]; /* the first has the files */
    uint32_t mark_count;
    Buffer log;
    bool logs_changes; /* the lines of the documents that each command changes; it is slow */
    Arena arena;
} Walk;

/* The workspace as a new App finds it, read from a copy. */
typedef struct {
    const char *documents;
    Marks marks;
    double triangle_count;
} Saved;

Walk *walk_create(uint64_t seed, bool logs_changes);
void walk_free(Walk *walk);

static inline FileList *walk_files(Walk *walk)
{
    return &walk->tabs[0].host.files;
}

static inline bool walk_chance(Walk *walk, size_t one_in)
{
    return random_below(&walk->random, one_in) == 0;
}

/* A random one of the files whose names have `part`, or NULL. Those under .firefly count only if
 * `part` starts so. */
const char *walk_pick_file(Walk *walk, const char *part);

Saved walk_read_saved(Walk *walk);

/* Logs and runs a command. It may be refused. */
const Json *tab_try(Walk *walk, Tab *tab, const char *format, ...) PRINTF_LIKE(3);
#define tab_run(walk, tab, ...)                                                                    \
    require_value(tab_try(walk, tab, __VA_ARGS__), &(tab)->host.error, __FILE__, __LINE__)

void tab_reload(Walk *walk, Tab *tab);

/* A pattern of random_edits.h, filled in. In it %s stands for `value`. */
const char *tab_fill(Walk *walk, Tab *tab, const char *pattern, const char *value);

/* A command that writes a new mark into a random field. `more` is added to its arguments. */
const char *tab_marking_command(Walk *walk, Tab *tab, const char *more);

/* Runs an edit, and checks that it loses nothing that the user has not seen. */
void tab_edit(Walk *walk, Tab *tab, const char *command);

typedef enum { BY_REFRESHING, BY_SAVING, BY_RELOADING, BY_A_DRAFT, WAY_COUNT } Way;

/* Has the tab meet the files in one of these ways, and checks that both sides' work is there. */
void tab_catch_up(Walk *walk, Tab *tab, Way way);

#define assert_documents(tab, expected)                                                            \
    check_same_documents(fake_host_documents(&(tab)->host), expected, __FILE__, __LINE__)
void check_same_documents(const char *actual, const char *expected, const char *file, int line);

typedef void WalkStep(Walk *walk, Tab *tab);

/* editing_steps.c */
WalkStep step_edit, step_mark, step_undo, step_resolve, step_preview, step_drag, step_tool,
    step_lock;

/* file_steps.c */
WalkStep step_catch_up, step_write_outside, step_disturb_files, step_file, step_reimport,
    step_slow_save, step_fill_disk, step_kill;
