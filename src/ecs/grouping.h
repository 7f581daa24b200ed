/* grouping.h: entities filed under ids, so that a system can find all those of one id without a
 * search. An entity is under one id at most. A zeroed grouping is empty. */
#pragma once

#include "base/id_map.h"
#include "ecs/entity.h"

typedef struct {
    uint32_t group; /* 1 + an index into `groups`, or 0 */
    uint32_t position;
} GroupPlace;

typedef struct {
    IdMap group_by_key;
    ARRAY(EntityArray) groups;
    ARRAY(GroupPlace) places; /* by entity index */
} Grouping;

/* Files `entity` under `key` instead of what it had. 0 takes it out, as its death must. */
void grouping_set(Grouping *grouping, Entity entity, Id key);

/* In order of arrival, but that the last takes the place of one that leaves. It is borrowed until
 * the next grouping_set. */
EntityArray grouping_get(const Grouping *grouping, Id key);

void grouping_free(Grouping *grouping);
