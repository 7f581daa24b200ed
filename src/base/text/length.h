/* length.h: lengths as people write them. Inside Firefly every length is in metres. */
#pragma once

#include "base/buffer.h"

typedef enum { UNIT_METRES, UNIT_CENTIMETRES, UNIT_MILLIMETRES, UNIT_FEET } LengthUnit;

/* "m" and so on, then NULL. They are file format. */
extern const char *const length_unit_options[];

double length_unit_metres(LengthUnit unit);

/* Appends the like of 4.2 m, 420 cm or 13' 9 3/8", to a millimetre or a sixteenth of an inch. A
 * smaller length gets more digits. */
void length_append(Buffer *out, double metres, LengthUnit unit);
