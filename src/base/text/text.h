/* text.h: names as people compare them. Letter case does not count. */
#pragma once

#include "base/bytes.h"
#include "base/text/unicode.h"

uint32_t text_lower_case(uint32_t code_point);

typedef struct {
    uint32_t count;
    uint32_t code_points[UNICODE_MAX_PARTS];
} LetterParts;

/* Its small letter and then its marks, which is how macOS writes file names. */
LetterParts text_take_apart(uint32_t code_point);

/* Whether it shows as nothing: it is empty, or all spaces and invisible characters. */
bool text_is_blank(Bytes text);

bool text_equal_ignoring_case(Bytes a, Bytes b);
bool text_contains_ignoring_case(Bytes text, Bytes part);

/* For sorting. Digits count as numbers, so "Room 2" comes before "Room 10". */
int text_compare_naturally(Bytes a, Bytes b);
