/* numbers.h: numbers as people type, read and drag them. */
#pragma once

#include "base/field.h"
#include "base/text/length.h"
#include "math/linear.h"

/* Works out what was typed into a number field that held `current`: arithmetic with + - * / ^, pi
 * and brackets, a decimal point or comma, and units such as 30 cm or 5' 6". A bare length is in
 * `unit`. A leading "+=", "-=", "*=" or
 * "/=" applies to `current`. A result that `field` cannot hold is refused, and so is
 * "1,500", which is 1.5 in some countries and 1500 in others. */
bool number_from_typing(const Field *field, LengthUnit unit, const char *text, double current,
                        double *value, Error *error);

/* How far `steps` of a drag move a field that held `current`: a round amount for its size. */
double number_drag_distance(const Field *field, double current, double steps, bool is_fine);

/* The nearest value that `field` can hold. */
double number_fit(const Field *field, double value);

/* Short enough for a narrow field, and without the noise that rounding leaves. */
const char *number_display(float value, Arena *arena);

/* The same, with a length in `unit`. */
const char *number_display_in(const Field *field, LengthUnit unit, float value, Arena *arena);

/* What stands after that; may be NULL. */
const char *number_suffix(const Field *field, LengthUnit unit);
