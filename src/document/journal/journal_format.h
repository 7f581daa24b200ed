/* journal_format.h: the lines of a journal, to data and back. docs/formats.md describes the keys.
 *
 * A journal has one JSON value on each line: a header that names the scene, and then entries. An
 * entry holds the records that one change left behind, so its size follows the edit. */
#pragma once

#include "scene/record.h"

typedef struct {
    const char *title;
    const char *scene; /* its file; NULL if it has none */
    IdArray others;    /* as in SceneFileWatch */
} JournalHeader;

/* A version of a document's file. Unsaved edits are merged with a newer file against it. */
typedef struct {
    Id document;
    const char *file; /* NULL if there is none, and the text is then empty */
    Id hash;          /* of the text */
    bool has_text;
    Bytes text;
    Id copy; /* names the file of its own that a long text is kept in, or is 0 */
} JournalBase;

typedef ARRAY(JournalBase) JournalBases;

/* A zeroed one says nothing. */
typedef struct {
    const char *label;
    bool is_outside;     /* another writer's change, which is no undo step */
    JournalBases bases;  /* what these documents' files hold from now on */
    JournalBases saving; /* what a save is about to write into them; only hashes */
    bool lists_conflicts;
    RecordList conflicts; /* all that there are now: for each, mine and then theirs */
    IdArray replaced;     /* documents that the records give whole */
    RecordList records;
    uint64_t start; /* of its line, once it has been read */
} JournalEntry;

void journal_entry_free(JournalEntry *entry);

void journal_write_header(const JournalHeader *header, JsonWriter *writer);

/* Writes all of an entry but its records, which follow one by one. */
void journal_begin_entry(const JournalEntry *entry, const Pool *pool, JsonWriter *writer);
void journal_write_record(const Record *record, const Pool *pool, JsonWriter *writer);
void journal_end_entry(JsonWriter *writer);

typedef struct {
    JournalHeader header;  /* the last one */
    uint64_t header_start; /* of its line */
    ARRAY(JournalEntry) entries;
    uint64_t valid_size; /* up to the first line that is torn or damaged */
    bool is_damaged;     /* it was more than a last line with no end */

    /* A version 1 journal has no other base than this one, which lacks its text. */
    JournalBase old_base;
    bool is_version_1;
} JournalContent;

/* Fails only if the header is unreadable or of a newer version. Strings and texts live in `arena`.
 * Free the content either way. */
bool journal_read(Bytes text, Pool *pool, Arena *arena, JournalContent *content, Error *error);

/* Forgets up to `count` of the entries that follow the last header, from the end, and returns how
 * many. */
size_t journal_drop_last(JournalContent *content, size_t count);

void journal_content_free(JournalContent *content);
