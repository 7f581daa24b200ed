/* Both directions rest on one fact (Clinger, 1990): an integer below 2^53 and a power of ten up to
 * 10^22 are exact as doubles, so their product or quotient is correctly rounded. Nearly all numbers
 * in models and scenes fit. Doubles written out in full take one long division, and the rest go to
 * the C library. */
#include "base/text/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_EXACT_POWER = 22, MOST_EXACT_DIGITS = 19, MOST_FLOAT_DIGITS = 9 };
static const uint64_t largest_exact_integer = (uint64_t)1 << 53;

static double times_power_of_ten(double x, int exponent)
{
    static const double powers[LARGEST_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return exponent < 0 ? x / powers[-exponent] : x * powers[exponent];
}

/* Reads digits at `*at` into `*integer`, which may wrap, and returns how many there were. */
static inline size_t take_digits(Bytes text, size_t *at, uint64_t *integer)
{
    size_t start = *at;
    for (; *at < text.size && text.data[*at] - (unsigned)'0' <= 9; ++*at)
        *integer = *integer * 10 + (text.data[*at] - (unsigned)'0');
    return *at - start;
}

/* Returns whether it took a minus. */
static bool take_sign(Bytes text, size_t *at)
{
    bool has_sign = *at < text.size && (text.data[*at] == '-' || text.data[*at] == '+');
    return has_sign && text.data[(*at)++] == '-';
}

static bool has_exponent(Bytes text, size_t at)
{
    return at < text.size && (text.data[at] | 0x20) == 'e';
}

/* An "e" without digits is not part of the number. Large exponents saturate. */
static int take_exponent(Bytes text, size_t *at)
{
    if (!has_exponent(text, *at))
        return 0;
    size_t end = *at + 1;
    uint64_t magnitude = 0;
    bool is_negative = take_sign(text, &end);
    size_t digits = take_digits(text, &end, &magnitude);
    if (digits)
        *at = end;
    int exponent = digits > 4 ? 9999 : (int)magnitude;
    return is_negative ? -exponent : exponent;
}

static double parse_slowly(Bytes text)
{
    Buffer copy = {0};
    buffer_append(&copy, text.data, text.size);
    double value = strtod(buffer_string(&copy), NULL);
    buffer_free(&copy);
    return value;
}

/* integer / 10^decimals = integer / 5^decimals / 2^decimals. With both top bits set, the quotient
 * has ten bits more than a double; a remainder sets the lowest, so that it rounds as the exact one
 * would. Returns false if the numbers do not fit. */
static bool divide_exactly(uint64_t integer, int decimals, double *quotient)
{
#ifdef __SIZEOF_INT128__
    enum { LARGEST_POWER_OF_FIVE = 27 };
    if (decimals < 0 || decimals > LARGEST_POWER_OF_FIVE || integer == 0)
        return false;
    uint64_t divisor = 1;
    for (int i = 0; i < decimals; i++)
        divisor *= 5;
    int dividend_shift = __builtin_clzll(integer);
    int divisor_shift = __builtin_clzll(divisor);
    __uint128_t dividend = (__uint128_t)(integer << dividend_shift) << 63;
    divisor <<= divisor_shift;
    uint64_t bits = (uint64_t)(dividend / divisor);
    bits |= (__uint128_t)bits * divisor != dividend;
    *quotient = ldexp((double)bits, divisor_shift - dividend_shift - 63 - decimals);
    return true;
#else
    (void)integer, (void)decimals, (void)quotient;
    return false;
#endif
}

/* A number that has been read as integer * 10^-decimals, up to its exponent. */
typedef struct {
    uint64_t integer; /* it has wrapped if there were too many digits */
    size_t digits, decimals;
    bool is_negative;
} Significand;

static size_t count_leading_zeros(Bytes number)
{
    size_t count = 0;
    for (size_t i = 0; i < number.size && number.data[i] <= '0'; i++) /* signs and '.' are less */
        count += number.data[i] == '0';
    return count;
}

/* The rest of number_parse, for an exponent or many digits. `at` is where the significand ends. */
__attribute__((noinline)) static size_t finish_unusual(Bytes text, size_t at,
                                                       const Significand *read, double *value)
{
    enum { MOST_DECIMALS = 400 };
    size_t digits = read->digits - count_leading_zeros(bytes_slice(text, 0, at));
    int exponent = take_exponent(text, &at) - (int)MIN(read->decimals, MOST_DECIMALS);
    bool is_whole = digits <= MOST_EXACT_DIGITS && read->decimals <= MOST_DECIMALS;
    if (is_whole && read->integer <= largest_exact_integer && exponent >= -LARGEST_EXACT_POWER &&
        exponent <= LARGEST_EXACT_POWER)
        *value = times_power_of_ten((double)read->integer, exponent);
    else if (!is_whole || !divide_exactly(read->integer, -exponent, value))
        *value = parse_slowly(bytes_slice(text, 0, at));
    *value = copysign(*value, read->is_negative ? -1 : 1);
    return at;
}

size_t number_parse(Bytes text, double *value)
{
    enum { ALWAYS_EXACT_DIGITS = 15 };
    size_t at = 0;
    size_t decimals = 0;
    uint64_t integer = 0;
    bool is_negative = take_sign(text, &at);
    size_t digits = take_digits(text, &at, &integer);
    if (at < text.size && text.data[at] == '.') {
        at++;
        decimals = take_digits(text, &at, &integer);
        digits += decimals;
    }
    if (digits == 0)
        return 0;
    if (digits > ALWAYS_EXACT_DIGITS || has_exponent(text, at))
        return finish_unusual(text, at, &(Significand){integer, digits, decimals, is_negative},
                              value);
    double magnitude = times_power_of_ten((double)(int64_t)integer, -(int)decimals);
    *value = is_negative ? -magnitude : magnitude;
    return at;
}

/* Appends integer / 10^decimals without an exponent. */
static void append_decimal(Buffer *out, bool is_negative, uint64_t integer, int decimals)
{
    for (; decimals > 0 && integer % 10 == 0; decimals--)
        integer /= 10;

    char text[48];
    char *start = text + sizeof text;
    for (int place = 0; integer || place <= decimals; place++, integer /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + integer % 10);
    }
    if (is_negative)
        *--start = '-';
    buffer_append(out, start, (size_t)(text + sizeof text - start));
}

static void append_slowly(Buffer *out, double value, bool is_float)
{
    char text[32];
    for (int digits = 1; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double read_back = strtod(text, NULL);
        if (is_float ? (float)read_back == (float)value : read_back == value)
            break;
    }
    buffer_append_string(out, text);
}

void number_append_integer(Buffer *out, int64_t value)
{
    append_decimal(out, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

void number_append_float(Buffer *out, float value)
{
    ASSERT(isfinite(value));
    float magnitude = fabsf(value);
    if (magnitude == 0 || (magnitude >= 1e-7F && magnitude < 1e7F)) {
        /* Try more and more decimals until the rounded number reads back. */
        for (int decimals = 0; decimals <= 7 + MOST_FLOAT_DIGITS; decimals++) {
            double integer = rint(times_power_of_ten(magnitude, decimals));
            if ((float)times_power_of_ten(integer, -decimals) == magnitude) {
                append_decimal(out, value < 0, (uint64_t)integer, decimals);
                return;
            }
        }
    }
    append_slowly(out, value, true);
}

void number_append_double(Buffer *out, double value)
{
    ASSERT(isfinite(value));
    if (fabs(value) <= (double)largest_exact_integer && value == rint(value))
        number_append_integer(out, (int64_t)value);
    else
        append_slowly(out, value, false);
}
