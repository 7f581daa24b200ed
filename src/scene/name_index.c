#include "scene/name_index.h"

#include "base/text/utf8.h"

void name_index_set(NameIndex *index, Entity entity, Pooled name)
{
    if (!name.index && entity_index(entity) >= index->counted.count)
        return;
    array_extend(&index->counted, entity_index(entity) + 1);
    array_extend(&index->uses, name.index + 1);
    Pooled *counted = &index->counted.items[entity_index(entity)];
    if (counted->index) {
        index->uses.items[counted->index].count--;
        index->uses.items[counted->index].combined ^= entity;
    }
    if (name.index) {
        index->uses.items[name.index].count++;
        index->uses.items[name.index].combined ^= entity;
    }
    *counted = name;
}

NameUse name_index_find(const NameIndex *index, const Pool *pool, Bytes name)
{
    Pooled handle;
    bool is_known = pool_find(pool, name, &handle) && handle.index < index->uses.count;
    return is_known ? index->uses.items[handle.index] : (NameUse){0};
}

static bool is_taken(const NameIndex *index, const Pool *pool, Bytes name)
{
    return name_index_find(index, pool, name).count ||
           id_map_get(&index->reserved, bytes_hash(name));
}

static Bytes numbered(Buffer *out, Bytes stem, uint32_t number)
{
    out->size = 0;
    buffer_format(out, "%.*s %u", BYTES_ARGUMENTS(stem), number);
    return buffer_bytes(out);
}

/* "Chair 12" has the stem "Chair". */
static Bytes stem_of(Bytes name)
{
    size_t size = name.size;
    while (size && name.data[size - 1] >= '0' && name.data[size - 1] <= '9')
        size--;
    size = size > 1 && size < name.size && name.data[size - 1] == ' ' ? size - 1 : name.size;

    enum { ROOM_FOR_THE_NUMBER = 12 };
    return utf8_cut(name, MIN(size, FIELD_MAX_TEXT_SIZE - ROOM_FOR_THE_NUMBER));
}

Pooled name_index_distinct(NameIndex *index, Pool *pool, const char *wanted)
{
    Buffer text = {0};
    Bytes name = bytes_of(wanted);
    if (is_taken(index, pool, name)) {
        /* Double until a number is free, then bisect to one that is free after one that is not:
         * the 100,000th cube costs 34 look-ups. */
        Bytes stem = stem_of(name);
        uint32_t taken = 1;
        uint32_t vacant = 2;
        for (; vacant < 1U << 31 && is_taken(index, pool, numbered(&text, stem, vacant));
             vacant *= 2)
            taken = vacant;
        while (vacant - taken > 1) {
            uint32_t middle = taken + (vacant - taken) / 2;
            if (is_taken(index, pool, numbered(&text, stem, middle)))
                taken = middle;
            else
                vacant = middle;
        }
        name = numbered(&text, stem, vacant);
    }
    id_map_put(&index->reserved, bytes_hash(name), 1);
    Pooled handle = pool_add(pool, name);
    buffer_free(&text);
    return handle;
}

void name_index_free(NameIndex *index)
{
    array_free(&index->uses);
    array_free(&index->counted);
    id_map_free(&index->reserved);
}
