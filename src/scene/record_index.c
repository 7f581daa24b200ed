#include "scene/record_index.h"

RecordIndex record_index_create(const RecordList *list)
{
    RecordIndex index = {list};
    Record record;
    size_t start = 0;
    for (Bytes rest = buffer_bytes(list); record_list_next(&rest, &record);) {
        array_push(&index.starts, start);
        id_map_put(&index.number_by_id, record.id, (uint32_t)index.starts.count);
        start = list->size - rest.size;
    }
    return index;
}

void record_index_free(RecordIndex *index)
{
    array_free(&index->starts);
    id_map_free(&index->number_by_id);
}

void record_index_read(const RecordIndex *index, Id id, Record *record)
{
    uint32_t number = id_map_get(&index->number_by_id, id);
    record->id = id;
    record->components = 0;
    if (number) {
        Bytes rest = bytes_skip(buffer_bytes(index->list), index->starts.items[number - 1]);
        record_list_next(&rest, record);
    }
}
