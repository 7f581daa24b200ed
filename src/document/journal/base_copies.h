/* base_copies.h: the bases that are too long to stand in a journal, each in a file of its own.
 *
 * A browser can hold only short appends through an instant reload. With a large scene's text in the
 * journal, the edits behind it would have to wait. */
#pragma once

#include "document/journal/journal_format.h"
#include "workspace/workspace.h"

typedef struct OpenScene OpenScene;

typedef struct {
    Id document, copy;
} BaseCopy;

/* Those that one journal names, oldest first. */
typedef ARRAY(BaseCopy) BaseCopies;

const char *base_copy_name(Id copy, Arena *arena);

/* If the base's text is long, has it written to a file, and leaves that file's id in its place. */
void base_copies_take(OpenScene *open, BaseCopies *copies, JournalBase *base);

/* Removes their files, and empties the list. */
void base_copies_remove(OpenScene *open, BaseCopies *copies);

/* Removes what deleted drafts have left behind, once no journal or draft is left to name any. */
void base_copies_sweep(OpenScene *open);
