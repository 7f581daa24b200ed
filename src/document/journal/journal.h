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
void journal_record_step(App *app, const char *label, const RecordList *records);
void journal_record_outside(App *app, Id document, const RecordList *records);

/* Says again what the scene is called, what its files hold, and which conflicts there are. */
void journal_record_state(App *app);

/* Call it before a save writes these versions. If the tab then dies, recovery knows them for its
 * own work. */
void journal_record_saving(App *app, const JournalBases *versions);

/* Appends at once what is left of a long entry, so that the file says all. */
void journal_flush(App *app);

/* Starts the file afresh with all that is unsaved. */
void journal_snapshot(App *app);

/* Cuts off whatever the file has past `size`. */
void journal_trim(App *app);

/* Phases. The first brings the file up to date, or leaves a `failure`. The second does so only if
 * something has gone wrong before. */
void journal_confirm(Task *task);
void journal_retry(Task *task);

/* Nothing is unsaved any more. The first empties the file, and the second also removes it. */
void journal_clear(App *app);
void journal_discard(App *app, Task *task);

/* Forgets what the file held, once it has been moved or replaced. */
void journal_forget(Journal *journal);

/* Makes an unrestored file a draft of this title. If that fails, each edit tries again. */
void journal_set_aside(App *app, const char *title);

/* A name in the drafts' folder that is not taken. */
const char *journal_new_draft_name(App *app, const char *title, Arena *arena);

/* Whether a journal belongs to one of `tabs`, a list of the names of tabs that are still open. */
bool journal_is_in_use(const char *journal, const Json *tabs);

void journal_free(Journal *journal);
