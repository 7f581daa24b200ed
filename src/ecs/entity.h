/* entity.h: an entity is a number and nothing more. */
#pragma once

#include "base/array.h"

/* An index in the low 24 bits, and above it 7 bits that count how often the index has been reused.
 * 31 bits in all, so an entity fits the id texture as a positive int. It is never saved. */
typedef uint32_t Entity;
typedef ARRAY(Entity) EntityArray;

enum { NO_ENTITY = 0, ENTITY_INDEX_LIMIT = 1 << 24 };

static inline uint32_t entity_index(Entity entity)
{
    return entity & (ENTITY_INDEX_LIMIT - 1);
}

/* The same index, one generation on. */
static inline Entity entity_successor(Entity entity)
{
    return (entity + ENTITY_INDEX_LIMIT) & INT32_MAX;
}
