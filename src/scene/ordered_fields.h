/* ordered_fields.h: pairs of fields of which one may not pass the other, such as a camera's near
 * and far. The field that was not chosen gives way, so the two can be set in either order. */
#pragma once

#include "base/error.h"
#include "scene/components.h"

/* Where `chosen` has one field of a pair and it has passed the other, moves the other along.
 * Returns the fields that moved. A file's values stay as they are, since nothing is chosen. */
FieldMask ordered_fields_push(Component component, void *value, FieldMask chosen);

/* Fails if `chosen` has both fields of a pair, and they are in the wrong order. */
bool ordered_fields_check(Component component, const void *value, FieldMask chosen, Error *error);

/* Both fields of a pair that is in the wrong order, or 0. */
FieldMask ordered_fields_crossed(Component component, const void *value);
