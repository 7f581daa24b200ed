/* record_index.h: finding the records of a list by id. */
#pragma once

#include "base/id_map.h"
#include "scene/record.h"

typedef struct {
    const RecordList *list; /* borrowed, and must not change */
    ARRAY(size_t) starts;
    IdMap number_by_id; /* 1 + an index into `starts` */
} RecordIndex;

RecordIndex record_index_create(const RecordList *list);
void record_index_free(RecordIndex *index);

/* An id that the list lacks gives the record of an entity that does not exist. */
void record_index_read(const RecordIndex *index, Id id, Record *record);
