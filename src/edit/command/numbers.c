#include "edit/command/numbers.h"

#include "base/text/number.h"
#include "base/text/text.h"

#include <ctype.h>
#include <float.h>

enum { MAX_DEPTH = 64, MAX_DIGITS = 64 };

/* A recursive-descent parser that computes as it goes:
 *
 *     sum     = product {("+" | "-") product}
 *     product = power {("*" | "/") power}
 *     power   = ("+" | "-") power | atom [unit] ["^" power]
 *     atom    = number [fraction] | "pi" | "(" sum ")"
 *
 * A mistake gives NaN, which every operation passes on. */
typedef struct {
    Bytes rest;
    const char *unit;       /* the field's */
    LengthUnit length_unit; /* of a bare number, if that is "m". Lengths are reckoned in it */
    int depth;
    Bytes ambiguous; /* a number such as "1,500", if there was one */
} Parser;

static bool take(Parser *parser, const char *token)
{
    Bytes rest = bytes_trim(parser->rest);
    size_t size = strlen(token);
    if (rest.size < size || !text_equal_ignoring_case(bytes_slice(rest, 0, size), bytes_of(token)))
        return false;
    parser->rest = bytes_skip(rest, size);
    return true;
}

static double parse_sum(Parser *parser);

/* Whether its comma could set off thousands, as in "1,500" but not in "0,500" or "1,50". */
static bool is_ambiguous(Bytes number)
{
    Bytes whole = bytes_take_until(&number, ',');
    return whole.size >= 1 && whole.size <= 3 && whole.data[0] != '0' && number.size == 3 &&
           isdigit(number.data[1]) && isdigit(number.data[2]);
}

static bool ask_which(Bytes number, Error *error)
{
    Bytes fraction = number;
    Bytes whole = bytes_take_until(&fraction, ',');
    return error_set(error, "%.*s can be read in two ways; type %.*s%.*s or %.*s.%.*s",
                     BYTES_ARGUMENTS(number), BYTES_ARGUMENTS(whole), BYTES_ARGUMENTS(fraction),
                     BYTES_ARGUMENTS(whole), BYTES_ARGUMENTS(fraction));
}

static double parse_atom(Parser *parser)
{
    if (take(parser, "pi"))
        return GLM_PI;
    if (take(parser, "(")) {
        double value = parse_sum(parser);
        return take(parser, ")") ? value : NAN;
    }
    Bytes rest = bytes_trim(parser->rest);
    uint8_t digits[MAX_DIGITS];
    size_t size = MIN(rest.size, sizeof digits);
    for (size_t i = 0; i < size; i++)
        digits[i] = rest.data[i] == ',' ? '.' : rest.data[i];
    double value = NAN;
    size_t used = number_parse((Bytes){digits, size}, &value);
    if (is_ambiguous(bytes_slice(rest, 0, used)))
        parser->ambiguous = bytes_slice(rest, 0, used);
    parser->rest = bytes_skip(rest, used);
    return used ? value : NAN;
}

static bool is_length(const Parser *parser)
{
    return strcmp(parser->unit, "m") == 0;
}

static bool starts_with_digit(const Parser *parser)
{
    Bytes rest = bytes_trim(parser->rest);
    return rest.size && isdigit(rest.data[0]);
}

static bool take_foot_mark(Parser *parser)
{
    return take(parser, "'") || take(parser, "′") || take(parser, "’") || take(parser, "ft");
}

static bool take_inch_mark(Parser *parser)
{
    return take(parser, "\"") || take(parser, "''") || take(parser, "″") || take(parser, "”") ||
           take(parser, "in");
}

/* In 3/8" and 9 3/8" the mark belongs to the whole, and not to the 8. Gives NaN for anything else.
 */
static double parse_inch_fraction(Parser *parser, double first)
{
    Parser ahead = *parser;
    bool is_mixed = !take(&ahead, "/");
    if (!starts_with_digit(&ahead))
        return NAN;
    double numerator = is_mixed ? parse_atom(&ahead) : first;
    double denominator = is_mixed && !take(&ahead, "/") ? NAN : parse_atom(&ahead);
    if (isnan(denominator) || !take_inch_mark(&ahead))
        return NAN;
    *parser = ahead;
    return (is_mixed ? first : 0) + numerator / denominator;
}

/* As in 9'-2', or 9'-30cm. */
static bool subtracts_other_unit(Parser ahead)
{
    take(&ahead, "-");
    parse_atom(&ahead);
    return !take_inch_mark(&ahead) &&
           (take_foot_mark(&ahead) || take(&ahead, "m") || take(&ahead, "cm"));
}

/* The inches after a number of feet need no mark. Plans write 5'-6", so a hyphen with no space
 * around it only joins the two. */
static double parse_more_inches(Parser *parser)
{
    if (parser->rest.size > 1 && parser->rest.data[0] == '-' && isdigit(parser->rest.data[1]) &&
        !subtracts_other_unit(*parser))
        parser->rest = bytes_skip(parser->rest, 1);
    if (!starts_with_digit(parser))
        return 0;
    double whole = parse_atom(parser), mixed = parse_inch_fraction(parser, whole);
    if (isnan(mixed))
        take_inch_mark(parser);
    return isnan(mixed) ? whole : mixed;
}

/* As in 1 m 20 cm. Gives metres. */
static double parse_more_centimetres(Parser *parser)
{
    if (!is_length(parser) || !starts_with_digit(parser))
        return 0;
    double count = parse_atom(parser);
    return take(parser, "cm") ? count / 100 : NAN;
}

