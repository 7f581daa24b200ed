/* field_enabled.h: `set` and `get` for the field `enabled`.
 *
 * Switching off is how a member of an instance is deleted, and Differences lists it. Nothing lists
 * a plain object that is off, so none can be switched off. One that a file has so can be switched
 * on. */
#pragma once

#include "edit/command/command.h"

/* Like argument_targets, but a single "target" may also be the id or name of an object that is
 * off. */
bool enabled_find_targets(Call *call, EntityArray *targets);

bool enabled_set(Call *call, EntityArray *targets, bool is_on);
