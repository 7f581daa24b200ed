/* text.h: the lines, words and numbers of OBJ and MTL files. A large OBJ spends most of its time in
 * these few functions, which is why they are inline. */
#pragma once

#include "base/buffer.h"

typedef struct {
    const uint8_t *at, *end;
    size_t line_number; /* of the line last returned; set `lines_before` to count on from there */
    size_t lines_before;
    Buffer joined;
} LineReader;

enum { LINE_SLACK = 8 };

/* What is left of one line. The LINE_SLACK bytes from `end` on may be read too, and the first of
 * them is no blank, digit or sign, so a loop over those needs no other test to stop. */
typedef struct {
    const uint8_t *at, *end;
} Line;

static inline LineReader line_reader(Bytes text)
{
    return (LineReader){text.data, text.size ? text.data + text.size : text.data};
}

static inline bool is_blank(uint8_t c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_line_break(uint8_t c)
{
    return c == '\n' || c == '\r';
}

/* Tests eight bytes at a time: subtracting 14 from each sets the top bit of those that were below
 * it, as line breaks are. */
static inline const uint8_t *find_line_break(const uint8_t *at, const uint8_t *end)
{
    while (end - at >= 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        uint64_t is_low = (word - 0x0E0E0E0E0E0E0E0EU) & ~word & 0x8080808080808080U;
        if (!is_low) {
            at += 8;
            continue;
        }
        at += __builtin_ctzll(is_low) / 8;
        if (is_line_break(*at))
            return at;
        at++;
    }
    while (at < end && !is_line_break(*at))
        at++;
    return at;
}

/* Moves past LF, CR or CR LF. */
static inline const uint8_t *skip_line_break(const uint8_t *at, const uint8_t *end)
{
    return at == end ? at : at + 1 + (at[0] == '\r' && at + 1 < end && at[1] == '\n');
}

/* The backslash with which a line goes on in the next, or NULL. */
static inline const uint8_t *find_continuation(const uint8_t *start, const uint8_t *end)
{
    while (end > start && is_blank(end[-1]))
        end--;
    return end > start && end[-1] == '\\' ? end - 1 : NULL;
}

/* For a line that is continued, or that too little follows: builds it in `reader->joined`. */
Line line_reader_join(LineReader *reader);

/* The line lasts until the next call. Free `reader->joined` when done. */
static inline bool line_reader_next(LineReader *reader, Line *line)
{
    if (reader->at == reader->end)
        return false;
    reader->line_number = ++reader->lines_before;
    const uint8_t *end = find_line_break(reader->at, reader->end);
    if (reader->end - end < LINE_SLACK || find_continuation(reader->at, end)) {
        *line = line_reader_join(reader);
    } else {
        *line = (Line){reader->at, end};
        reader->at = skip_line_break(end, reader->end);
    }
    return true;
}

/* Skips blanks, and tells whether more than a comment follows. */
static inline bool line_has_more(Line *line)
{
    while (is_blank(*line->at))
        line->at++;
    return line->at < line->end && *line->at != '#';
}

/* Empty at the end of the line, or at a comment. */
static inline Bytes line_take_word(Line *line)
{
    if (!line_has_more(line))
        return (Bytes){line->at, 0};
    const uint8_t *start = line->at;
    while (line->at < line->end && !is_blank(*line->at))
        line->at++;
    return (Bytes){start, (size_t)(line->at - start)};
}

/* All the rest, as a name that may hold spaces. 3ds Max writes "Material #25", so only a '#'
 * between blanks starts a comment here. */
Bytes line_rest(Line line);

/* Appends the digits at `*at` to `*integer`, which may wrap, and returns how many there were.
 *
 * Up to seven are taken at once, as one word with the first digit in its low byte. Shifting drops
 * what follows them and leaves zeros before them; then neighbours join, into 2, 4 and 8 digits. */
static inline size_t take_digits(const uint8_t **at, uint64_t *integer)
{
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t word;
    memcpy(&word, *at, sizeof word);
    /* Digits become 0 to 9. Adding 0x76 takes any larger byte to 0x80 or more. */
    word ^= 0x3030303030303030U;
    uint64_t is_other = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
    if (!is_other) {
        const uint8_t *start = *at;
        for (; **at - (unsigned)'0' <= 9; ++*at)
            *integer = *integer * 10 + (**at - (unsigned)'0');
        return (size_t)(*at - start);
    }
    size_t count = (size_t)__builtin_ctzll(is_other) / 8;
    word = word << (56 - 8 * count) << 8;
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
    *integer = *integer * scales[count] + (uint32_t)(word * 10000 + (word >> 32));
    *at += count;
    return count;
}

/* line_take_float for any spelling: exponents, many digits, and a comma for the decimal point. */
bool line_take_unusual_float(Line *line, float *value);

/* Takes the next word if it is a finite number; otherwise leaves it. */
static inline bool line_take_float(Line *line, float *value)
{
    /* Up to 15 digits are exact as a double, as is their power of ten, so one division is right. */
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (!line_has_more(line))
        return false;
    const uint8_t *at = line->at;
    bool is_negative = *at == '-';
    at += is_negative;

    const uint8_t *start = at;
    uint64_t integer = 0;
    for (; *at - (unsigned)'0' <= 9; at++)
        integer = integer * 10 + (*at - (unsigned)'0');
    size_t digits = (size_t)(at - start);
    size_t decimals = 0;
    if (*at == '.') {
        at++;
        decimals = take_digits(&at, &integer);
    }
    digits += decimals;
    if (digits == 0 || digits >= COUNT_OF(powers) || !(is_blank(*at) || at == line->end))
        return line_take_unusual_float(line, value);

    *value =
        (float)((double)(is_negative ? -(int64_t)integer : (int64_t)integer) / powers[decimals]);
    line->at = at;
    return true;
}

/* Returns how many numbers there were, up to `most`. */
static inline int line_take_floats(Line *line, float *values, int most)
{
    int count = 0;
    while (count < most && line_take_float(line, &values[count]))
        count++;
    return count;
}

/* For quoting a word in a message. */
static inline Bytes word_shortened(Bytes word)
{
    return bytes_slice(word, 0, MIN(word.size, 40));
}
