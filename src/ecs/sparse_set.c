#include "ecs/sparse_set.h"

#include <string.h>

void *sparse_set_insert(SparseSet *set, Entity entity)
{
    size_t position = set->entities.count;
    if (position == set->value_capacity)
        set->values = array_grow(set->values, &set->value_capacity, position + 1, set->value_size);
    array_extend(&set->sparse, entity_index(entity) + 1);
    array_push(&set->entities, entity);
    set->sparse.items[entity_index(entity)] = (uint32_t)position;
    return sparse_set_value(set, entity);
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
