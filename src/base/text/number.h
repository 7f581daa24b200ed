/* number.h: decimal text to floating point and back, quickly. Unusual numbers go to the C
 * library, so the thread must be in the "C" locale. */
#pragma once

#include "base/buffer.h"

/* Reads [+-]digits[.digits][e[+-]digits], where one side of the point may be empty, from the start
 * of `text`. Returns how many bytes that took, or 0 if no number is there. The value is the
 * nearest double, and may be infinite. */
size_t number_parse(Bytes text, double *value);

/* The same for JSON, which wants a digit first, or after a minus. */
static inline size_t number_parse_json(Bytes text, double *value)
{
    size_t first = text.size && text.data[0] == '-';
    bool has_digit = first < text.size && text.data[first] - (unsigned)'0' <= 9;
    return has_digit ? number_parse(text, value) : 0;
}

/* Append the shortest decimal that reads back as exactly `value`, which must be finite. */
void number_append_float(Buffer *out, float value);
void number_append_double(Buffer *out, double value);
void number_append_integer(Buffer *out, int64_t value);
