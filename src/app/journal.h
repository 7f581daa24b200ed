/* journal.h: unsaved edits on disk, so that none is lost to a reload or a crash.
 *
 * The file has one JSON value a line: a header that names the scene, then one entry for each step.
 * An entry holds the records that the step left behind, in the form that scene files have, so its
 * size follows the edit and replaying it twice does no harm. docs/formats.md has the details. */
#pragma once

#include "app/task.h"

typedef struct {
    char *name;          /* this tab's file; NULL where edits are not journalled */
    uint64_t size;       /* of that file, once all that was asked is written */
    uint64_t edit_count; /* goes up with every step */
    bool needs_snapshot; /* the next entry must say everything, since no file holds its start */
    bool is_paused;
    char *failure; /* why the last append failed, or NULL */

    /* A long entry is put into words in several turns. Both are empty unless one is under way. */
    Buffer entry;
    RecordList unwritten;
    size_t unwritten_start;
} Journal;

/* Appends one step. */
void journal_record(App *app, const char *label, const RecordList *records);

/* Appends at once what is left of a long entry, so that the file says all. */
void journal_flush(App *app);

/* Starts the file afresh with all that is unsaved. */
void journal_snapshot(App *app);

/* Cuts off whatever the file has past `size`. */
void journal_trim(App *app);

/* A stage: after a failure, tries again to bring the file up to date. */
void journal_retry(Task *task);

/* Nothing is unsaved any more. */
void journal_discard(App *app, Task *task);

/* The scene has been saved, perhaps under another name, while editing went on. */
void journal_note_save(App *app);

void journal_free(Journal *journal);

typedef struct {
    const char *label;
    IdArray replaced; /* documents that the records replace whole */
    RecordList records;
    uint64_t start; /* of its line */
} JournalEntry;

typedef struct {
    const char *scene; /* the file that the entries continue from; NULL for none */
    const char *title;
    Id base;               /* bytes_hash of that file */
    uint64_t valid_size;   /* up to the first line that is torn or damaged */
    uint64_t header_start; /* of the last header: the scene file has the entries before it */
    bool is_damaged;       /* it was more than a torn last line */
    ARRAY(JournalEntry) entries;
} JournalContent;

/* Fails only if the header is unreadable or of a newer version. Strings live in `arena`. */
bool journal_read(Bytes text, Pool *pool, Arena *arena, JournalContent *content, Error *error);

/* Forgets up to `count` of the last entries that were never saved, and returns how many. */
size_t journal_drop_last(JournalContent *content, size_t count);

/* Makes each entry a step of the history. */
void journal_replay(App *app, const JournalContent *content);
void journal_content_free(JournalContent *content);

/* Whether a journal belongs to one of `tabs`, a list of the names of tabs that are still open. */
bool journal_is_in_use(const char *journal, const Json *tabs);
