/* text.h: the lines, words and numbers of OBJ and MTL files. */
#pragma once

#include "base/buffer.h"
#include "base/byte_mask.h"

typedef struct {
    const uint8_t *at, *end;
    size_t line_number; /* of the line last returned; set `lines_before` to count on from there */
    size_t lines_before;
    Buffer joined;
} LineReader;

enum { LINE_SLACK = 2 };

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

/* The size of the blank at `at`, or 0. Text copied from a web page has non-breaking ones. */
static inline size_t blank_size(const uint8_t *at)
{
    return is_blank(at[0]) ? 1 : at[0] == 0xC2 && at[1] == 0xA0 ? 2 : 0;
}

static inline bool is_line_break(uint8_t c)
{
    return c == '\n' || c == '\r';
}

static inline const uint8_t *find_line_break(const uint8_t *at, const uint8_t *end)
{
    for (; end - at >= BYTE_MASK_WIDTH; at += BYTE_MASK_WIDTH) {
        uint32_t breaks = byte_mask(at, '\n') | byte_mask(at, '\r');
        if (breaks)
            return at + byte_mask_first(breaks);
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
    for (size_t size; (size = blank_size(line->at));)
        line->at += size;
    return line->at < line->end && *line->at != '#';
}

/* Empty at the end of the line, or at a comment. */
static inline Bytes line_take_word(Line *line)
{
    if (!line_has_more(line))
        return (Bytes){line->at, 0};
    const uint8_t *start = line->at;
    while (line->at < line->end && !blank_size(line->at))
        line->at++;
    return (Bytes){start, (size_t)(line->at - start)};
}

/* All the rest, as a name that may hold spaces. 3ds Max writes "Material #25", so only a '#'
 * between blanks starts a comment here. */
Bytes line_rest(Line line);

/* Takes the next word if it is a finite number, perhaps with a decimal comma; else leaves it. */
bool line_take_float(Line *line, float *value);
bool line_take_double(Line *line, double *value);

/* Returns how many numbers there were, up to `most`. */
int line_take_floats(Line *line, float *values, int most);

/* For quoting a word in a message. */
static inline Bytes word_shortened(Bytes word)
{
    return bytes_slice(word, 0, MIN(word.size, 40));
}
