/* tree_merge.h: the three-way merge of many entities, which also keeps their tree whole.
 *
 * Merging each entity alone could leave an object whose parent the other side has deleted, or two
 * objects inside each other. Such changes conflict, although they touch different entities. */
#pragma once

#include "scene/record.h"

/* Two results for the same ids in the same order. They differ only where the sides conflict. */
typedef struct {
    RecordList mine;   /* with every conflict settled for the side called `mine` */
    RecordList theirs; /* and for the other */
} Merged;

/* An id that is in some of the lists is absent from the others. Objects that none of them has are
 * taken to stay as they are. `world` has the prefabs. The caller frees the result. */
Merged tree_merge(const World *world, const RecordList *base, const RecordList *mine,
                  const RecordList *theirs);

void merged_free(Merged *merged);

/* What a record cannot exist without: its parent, or a member's instance. 0 if there is none. */
Id record_anchor(const Record *record);

/* The prefab of an instance's root, and 0 for any other record. */
Id record_prefab(const Record *record);

/* Whether its overrides delete it. */
bool record_is_switched_off(const Record *record);
