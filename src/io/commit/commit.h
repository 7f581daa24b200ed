/* commit.h: changes to several files that happen together or not at all.
 *
 * A task's phases note the changes, in order, and the phase commit_apply makes them. Names are
 * copied; bytes must last as long as the task. commit_protocol.h says how it is done. */
#pragma once

#include "io/task.h"

/* `expected` is as for REQUEST_WRITE. Unless `stamp` is NULL, it gets the file's new stamp, which
 * lives in the task's arena. */
void commit_write(Task *task, const char *name, Bytes bytes, const char *expected,
                  const char **stamp);

/* Brings a file of `source` into the workspace. Like a move, it never replaces a file, unless an
 * earlier change of this commit has taken that away. */
void commit_copy(Task *task, uint32_t source, const char *name, const char *to);
void commit_move(Task *task, const char *name, const char *to);
void commit_remove(Task *task, const char *name);

/* Starts bringing a large file in, out of sight, so that a later commit_copy of it is quick. A task
 * that calls this calls commit_abandon at its end, which discards what was not committed. */
void commit_prepare_copy(Task *task, uint32_t source, const char *name);
void commit_abandon(Task *task);

/* A phase. If it fails the task, the workspace is as it was; or, if the storage has stopped working
 * altogether, the next scan settles it one way or the other. After a success the task may note more
 * changes, for another commit. */
void commit_apply(Task *task);

/* After a failure: the file that was not as expected, or NULL if the cause was another. */
const char *commit_conflict(const Task *task);

struct CommitRun;
typedef void CommitEnd(Task *task, const struct CommitRun *run, void *subject);

/* For the scan: finishes or discards someone's commit, unless it is alive, and then calls `end`. */
void commit_recover(Task *task, Id id, CommitEnd *end, void *subject);
