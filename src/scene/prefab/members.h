/* members.h: making an instance's objects copies of its prefab's. instances.c decides which, and
 * when. `shadows` is that of Instances. */
#pragma once

#include "scene/components.h"

/* Makes or refreshes the object of the instance `owner` that copies `source`. If another object has
 * its id, that is noted in `shadows` instead. */
void members_copy(World *world, IdMap *shadows, Entity owner, Entity source);
void members_copy_all(World *world, IdMap *shadows, Entity owner, EntityArray sources);

/* Who has the id of `entity`: itself, the instance that expands to it, or nobody. */
Entity members_claimant(const World *world, Entity entity);
