#include "base/text.h"

static int lower(uint8_t c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

bool text_equal_ignoring_case(Bytes a, Bytes b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (lower(a.data[i]) != lower(b.data[i]))
            return false;
    return true;
}

bool text_contains_ignoring_case(Bytes text, Bytes part)
{
    for (size_t at = 0; at + part.size <= text.size; at++)
        if (text_equal_ignoring_case(bytes_slice(text, at, part.size), part))
            return true;
    return false;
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
            order = lower(a.data[0]) - lower(b.data[0]);
            a = bytes_skip(a, 1);
            b = bytes_skip(b, 1);
        }
    }
    return order ? order : compare_sizes(a, b);
}
