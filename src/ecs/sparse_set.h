/* sparse_set.h: one component's values, packed for loops and found by entity in constant time. */
#pragma once

#include "ecs/entity.h"

typedef struct {
    U32Array sparse;      /* by entity index: its place in the packed arrays; else never read */
    EntityArray entities; /* packed */
    uint8_t *values;      /* packed, in the same order */
    size_t value_size, value_capacity;
} SparseSet;

/* `entity` must be in the set. The pointer lasts until the set gains or loses an entity. */
static inline void *sparse_set_value(const SparseSet *set, Entity entity)
{
    return set->values + set->sparse.items[entity_index(entity)] * set->value_size;
}

/* Makes room for `count` values in all, of entities whose indices are below `index_limit`. */
void sparse_set_reserve(SparseSet *set, size_t count, size_t index_limit);

/* `entity` must not be in the set yet. Returns its value, uninitialised. */
void *sparse_set_insert(SparseSet *set, Entity entity);
void sparse_set_remove(SparseSet *set, Entity entity);
void sparse_set_free(SparseSet *set);
