#include "formats/obj/text.h"

#include "base/text/number.h"

#include <float.h>
#include <math.h>

Line line_reader_join(LineReader *reader)
{
    /* A comment that ends in a Windows folder's name must not swallow the next line. */
    const uint8_t *first = reader->at;
    while (first < reader->end && is_blank(*first))
        first++;
    bool is_comment = first < reader->end && *first == '#';

    Buffer *joined = &reader->joined;
    joined->size = 0;
    for (;; reader->lines_before++) {
        const uint8_t *end = find_line_break(reader->at, reader->end);
        const uint8_t *backslash = is_comment ? NULL : find_continuation(reader->at, end);
        buffer_append(joined, reader->at, (size_t)((backslash ? backslash : end) - reader->at));
        reader->at = skip_line_break(end, reader->end);
        if (!backslash)
            break;
        buffer_append_byte(joined, ' ');
    }
    size_t size = joined->size;
    memset(buffer_extend(joined, LINE_SLACK), 0, LINE_SLACK);
    return (Line){joined->data, joined->data + size};
}

Bytes line_rest(Line line)
{
    const uint8_t *end = line.at;
    while (end < line.end &&
           !(is_blank(end[0]) && end[1] == '#' && (end + 2 == line.end || is_blank(end[2]))))
        end++;
    line_has_more(&line); /* for the blanks that it skips */
    return bytes_trim((Bytes){line.at, end > line.at ? (size_t)(end - line.at) : 0});
}

static bool ends_number(const Line *line, const uint8_t *at)
{
    /* A comment may follow at once, but Microsoft's "1.#QNAN" is no number. */
    return at == line->end || blank_size(at) || (*at == '#' && at[-1] != '.');
}

/* As number_parse, for the whole word. */
static size_t parse_with_comma(const Line *line, double *number)
{
    uint8_t text[400]; /* room for the largest double, written out in full */
    size_t size = 0;
    for (const uint8_t *at = line->at; !ends_number(line, at) && size < sizeof text; at++)
        text[size++] = *at == ',' ? '.' : *at;
    return number_parse((Bytes){text, size}, number);
}

bool line_take_double(Line *line, double *value)
{
    if (!line_has_more(line))
        return false;
    double number;
    size_t size = number_parse((Bytes){line->at, (size_t)(line->end - line->at)}, &number);
    if (size == 0 || line->at[size] == ',')
        size = parse_with_comma(line, &number);
    if (size == 0 || !ends_number(line, line->at + size) || fabs(number) > FLT_MAX)
        return false;
    *value = number;
    line->at += size;
    return true;
}

bool line_take_float(Line *line, float *value)
{
    double number;
    if (!line_take_double(line, &number))
        return false;
    *value = (float)number;
    return true;
}

int line_take_floats(Line *line, float *values, int most)
{
    int count = 0;
    while (count < most && line_take_float(line, &values[count]))
        count++;
    return count;
}
