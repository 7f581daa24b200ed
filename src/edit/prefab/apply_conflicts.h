/* apply_conflicts.h: differences that cannot all be applied, because they come from several copies
 * of one prefab and contradict each other.
 *
 * Two do if they give a field different values, or if one takes away a component or an object that
 * the other changes. A copy is an instance, or a nested one inside it. */
#pragma once

#include "edit/prefab/differences.h"

/* A difference that is to be applied. */
typedef struct {
    Difference difference;
    Entity target; /* the prefab's object that it would change */
    Entity copy;   /* the root of the copy that has it */
} Claim;

typedef struct {
    ARRAY(Claim) claims;
    IdMap first_by_subject; /* 1 + an index into `claims` */
    IdMap contested;        /* subjects, which are a target's field, component or added object */
    EntityArray copies;     /* those with a contested claim, each once */
    Claim example;          /* the first contested claim */
} ApplyConflicts;

/* Add all that is to be applied, then find the conflicts, before anything changes. */
void apply_conflicts_add(ApplyConflicts *conflicts, const Scene *scene,
                         const Differences *differences, Id prefab);
void apply_conflicts_find(ApplyConflicts *conflicts, const Scene *scene);

/* Takes the contested ones out of `differences`, except those of the copy `preferred`. */
void apply_conflicts_filter(const ApplyConflicts *conflicts, const Scene *scene, Id prefab,
                            Entity preferred, Differences *differences);

void apply_conflicts_free(ApplyConflicts *conflicts);
