/* journal.h: keeps unsaved edits on disk, so that a reload or a crash loses none.
 *
 * Each tab appends to a journal of its own. It records every undo step, and every change that was
 * merged in from outside. When a document is first edited, the journal also takes the text of its
 * file. That is the base against which recovery.h merges, should the file change meanwhile. */
#pragma once

#include "document/journal/base_copies.h"

typedef struct {
    char *name;          /* this tab's file; NULL where edits are not journalled */
    uint64_t size;       /* of that file, once all that was asked is written */
    bool needs_snapshot; /* the next entry must say everything, since no file holds its start */
    bool is_paused;
    char *failure; /* why the file is not up to date, or NULL */

    /* The file may hold work that has not been restored. It must become a draft before anything
     * is written to it. */
    bool is_unrestored;
    bool is_being_set_aside;
    char *unrestored_title; /* for that draft; NULL while an opening may yet restore it */

    /* What the file says already. */
    size_t based_count;          /* the first so many of the unsaved documents have a base there */
    uint32_t conflicts_revision; /* of its last list of conflicts */
    BaseCopies copies;

    /* A long entry is written in several turns. Both are empty unless one is under way. */
    Buffer entry;
    RecordList unwritten;
    size_t unwritten_start;
} Journal;

/* Each of these appends one entry. */
void journal_record_step(OpenScene *open, const char *label, const RecordList *records);
void journal_record_outside(OpenScene *open, Id document, const RecordList *records);

/* Says again what the scene is called, what its files hold, and which conflicts there are. */
void journal_record_state(OpenScene *open);

/* Call it before a save writes these versions. If the tab then dies, recovery knows them for its
 * own work. */
void journal_record_saving(OpenScene *open, const JournalBases *versions);

/* Appends at once what is left of a long entry, so that the file says all. */
void journal_flush(OpenScene *open);

/* Starts the file afresh with all that is unsaved. */
void journal_snapshot(OpenScene *open);

/* Cuts off whatever the file has past `size`. */
void journal_trim(OpenScene *open);

/* Phases. The first brings the file up to date, or leaves a `failure`. The second does so only if
 * something has gone wrong before. */
void journal_confirm(Task *task);
void journal_retry(Task *task);

/* A phase after a listing, for a journal that `git clean` or the like has removed. */
void journal_replace_if_gone(Task *task);

/* Journals and the trash are one machine's, and have no place in version control. */
void journal_hide_from_git(OpenScene *open);

/* Nothing is unsaved any more. The first empties the file, and the second also removes it. */
void journal_clear(OpenScene *open);
void journal_discard(OpenScene *open, Task *task);

/* The files say all that the world does: clears the journal, and the list of unsaved documents. */
void journal_forget_unsaved(OpenScene *open);

/* Forgets what the file held, once it has been moved or replaced. */
void journal_forget(Journal *journal);

/* Makes an unrestored file a draft of this title. If that fails, each edit tries again. */
void journal_set_aside(OpenScene *open, const char *title);

/* A name in the drafts' folder that is not taken. */
const char *journal_new_draft_name(OpenScene *open, const char *title, Arena *arena);

void journal_free(Journal *journal);
