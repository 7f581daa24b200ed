/* placement.h: where in the tree the next objects go. */
#pragma once

#include "edit/history.h"

/* A run of free places among one parent's children. */
typedef struct {
    Id home;
    Parent next;
    double step;
} Placement;

/* After the last child. NO_ENTITY as parent means the top level of the stage. */
Placement placement_last(const Scene *scene, Entity parent);

/* Room for `count` objects just after the child `previous`, or first if that is NO_ENTITY. No
 * sibling changes, unless some fifty insertions at one spot have used up a double's precision. */
Placement placement_after(History *history, Entity parent, Entity previous, size_t count);

/* Takes the next place. */
Parent placement_take(History *history, Placement *placement);
