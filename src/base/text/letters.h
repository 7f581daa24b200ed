/* letters.h: characters taken apart, as in Unicode's normalization form D, in which macOS writes
 * file names. It knows the small letters of Europe's languages and Vietnamese, kana and Hangul. */
#pragma once

#include "base/base.h"

typedef struct {
    uint32_t count;
    uint32_t code_points[3]; /* the letter and then its marks, or the sounds of a syllable */
} LetterParts;

/* Any other character is its own one part. */
LetterParts letter_take_apart(uint32_t code_point);

/* Of the Latin, Greek and Cyrillic letters. Kana's marks are not accents, but make other sounds. */
static inline bool letter_part_is_accent(uint32_t code_point)
{
    return code_point >= 0x0300 && code_point <= 0x036F;
}
