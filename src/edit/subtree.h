/* subtree.h: objects with all that hangs from them, as records that can be written elsewhere.
 * Duplicating, the clipboard, making a prefab and applying an added object all rest on it. */
#pragma once

#include "edit/placement.h"

typedef struct {
    IdMap instances; /* the ids of the instance roots inside */

    /* What a copy needs a record for, parents first: every object but the plain members of those
     * instances. Their orphans are among them. */
    EntityArray recorded;
} Subtrees;

/* `roots` comes from keep_topmost. */
Subtrees subtrees_find(const Scene *scene, const EntityArray *roots);
void subtrees_free(Subtrees *subtrees);

/* Whether it is a member of an instance whose root lies outside. */
bool subtrees_is_borrowed(const Scene *scene, const Subtrees *subtrees, Entity entity);

/* Appends records that stand on their own: borrowed members are unpacked as far as needed. A
 * record whose parent is not in the list is one of the roots. */
void subtrees_copy(const Scene *scene, const EntityArray *roots, RecordList *records);

/* The same, and then their keys. */
void subtrees_copy_with_keys(const Scene *scene, const EntityArray *roots, RecordList *records);

/* Chooses the new id of a record that is not a member. Members' ids follow from their owners'. */
typedef Id SubtreeRenamer(void *context, Id old_id);

/* Appends the records with other ids, in the document `home`. */
void subtrees_rename(const RecordList *records, Id home, SubtreeRenamer *rename, void *context,
                     RecordList *renamed);

/* Writes copied records with new ids. Each root gets a distinct name and the next place, and is
 * appended to `roots`. They keep their local poses. */
void subtrees_paste(History *history, const RecordList *records, Placement *placement,
                    EntityArray *roots);

/* Rewrites the record of an instance's root or member as it is with one level of nesting taken
 * away: plain, or an instance of a nested prefab, or a member of that. `source` is the prefab's
 * object that it copies. */
void subtrees_lift(const Scene *scene, Entity entity, Entity source, Record *record);
