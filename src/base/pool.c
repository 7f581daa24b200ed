#include "base/pool.h"

/* Returns the handle of `value`, or the zero handle and the key to file it under. `key` starts as
 * its hash, and a value whose hash is taken by another uses the next key. */
static Pooled look_up(const Pool *pool, Bytes value, uint64_t *key)
{
    for (;; ++*key) {
        Pooled handle = {id_map_get(&pool->index_by_hash, *key)};
        if (!handle.index || bytes_equal(pool_bytes(pool, handle), value))
            return handle;
    }
}

static Pooled add_hashed(Pool *pool, Bytes value, uint64_t key)
{
    Pooled handle = look_up(pool, value, &key);
    if (handle.index || value.size == 0)
        return handle;

    const char *copy = arena_string(&pool->arena, value);
    array_push(&pool->values, (Bytes){(const uint8_t *)copy, value.size});
    handle.index = (uint32_t)pool->values.count;
    id_map_put(&pool->index_by_hash, key, handle.index);
    return handle;
}

Pooled pool_add(Pool *pool, Bytes value)
{
    return add_hashed(pool, value, bytes_hash(value));
}

void pool_add_several(Pool *pool, const Bytes *values, size_t count, Pooled *handles)
{
    uint64_t hashes[ID_MAP_PREFETCH_COUNT] = {0};
    ASSERT(count <= COUNT_OF(hashes));
    for (size_t i = 0; i < count; i++)
        hashes[i] = bytes_hash(values[i]);
    id_map_prefetch(&pool->index_by_hash, hashes, count);
    for (size_t i = 0; i < count; i++)
        handles[i] = add_hashed(pool, values[i], hashes[i]);
}

/* Many may be there already, so this is a guess. */
void pool_reserve(Pool *pool, size_t count)
{
    id_map_reserve(&pool->index_by_hash, MAX(pool->values.count, count));
}

Pooled pool_add_string(Pool *pool, const char *string)
{
    return pool_add(pool, bytes_of(string));
}

Pooled pool_add_ids(Pool *pool, IdList ids)
{
    return pool_add(pool, (Bytes){(const uint8_t *)ids.items, ids.count * sizeof(Id)});
}

bool pool_find(const Pool *pool, Bytes value, Pooled *found)
{
    uint64_t key = bytes_hash(value);
    *found = look_up(pool, value, &key);
    return found->index || value.size == 0;
}

Bytes pool_bytes(const Pool *pool, Pooled handle)
{
    static const Id nothing = 0; /* reads as "" and is aligned as a list */
    ASSERT(handle.index <= pool->values.count);
    return handle.index ? pool->values.items[handle.index - 1] : (Bytes){(const void *)&nothing, 0};
}

const char *pool_string(const Pool *pool, Pooled handle)
{
    return (const char *)pool_bytes(pool, handle).data;
}

IdList pool_ids(const Pool *pool, Pooled handle)
{
    Bytes bytes = pool_bytes(pool, handle);
    return (IdList){(const void *)bytes.data, bytes.size / sizeof(Id)};
}

void pool_free(Pool *pool)
{
    arena_free(&pool->arena);
    array_free(&pool->values);
    id_map_free(&pool->index_by_hash);
}
