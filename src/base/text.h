/* text.h: names as people compare them. The case of ASCII letters does not count. */
#pragma once

#include "base/bytes.h"

bool text_equal_ignoring_case(Bytes a, Bytes b);
bool text_contains_ignoring_case(Bytes text, Bytes part);

/* For sorting. Digits count as numbers, so "Room 2" comes before "Room 10". */
int text_compare_naturally(Bytes a, Bytes b);