/* `value` with the unit that follows it, if any, in the field's unit. */
static double parse_unit(Parser *parser, double value)
{
    static const struct {
        const char *typed, *field_unit;
        double factor;
    } units[] = {{"mm", "m", 0.001},         {"cm", "m", 0.01}, {"km", "m", 1000}, {"m", "m", 1},
                 {"rad", "°", 180 / GLM_PI}, {"deg", "°", 1},   {"%", "", 0.01}};
    double own = is_length(parser) ? length_unit_metres(parser->length_unit) : 1;
    if (is_length(parser)) {
        double inches = parse_inch_fraction(parser, value);
        if (!isnan(inches) || take_inch_mark(parser))
            return (isnan(inches) ? value : inches) * 0.0254 / own;
        if (take_foot_mark(parser))
            return (12 * value + parse_more_inches(parser)) * 0.0254 / own;
    }
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(units[i].field_unit, parser->unit) == 0 && take(parser, units[i].typed))
            return value * units[i].factor / own +
                   (units[i].factor == 1 ? parse_more_centimetres(parser) / own : 0);
    take(parser, parser->unit);
    return value;
}

static double parse_power(Parser *parser)
{
    if (parser->depth == MAX_DEPTH)
        return NAN;
    parser->depth++;
    double value;
    if (take(parser, "-") || take(parser, "−")) {
        value = -parse_power(parser);
    } else if (take(parser, "+")) {
        value = parse_power(parser);
    } else {
        value = parse_unit(parser, parse_atom(parser));
        if (take(parser, "^")) {
            double exponent = parse_power(parser);
            /* pow alone would forgive a mistake in 1^x and x^0. */
            value = isnan(value + exponent) ? NAN : pow(value, exponent);
        }
    }
    parser->depth--;
    return value;
}

static double parse_product(Parser *parser)
{
    for (double value = parse_power(parser);;) {
        if (take(parser, "*"))
            value *= parse_power(parser);
        else if (take(parser, "/"))
            value /= parse_power(parser);
        else
            return value;
    }
}

static double parse_sum(Parser *parser)
{
    for (double value = parse_product(parser);;) {
        if (take(parser, "+"))
            value += parse_product(parser);
        else if (take(parser, "-") || take(parser, "−"))
            value -= parse_product(parser);
        else
            return value;
    }
}

static double parse_entry(Parser *parser, double current)
{
    if (take(parser, "+="))
        return current + parse_sum(parser);
    if (take(parser, "-="))
        return current - parse_sum(parser);
    if (take(parser, "*="))
        return current * parse_sum(parser);
    if (take(parser, "/="))
        return current / parse_sum(parser);
    return parse_sum(parser);
}

bool number_from_typing(const Field *field, LengthUnit unit, const char *text, double current,
                        double *value, Error *error)
{
    Parser parser = {bytes_of(text), field->unit ? field->unit : "", unit};
    double own = is_length(&parser) ? length_unit_metres(unit) : 1;
    double result = own * parse_entry(&parser, current / own);
    if (isnan(result) || bytes_trim(parser.rest).size)
        return error_set(error, "type a number, or a sum such as 1.5 * 2");
    if (parser.ambiguous.size)
        return ask_which(parser.ambiguous, error);
    if (fabs(result) > FLT_MAX)
        return error_set(error, isinf(result) ? "that has no finite value" : "that is too large");
    if (field->min < field->max && (float)result < field->min)
        return error_set(error, "the least it can be is %g", field->min / own);
    if (field->min < field->max && (float)result > field->max)
        return error_set(error, "the most it can be is %g", field->max / own);
    if (field->type == FIELD_INT && result != rint(result))
        return error_set(error, "it must be a whole number");
    *value = result;
    return true;
}

double number_drag_distance(const Field *field, double current, double steps, bool is_fine)
{
    double step = pow(10, floor(log10(fmax(fabs(current), 1)))) / 100;
    if (field->type == FIELD_INT)
        step = fmax(step, 0.1);
    else if (field->unit && strcmp(field->unit, "°") == 0)
        step = 0.5;
    double grain = is_fine ? step / 10 : step;
    return rint(steps * step / grain) * grain;
}

double number_fit(const Field *field, double value)
{
    if (field->type == FIELD_INT)
        value = rint(value);
    return field->min < field->max ? CLAMP(value, field->min, field->max)
                                   : CLAMP(value, -FLT_MAX, FLT_MAX);
}

const char *number_display(float value, Arena *arena)
{
    double size = fabs((double)value);
    if (size < 9.5e-7)
        return "0";
    if (size >= 1e9)
        return arena_format(arena, "%.4g", (double)value);

    /* Three decimals, or as many as show three digits of a small number. A large one has fewer,
     * since a float holds only seven digits. */
    int exponent = (int)floor(log10(size));
    int decimals = MAX(CLAMP(6 - exponent, 1, 3), 2 - exponent);
    char *text = arena_format(arena, "%.*f", decimals, (double)value);
    size_t length = strlen(text);
    while (text[length - 1] == '0')
        length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return text;
}

const char *number_display_in(const Field *field, LengthUnit unit, float value, Arena *arena)
{
    if (!field_is_length(field) || unit == UNIT_METRES)
        return number_display(value, arena);
    if (unit != UNIT_FEET)
        return number_display(
            fabsf(value) < 9.5e-7F ? 0 : (float)(value / length_unit_metres(unit)), arena);
    Buffer text = {0};
    length_append(&text, value, unit);
    const char *copy = arena_string(arena, buffer_bytes(&text));
    buffer_free(&text);
    return copy;
}

const char *number_suffix(const Field *field, LengthUnit unit)
{
    return !field_is_length(field) ? field->unit
           : unit == UNIT_FEET     ? NULL
                                   : length_unit_options[unit];
}
