/* two_chairs.h: where the tests of prefabs start from. */
#pragma once

#include "support/desk.h"

/* "Seat" at (5, 0, 0) and "Guest" at the origin are instances of "Chair", which has a "Leg". */
Desk *two_chairs(void);

/* `value` is JSON. */
void desk_set(Desk *desk, const char *target, const char *field, const char *value);

Id desk_id(const Desk *desk, const char *target);

/* The kinds of an instance's differences from its prefab, with commas between. */
const char *differences_of(Desk *desk, const char *target);
