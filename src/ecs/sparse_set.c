#include "ecs/sparse_set.h"

#include <string.h>

void sparse_set_reserve(SparseSet *set, size_t count, size_t index_limit)
{
    if (count > set->value_capacity)
        set->values = array_grow(set->values, &set->value_capacity, count, set->value_size);
    array_reserve(&set->entities, count);
    array_reserve(&set->sparse, index_limit);
}

void *sparse_set_insert(SparseSet *set, Entity entity)
{
    size_t position = set->entities.count;
    if (position == set->value_capacity || entity_index(entity) >= set->sparse.capacity)
        sparse_set_reserve(set, position + 1, entity_index(entity) + 1);
    array_push(&set->entities, entity);
    set->sparse.items[entity_index(entity)] = (uint32_t)position;
    return set->values + position * set->value_size;
}

void sparse_set_remove(SparseSet *set, Entity entity)
{
    /* The last entry fills the hole, so the arrays stay packed. */
    uint32_t hole = set->sparse.items[entity_index(entity)];
    Entity last = array_pop(&set->entities);
    memmove(sparse_set_value(set, entity), sparse_set_value(set, last), set->value_size);
    set->entities.items[hole] = last;
    set->sparse.items[entity_index(last)] = hole;
}

void sparse_set_free(SparseSet *set)
{
    array_free(&set->sparse);
    array_free(&set->entities);
    memory_free(set->values);
}
