#include "base/text/text.h"

#include "base/text/utf8.h"

/* From `first` to `last`, every character or every second one is a capital, and the small letters
 * lie in the same pattern from `small` on. The rows are in order. */
/* clang-format off */
static const struct {
    uint16_t first, last, step, small;
} capitals[] = {
    {u'À', u'Ö', 1, u'à'}, {u'Ø', u'Þ', 1, u'ø'}, {u'Ā', u'Į', 2, u'ā'}, {u'Ĳ', u'Ķ', 2, u'ĳ'},
    {u'Ĺ', u'Ň', 2, u'ĺ'}, {u'Ŋ', u'Ŷ', 2, u'ŋ'}, {u'Ÿ', u'Ÿ', 1, u'ÿ'}, {u'Ź', u'Ž', 2, u'ź'},
    {u'Ơ', u'Ơ', 1, u'ơ'}, {u'Ư', u'Ư', 1, u'ư'}, {u'Ș', u'Ț', 2, u'ș'}, {u'Ά', u'Ά', 1, u'ά'},
    {u'Έ', u'Ί', 1, u'έ'}, {u'Ό', u'Ό', 1, u'ό'}, {u'Ύ', u'Ώ', 1, u'ύ'}, {u'Α', u'Ρ', 1, u'α'},
    {u'Σ', u'Ϋ', 1, u'σ'}, {u'ς', u'ς', 1, u'σ'}, {u'Ѐ', u'Џ', 1, u'ѐ'}, {u'А', u'Я', 1, u'а'},
    {u'Ҋ', u'Ҿ', 2, u'ҋ'}, {u'Ạ', u'Ỹ', 2, u'ạ'},
};
/* clang-format on */

uint32_t text_lower_case(uint32_t c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A' + 'a';
    for (size_t i = 0; i < COUNT_OF(capitals) && c >= capitals[i].first; i++)
        if (c <= capitals[i].last && (c - capitals[i].first) % capitals[i].step == 0)
            return c - capitals[i].first + capitals[i].small;
    return c;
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

bool text_equal_ignoring_case(Bytes a, Bytes b)
{
    if (a.size != b.size) /* both cases of a letter are as long in UTF-8 */
        return false;
    while (a.size && b.size)
        if (compare_next(&a, &b) != 0)
            return false;
    return a.size == b.size;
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
            order = compare_next(&a, &b);
        }
    }
    return order ? order : compare_sizes(a, b);
}
