/* orphans.h: clearing away members that have lost their instance or their source. One that the user
 * has put work into stays, as an orphan, for as long as its instance does. */
#pragma once

#include "scene/components.h"

/* Looks at these entities, which may be anything, and at the orphans. */
void orphans_sweep_suspects(World *world, const EntityArray *suspects);

/* Looks at every member, and empties the roots whose prefab has gone. */
void orphans_sweep_all(World *world);
