/* A recursive-descent parser. A container's items gather on a stack and move to the arena as one
 * block when it closes, so that the finished tree can be indexed. */
#include "base/array.h"
#include "base/json.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>

typedef struct {
    Bytes text;
    size_t at;
    int depth;
    ARRAY(Json) stack;
    Buffer string; /* the one being unescaped */
    Arena *arena;
    Error *error;
} Parser;

enum { END = -1 };

static int peek(const Parser *parser)
{
    return parser->at < parser->text.size ? parser->text.data[parser->at] : END;
}

static bool take(Parser *parser, const char *word)
{
    if (!bytes_starts_with(bytes_skip(parser->text, parser->at), word))
        return false;
    parser->at += strlen(word);
    return true;
}

/* Skips white space and returns what follows. */
static int next(Parser *parser)
{
    int c = peek(parser);
    for (; c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek(parser))
        parser->at++;
    return c;
}

static bool expected(Parser *parser, const char *what)
{
    Bytes rest = bytes_skip(parser->text, parser->at);
    if (rest.size == 0)
        return error_set(parser->error, "the JSON ends where %s should be", what);
    if (bytes_starts_with(rest, "<<<<<<<") || bytes_starts_with(rest, "=======") ||
        bytes_starts_with(rest, ">>>>>>>"))
        return error_set(parser->error, "a merge-conflict marker; resolve the conflict first");
    int size = (int)MAX(utf8_sequence_size(rest), 1);
    return error_set(parser->error, "invalid JSON: expected %s but found '%.*s'", what, size,
                     (const char *)rest.data);
}

static bool parse_hex_unit(Parser *parser, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, parser->at++) {
        unsigned digit = (unsigned)peek(parser) - '0';
        unsigned letter = ((unsigned)peek(parser) | 0x20) - 'a';
        if (digit > 9 && letter > 5)
            return expected(parser, "a hex digit");
        *unit = *unit << 4 | (digit <= 9 ? digit : letter + 10);
    }
    return true;
}

static bool parse_unicode_escape(Parser *parser)
{
    uint32_t unit;
    if (!parse_hex_unit(parser, &unit))
        return false;
    size_t after_unit = parser->at;
    uint32_t low;
    if (take(parser, "\\u") && parse_hex_unit(parser, &low) && utf16_join(unit, low))
        unit = utf16_join(unit, low);
    else
        parser->at = after_unit;
    utf8_append(&parser->string, unit);
    return true;
}

/* Starts after the backslash. */
static bool parse_escape(Parser *parser)
{
    if (take(parser, "u"))
        return parse_unicode_escape(parser);
    static const char letters[] = "\"\\/bfnrt";
    const char *letter = peek(parser) > 0 ? strchr(letters, peek(parser)) : NULL;
    if (!letter)
        return expected(parser, "an escape such as \\\\ or \\n");
    buffer_append_byte(&parser->string, (uint8_t) "\"\\/\b\f\n\r\t"[letter - letters]);
    parser->at++;
    return true;
}

/* Takes bytes up to a quote, a backslash or a control character. */
static Bytes take_plain_run(Parser *parser, bool *is_ascii)
{
    size_t start = parser->at;
    int all_bits = 0;
    for (int c; (c = peek(parser)) >= ' ' && c != '"' && c != '\\'; parser->at++)
        all_bits |= c;
    *is_ascii = all_bits < 0x80;
    return bytes_slice(parser->text, start, parser->at - start);
}

static bool parse_string(Parser *parser, Json *value)
{
    parser->at++;
    bool is_ascii;
    Bytes content = take_plain_run(parser, &is_ascii);
    if (!is_ascii || peek(parser) != '"') {
        parser->string.size = 0;
        utf8_append_repaired(&parser->string, content);
        while (take(parser, "\\")) {
            if (!parse_escape(parser))
                return false;
            utf8_append_repaired(&parser->string, take_plain_run(parser, &is_ascii));
        }
        content = buffer_bytes(&parser->string);
    }
    if (peek(parser) != '"')
        return expected(parser, "a closing quote");
    if (content.size > JSON_MAX_SIZE)
        return error_set(parser->error, "a string is longer than the limit of 512 MB");
    parser->at++;
    value->type = JSON_STRING;
    value->string = arena_string(parser->arena, content);
    value->count = content.size & JSON_MAX_SIZE;
    return true;
}

