/* obj_plain_line.h: a fast path for the lines that make up nearly all of a large OBJ file.
 *
 * A plain line has only numbers after its keyword, with spaces before each, and ends in LF or CR
 * LF. It is read in one go, with no search for its end and no test for the end of the text. The
 * caller sees to it that an LF lies ahead, with PLAIN_LINE_SLACK readable bytes after it. A
 * function that meets anything else returns NULL, and the general reader takes the whole line. */
#pragma once

#include "formats/obj/obj_parse.h"

enum { PLAIN_LINE_SLACK = 8, PLAIN_MOST_CORNERS = 16 };

/* Takes up to eight digits at once, as one word with the first digit in its low byte. Shifting
 * drops what follows them and leaves zeros before them; then neighbours join, into 2, 4 and 8
 * digits. No digits give 0. */
static inline const uint8_t *plain_take_digits(const uint8_t *at, uint32_t *value)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    /* Digits become 0 to 9. Adding 0x76 takes any larger byte to 0x80 or more. */
    word ^= 0x3030303030303030U;
    uint64_t is_other = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
    size_t count = 8;
    if (__builtin_expect(is_other != 0, true)) {
        unsigned top_bit = (unsigned)__builtin_ctzll(is_other);
        count = top_bit / 8;
        word = word << (63 - top_bit) << 8;
    }
    word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
    word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
    *value = (uint32_t)((word * ((uint64_t)10000 << 32 | 1)) >> 32);
    return at + count;
}

/* Up to 15 digits are exact as a double, as is their power of ten, so one division is right. */
static inline const uint8_t *plain_take_float(const uint8_t *at, float *value)
{
    static const double powers[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    enum { MOST_WHOLE_DIGITS = 7 };
    bool is_negative = *at == '-';
    const uint8_t *start = at += is_negative;
    uint32_t whole = 0;
    for (; *at - (unsigned)'0' <= 9; at++)
        whole = whole * 10 + (*at - (unsigned)'0');
    if (at == start || at - start > MOST_WHOLE_DIGITS)
        return NULL;

    uint32_t fraction = 0;
    double power = 1;
    if (*at == '.') {
        start = at + 1;
        at = plain_take_digits(start, &fraction);
        power = powers[at - start];
    }
    static const double signs[] = {1, -1}; /* a branch here would be a coin toss */
    *value = (float)((whole * power + fraction) / (power * signs[is_negative]));
    return at;
}

/* Moves past spaces, and tells whether a number follows them. */
static inline bool plain_has_more(const uint8_t **at)
{
    if (**at != ' ')
        return false;
    do
        ++*at;
    while (**at == ' ');
    return **at > ' ';
}

static inline const uint8_t *plain_take_line_break(const uint8_t *at)
{
    return at[0] == '\n' ? at + 1 : at[0] == '\r' && at[1] == '\n' ? at + 2 : NULL;
}

/* These two start after the keyword, and return the start of the next line. */
static inline const uint8_t *plain_take_floats(const uint8_t *at, float *values, int most,
                                               int *count)
{
    for (*count = 0; plain_has_more(&at); ++*count)
        if (*count == most || !(at = plain_take_float(at, &values[*count])))
            return NULL;
    return plain_take_line_break(at);
}

/* Only for indices that count from the start, and are at most those in `last`. */
static inline const uint8_t *plain_take_corners(const uint8_t *at, ObjCorner last,
                                                ObjCorner corners[PLAIN_MOST_CORNERS],
                                                uint32_t *count)
{
    uint32_t taken = 0;
    while (plain_has_more(&at)) {
        ObjCorner corner = {0};
        at = plain_take_digits(at, &corner.position);
        if (*at == '/')
            at = plain_take_digits(at + 1, &corner.uv);
        if (*at == '/')
            at = plain_take_digits(at + 1, &corner.normal);
        if (taken == PLAIN_MOST_CORNERS || corner.position - 1 >= last.position ||
            corner.uv > last.uv || corner.normal > last.normal)
            return NULL;
        corners[taken++] = corner;
    }
    *count = taken;
    return plain_take_line_break(at);
}
