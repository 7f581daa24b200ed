/* document_write.h: a scene, prefab or material as the text of its file. */
#pragma once

#include "base/json/json_writer.h"
#include "scene/file/document_read.h"

/* Whether an entity says anything that its prefab does not: everything but a member that has no
 * overrides and no added children. */
bool document_needs_record(const Scene *scene, Entity entity);

/* Appends the ids that a document's file has a line for, sorted. */
void document_list(const Scene *scene, Id document, IdArray *ids);

/* Appends the records of those ids, in no particular order. */
void document_read_records(const Scene *scene, Id document, RecordList *records);

/* Appends the canonical text: the same document always gives the same bytes. Lines are sorted by
 * id, so that two branches which each add an object seldom touch neighbouring lines. */
void document_write(const Scene *scene, Id document, Pooled unknown_keys, Buffer *out);

typedef struct {
    Id id; /* first, so that lines sort as ids do */
    size_t record_start;
} DocumentLine;

/* The same in several turns. It keeps the records as they were at the start, so editing can go on
 * in between. */
typedef struct {
    const Pool *pool;
    JsonWriter json;
    RecordList records;
    ARRAY(DocumentLine) lines;
    size_t written_count;
} DocumentWriter;

void document_writer_begin(DocumentWriter *writer, const Scene *scene, Id document,
                           Pooled unknown_keys, Buffer *out);

/* Appends at most `line_count` more lines. Call it until it returns false, and so is freed. */
bool document_writer_continue(DocumentWriter *writer, size_t line_count);