static bool is_digit_at(Bytes text, size_t at)
{
    return at < text.size && text.data[at] >= '0' && text.data[at] <= '9';
}

static bool parse_number(Parser *parser, Json *value)
{
    Bytes rest = bytes_skip(parser->text, parser->at);
    size_t first_digit = peek(parser) == '-';
    if (!is_digit_at(rest, first_digit))
        return expected(parser, "a value");
    size_t size = number_parse(rest, &value->number);
    if (!isfinite(value->number))
        return error_set(parser->error, "the number is too large");
    value->type = JSON_NUMBER;
    parser->at += size;
    return true;
}

static bool parse_value(Parser *parser, Json *value);

static bool parse_item(Parser *parser, JsonType container)
{
    Json key = {0};
    if (container == JSON_OBJECT) {
        if (next(parser) != '"')
            return expected(parser, "a key in double quotes");
        if (!parse_string(parser, &key))
            return false;
        if (next(parser) != ':')
            return expected(parser, "':'");
        parser->at++;
    }
    Json item = {.key = container == JSON_OBJECT ? key.string : NULL};
    if (!parse_value(parser, &item))
        return false;
    array_push(&parser->stack, item);
    return true;
}

static bool parse_container(Parser *parser, JsonType type, Json *value)
{
    if (++parser->depth > JSON_MAX_DEPTH)
        return error_set(parser->error, "nesting is deeper than the limit of %d", JSON_MAX_DEPTH);
    int closer = type == JSON_ARRAY ? ']' : '}';
    size_t first = parser->stack.count;
    parser->at++;
    for (bool has_more = next(parser) != closer; has_more; parser->at += has_more) {
        if (!parse_item(parser, type))
            return false;
        has_more = next(parser) == ',';
    }
    if (peek(parser) != closer)
        return expected(parser, type == JSON_ARRAY ? "',' or ']'" : "',' or '}'");
    parser->at++;
    parser->depth--;

    size_t count = parser->stack.count - first;
    value->type = type & 7U;
    value->count = count & JSON_MAX_SIZE;
    if (count)
        value->items = arena_copy(parser->arena, parser->stack.items + first, count * sizeof(Json));
    parser->stack.count = first;
    return true;
}

static bool parse_value(Parser *parser, Json *value)
{
    int c = next(parser);
    value->offset = (uint32_t)parser->at;
    switch (c) {
    case '{':
        return parse_container(parser, JSON_OBJECT, value);
    case '[':
        return parse_container(parser, JSON_ARRAY, value);
    case '"':
        return parse_string(parser, value);
    case 't':
    case 'f':
        value->type = JSON_BOOL;
        value->boolean = c == 't';
        return take(parser, c == 't' ? "true" : "false") || expected(parser, "a value");
    case 'n':
        return take(parser, "null") || expected(parser, "a value");
    default:
        return parse_number(parser, value);
    }
}

static void prefix_position(const Parser *parser)
{
    size_t column = 1;
    while (column <= parser->at && parser->text.data[parser->at - column] != '\n')
        column++;
    size_t line = json_line(parser->text, &(Json){.offset = (uint32_t)parser->at});
    error_write_prefix(parser->error, "line %zu, column %zu", line, column);
}

const Json *json_parse(Bytes text, Arena *arena, Error *error)
{
    if (text.size > JSON_MAX_SIZE) {
        error_write(error, "the JSON is larger than the limit of 512 MB");
        return NULL;
    }
    ArenaMark mark = arena_mark(arena);
    Parser parser = {.text = text, .arena = arena, .error = error};
    take(&parser, "\xEF\xBB\xBF");

    Json *root = ARENA_NEW(arena, Json, 1);
    if (!parse_value(&parser, root) || (next(&parser) != END && !expected(&parser, "the end"))) {
        prefix_position(&parser);
        arena_rewind(arena, mark);
        root = NULL;
    }
    array_free(&parser.stack);
    buffer_free(&parser.string);
    return root;
}
