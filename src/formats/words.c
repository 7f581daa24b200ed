#include "formats/words.h"

#include "base/text/number.h"
#include "base/text/text.h"

#include <math.h>
#include <stdio.h>

Bytes words_take(Words *words)
{
    words_skip_space(words);
    size_t start = words->at;
    while (words->at < words->text.size && words->text.data[words->at] > ' ')
        words->at++;
    return bytes_slice(words->text, start, words->at - start);
}

/* C libraries print what is not finite as "nan", "-inf", "1.#QNAN" and more. */
static bool parse_unusual(Bytes word, double *value)
{
    uint8_t copy[64];
    if (word.size == 0 || word.size > sizeof copy)
        return false;
    for (size_t i = 0; i < word.size; i++)
        copy[i] = word.data[i] == ',' ? '.' : word.data[i];
    if (number_parse((Bytes){copy, word.size}, value) == word.size)
        return true;
    *value = NAN;
    return text_contains_ignoring_case(word, bytes_of("nan")) ||
           text_contains_ignoring_case(word, bytes_of("inf")) ||
           text_contains_ignoring_case(word, bytes_of("#ind"));
}

bool words_take_number(Words *words, double *value)
{
    words_skip_space(words);
    Bytes rest = bytes_skip(words->text, words->at);
    size_t size = number_parse(rest, value);
    if (size && (size == rest.size || rest.data[size] <= ' ')) {
        words->at += size;
        return true;
    }
    Words ahead = *words;
    bool is_number = parse_unusual(words_take(&ahead), value);
    words->at = is_number ? ahead.at : words->at;
    return is_number;
}

Bytes words_take_line(Words *words)
{
    size_t start = words->at;
    while (words->at < words->text.size && words->text.data[words->at] != '\n' &&
           words->text.data[words->at] != '\r')
        words->at++;
    return bytes_trim(bytes_slice(words->text, start, words->at - start));
}

size_t words_line_number(const Words *words)
{
    size_t feeds = 0, returns = 0;
    for (size_t i = 0; i < words->at; i++) {
        feeds += words->text.data[i] == '\n';
        returns += words->text.data[i] == '\r';
    }
    return 1 + MAX(feeds, returns);
}

WordQuote words_quote(Words words)
{
    WordQuote quote = {"the end of the file"};
    Bytes word = words_take(&words);
    if (word.size)
        snprintf(quote.text, sizeof quote.text, "\"%.*s\"", (int)MIN(word.size, 40), word.data);
    return quote;
}
