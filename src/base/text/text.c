#include "base/text/text.h"

#include "base/text/utf8.h"

uint32_t text_lower_case(uint32_t c)
{
    if (c >= 0x80)
        return unicode_fold_case(c);
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

LetterParts text_take_apart(uint32_t c)
{
    LetterParts parts = {1, {c}};
    if (c >= 0x80)
        parts.count = unicode_decompose(c, parts.code_points);
    parts.code_points[0] = text_lower_case(parts.code_points[0]);
    return parts;
}

static bool is_invisible(uint32_t c)
{
    bool is_space = c == ' ' || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
                    c == 0x202F || c == 0x205F || c == 0x3000;
    bool has_no_width =
        c == 0xAD || (c >= 0x200B && c <= 0x200D) || (c >= 0x2060 && c <= 0x2064) || c == 0xFEFF;
    return is_space || has_no_width || utf8_is_control(c);
}

bool text_is_blank(Bytes text)
{
    while (text.size)
        if (!is_invisible(utf8_take(&text)))
            return false;
    return true;
}

/* Takes one character from each. */
static int compare_next(Bytes *a, Bytes *b)
{
    return (int)text_lower_case(utf8_take(a)) - (int)text_lower_case(utf8_take(b));
}

/* The two cases of a letter may differ in size. */
static bool take_ignoring_case(Bytes *text, Bytes part)
{
    while (text->size && part.size)
        if (compare_next(text, &part) != 0)
            return false;
    return !part.size;
}

bool text_equal_ignoring_case(Bytes a, Bytes b)
{
    return take_ignoring_case(&a, b) && !a.size;
}

bool text_contains_ignoring_case(Bytes text, Bytes part)
{
    for (; text.size; utf8_take(&text))
        if (take_ignoring_case(&(Bytes){text.data, text.size}, part))
            return true;
    return !part.size;
}

static bool starts_with_digit(Bytes text)
{
    return text.size && text.data[0] >= '0' && text.data[0] <= '9';
}

/* Removes the digits that start `rest`, and returns them without leading zeros. */
static Bytes take_number(Bytes *rest)
{
    while (bytes_starts_with(*rest, "0"))
        *rest = bytes_skip(*rest, 1);
    Bytes number = {rest->data, 0};
    for (; starts_with_digit(*rest); number.size++)
        *rest = bytes_skip(*rest, 1);
    return number;
}

static int compare_sizes(Bytes a, Bytes b)
{
    return (a.size > b.size) - (a.size < b.size);
}

int text_compare_naturally(Bytes a, Bytes b)
{
    int order = 0;
    while (order == 0 && a.size && b.size) {
        if (starts_with_digit(a) && starts_with_digit(b)) {
            Bytes x = take_number(&a);
            Bytes y = take_number(&b);
            order = x.size == y.size ? memcmp(x.data, y.data, x.size) : compare_sizes(x, y);
        } else {
            order = compare_next(&a, &b);
        }
    }
    return order ? order : compare_sizes(a, b);
}
