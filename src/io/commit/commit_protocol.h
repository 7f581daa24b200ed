/* commit_protocol.h: the order of writes and renames that makes a commit atomic.
 *
 *   1. Write the new files into COMMIT_FOLDER.           Dying here leaves files to delete.
 *   2. Check the workspace, and write the record.
 *   3. Move in the files that leave their names.         Dying here, they are put back.
 *   4. Rename the record from "prepared" to "committed".
 *   5. Move every file to its place.                     Dying here, the rest follow.
 *   6. Delete the record, then what is still held.
 *
 * Where no file leaves its name, the record is written as "committed", and steps 3 and 4 fall away.
 * If step 5 cannot be finished, the record is renamed "aborted" and the steps are taken backwards.
 * Which files are held always tells how far a commit got, so recovery may itself die at any point.
 *
 * A run only says what to ask the host, in batches. A task drives it in the editor, and a plain
 * loop does on disk:
 *
 *     while (commit_run_next(run))
 *         for each request of run->batch, in any order
 *             commit_run_answer(request, the host's answer);
 */
#pragma once

#include "io/commit/commit_plan.h"

typedef struct CommitRun CommitRun;
typedef struct CommitRequest CommitRequest;
typedef struct TransferState TransferState;

typedef void CommitPhase(CommitRun *run);
typedef void CommitHandler(const CommitRequest *request, const Answer *answer);

struct CommitRequest {
    Request request;
    const char *shown;      /* the user's file that a failure is about; NULL if it does no harm */
    CommitHandler *handler; /* of an answer that is OK; may be NULL */
    TransferState *state;
    CommitRun *run;
};

typedef enum { RECORD_NONE, RECORD_PREPARED, RECORD_COMMITTED, RECORD_ABORTED } RecordState;

typedef enum {
    COMMIT_UNDONE,    /* the workspace is as it was */
    COMMIT_DONE,      /* every change is made */
    COMMIT_UNSETTLED, /* the storage failed both ways, so the record waits for the next scan */
    COMMIT_ALIVE,     /* recovery only: its owner is still at work */
} CommitOutcome;

struct CommitRun {
    ARRAY(CommitRequest) batch; /* lasts until the next call of commit_run_next */

    /* The result. */
    CommitOutcome outcome;
    bool has_failed;
    Error error;           /* the first failure */
    const char *conflict;  /* the file that was not as expected, or NULL */
    const char *displaced; /* a file whose outside change sent the commit's version to the trash */

    /* The protocol's own. */
    Id id;
    Arena *arena;
    const FileChange *changes; /* NULL in recovery */
    size_t change_count;
    CommitPhase *next, *on_failure;
    bool is_interrupted, has_claim, has_lock;
    RecordState record;
    CommitPlan plan;
    TransferState *states, *states_end; /* for each transfer */
    Listing files;
};

/* A run lives in `arena`, and must be driven to its end. `id` is random. The changes are borrowed.
 */
CommitRun *commit_run_begin(Id id, const FileChange *changes, size_t count, Arena *arena);

/* Finishes or discards the commit `id`, unless it is alive. It overwrites no outside change. */
CommitRun *commit_run_recover(Id id, Arena *arena);

/* Fills the batch, or returns false at the end. */
bool commit_run_next(CommitRun *run);
void commit_run_answer(const CommitRequest *request, const Answer *answer);

/* Counts as the failure of a request of the last batch. */
void commit_run_fail(CommitRun *run, const char *message);

/* For a run that has ended. If not, `error` says why. */
static inline bool commit_run_succeeded(const CommitRun *run)
{
    return run->outcome == COMMIT_DONE && !run->displaced;
}

/* What to tell the user about a recovery that has ended, in the run's arena, or NULL. */
const char *commit_run_warning(const CommitRun *run);

/* Appends the commits that have files among `entries`, each once. */
void commits_find(const FileEntry *entries, size_t count, IdArray *commits);

/* Whether the file is a record of intent, in any state. */
bool commit_is_record(const char *name);
