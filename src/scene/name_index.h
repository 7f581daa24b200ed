/* name_index.h: which entities have which name, so that finding one by name, or a name that is
 * free, does not search the scene. */
#pragma once

#include "scene/components.h"

typedef struct {
    uint32_t count;
    Entity combined; /* the XOR of those objects: when the count is 1, the object itself */
} NameUse;

typedef struct {
    ARRAY(NameUse) uses;   /* by pool index */
    ARRAY(Pooled) counted; /* by entity index: the name it is counted under */
    IdMap reserved;        /* names given out since the last update */
} NameIndex;

/* Counts `entity` under `name` instead of what it had. The empty name takes it out. */
void name_index_set(NameIndex *index, Entity entity, Pooled name);
NameUse name_index_find(const NameIndex *index, const Pool *pool, Bytes name);

/* `wanted` if it is free, or else the like of "Chair 2" or "Chair 13". It stays reserved until
 * `reserved` is emptied, so a run of calls gives distinct names. */
Pooled name_index_distinct(NameIndex *index, Pool *pool, const char *wanted);

void name_index_free(NameIndex *index);
