/* instances.h: keeps every instance a copy of its prefab.
 *
 * A prefab's objects are ordinary entities whose Home is the prefab. An instance's root copies the
 * prefab's root, and it has one member for each other object. Nested instances are expanded inside
 * the prefab too, so an instance simply copies everything in its prefab, and a change flows
 * outwards one level of nesting at a time.
 *
 * None of this is an edit: members are derived, and only their overrides are ever recorded. */
#pragma once

#include "scene/prefab/prefab_graph.h"

/* An instance's root, and the prefab that it was last expanded from. */
typedef struct {
    Id owner, prefab;
} Expansion;

typedef struct {
    ARRAY(Expansion) expansions; /* by entity index; a dead entity can no longer tell */
    Grouping by_home;            /* the entities of each prefab */
    Grouping by_prefab;          /* the roots of its instances */
    size_t blocked_count;        /* instances left unexpanded, for a cycle or for their size */
    Error reason;                /* for one of them */

    /* Ids that a member would have, but another object has, so that the member is not made; each
     * with the entity that claims it. Such an object was unpacked from the very one that was later
     * applied to the prefab, while its scene was closed. */
    IdMap shadows;
} Instances;

/* Takes the world's changes, follows them, and appends them and their effects to `changes`. */
void instances_update(Instances *instances, World *world, const Pool *pool, Changes *changes);

void instances_free(Instances *instances);

/* Has the next update find them afresh. */
void instances_forget_shadows(Instances *instances, World *world);

/* The id that `id` has in the copy headed by `to`, given the id it has in the one headed by `from`.
 * Each head is a prefab or an instance.
 *
 * An object lies at the same offset from its root in a prefab and in every instance, modulo 2^64.
 * Through nested prefabs the offsets along its path add up, and a sum does not care how its terms
 * are grouped. So making a prefab, unpacking one or applying an added object, at any level, changes
 * no id, and loses no override. Roots are random, so two sums meet no more often than two ids. */
static inline Id id_in_copy(Id id, Id from, Id to)
{
    return id - from + to;
}

/* The prefab's object that `entity` copies, or NO_ENTITY. */
Entity instances_source(const World *world, Entity entity);

/* The root of the instance that `entity` is the root or a member of, or NO_ENTITY. */
Entity instances_owner(const World *world, Entity entity);
