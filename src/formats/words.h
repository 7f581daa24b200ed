/* words.h: text as words with any white space between them, which is all that STL and PLY are. */
#pragma once

#include "base/bytes.h"

typedef struct {
    Bytes text;
    size_t at;
} Words;

/* Returns whether anything is left. */
static inline bool words_skip_space(Words *words)
{
    while (words->at < words->text.size && words->text.data[words->at] <= ' ')
        words->at++;
    return words->at < words->text.size;
}

/* Empty at the end. */
Bytes words_take(Words *words);

/* Takes the next word if it is a number, which may have a decimal comma, and need not be finite. */
bool words_take_number(Words *words, double *value);

/* Takes the rest of the line, and trims it. */
Bytes words_take_line(Words *words);

/* For a message. It counts from the start, so it is slow. */
size_t words_line_number(const Words *words);

/* For a message too: the next word in quotes, or "the end of the file". */
typedef struct {
    char text[48];
} WordQuote;

WordQuote words_quote(Words words);
