/* folder_commit.h: io/commit/commit_protocol.h on the real disk. */
#pragma once

#include "io/commit/commit_plan.h"
#include "native/fs/folder.h"

/* Makes all of the changes or none, whenever the process dies. They are writes and removals.
 * Ctrl-C waits for the end, so that it leaves nothing to recover. */
bool folder_commit(const Folder *folder, const FileChange *changes, size_t count, Error *error);

/* Finishes or discards the commits of dead processes, and waits for those of live ones. What the
 * user should hear of is added to `warnings`. */
void folder_recover(const Folder *folder, Warnings *warnings);

static inline Outcome folder_outcome(FolderResult result)
{
    static const Outcome outcomes[] = {OUTCOME_OK, OUTCOME_CONFLICT, OUTCOME_MISSING};
    return result <= FOLDER_MISSING ? outcomes[result] : OUTCOME_FAILED;
}
