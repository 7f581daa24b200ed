/* pool.h: immutable values of any length behind fixed-size handles, so that a component can hold
 * a name or a list and still be copied and compared as plain bytes.
 *
 * Equal values get equal handles. A value stays where it is until the pool is freed. */
#pragma once

#include "base/arena.h"
#include "base/id_map.h"

/* The zero handle is the empty value. */
typedef struct {
    uint32_t index;
} Pooled;

typedef struct {
    Arena arena;
    ARRAY(Bytes) values;
    IdMap index_by_hash;
} Pool;

typedef struct {
    const Id *items;
    size_t count;
} IdList;

Pooled pool_add(Pool *pool, Bytes value);
Pooled pool_add_string(Pool *pool, const char *string);
Pooled pool_add_ids(Pool *pool, IdList ids);

/* As pool_add for each, but quicker. `count` is at most ID_MAP_PREFETCH_COUNT. */
void pool_add_several(Pool *pool, const Bytes *values, size_t count, Pooled *handles);

/* Prepares for `count` values to be added, to grow once instead of often. */
void pool_reserve(Pool *pool, size_t count);

/* Looks `value` up without adding it. */
bool pool_find(const Pool *pool, Bytes value, Pooled *found);

Bytes pool_bytes(const Pool *pool, Pooled handle);
const char *pool_string(const Pool *pool, Pooled handle);
IdList pool_ids(const Pool *pool, Pooled handle);

void pool_free(Pool *pool);
