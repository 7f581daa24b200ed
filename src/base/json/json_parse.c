/* A recursive-descent parser. Each parse_ function leaves its value on a stack. When a container
 * closes, its items move from there to the arena as one block, so that the tree can be indexed. */
#include "base/byte_mask.h"
#include "base/json/json.h"
#include "base/text/number.h"
#include "base/text/utf8.h"

#include <math.h>

typedef struct {
    Bytes text;
    size_t at;
    int depth;
    JsonStack stack;
    Buffer string; /* the one being unescaped */
    const char *lazy_key;
    JsonLazyList *lazy_list;
    Arena *arena;
    Error *error;
} Parser;

enum { END = -1 };

static inline int peek(const Parser *parser)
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
static inline int next(Parser *parser)
{
    int c = peek(parser);
    for (; c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t'); c = peek(parser))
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
static inline Bytes take_plain_run(Parser *parser, bool *is_ascii)
{
    const uint8_t *start = parser->text.data + parser->at;
    const uint8_t *end = parser->text.data + parser->text.size;
    const uint8_t *at = start;
    int all_bits = 0;
    for (; at < end && *at >= ' ' && *at != '"' && *at != '\\'; at++)
        all_bits |= *at;
    *is_ascii = all_bits < 0x80;
    parser->at += (size_t)(at - start);
    return (Bytes){start, (size_t)(at - start)};
}

/* Goes on with a string that cannot be copied as it lies. `content` holds its first run. */
static bool unescape(Parser *parser, Bytes *content)
{
    parser->string.size = 0;
    utf8_append_repaired(&parser->string, *content);
    while (take(parser, "\\")) {
        if (!parse_escape(parser))
            return false;
        utf8_append_repaired(&parser->string, take_plain_run(parser, &(bool){false}));
    }
    *content = buffer_bytes(&parser->string);
    if (content->size > JSON_MAX_SIZE)
        return error_set(parser->error, "a string is longer than the limit of 512 MB");
    return peek(parser) == '"' || expected(parser, "a closing quote");
}

/* The string in the arena, or NULL. */
static inline const char *take_string(Parser *parser, size_t *size)
{
    parser->at++;
    bool is_ascii;
    Bytes content = take_plain_run(parser, &is_ascii);
    if ((!is_ascii || peek(parser) != '"') && !unescape(parser, &content))
        return NULL;
    parser->at++;
    *size = content.size;
    return arena_string(parser->arena, content);
}

/* The caller fills in the value itself. */
static inline Json *push(Parser *parser, const char *key, JsonType type, size_t count, size_t start)
{
    array_push(&parser->stack, (Json){.key = key,
                                      .type = type & 7U,
                                      .count = count & JSON_MAX_SIZE,
                                      .offset = (uint32_t)start});
    return &array_last(&parser->stack);
}

static bool parse_string(Parser *parser, const char *key)
{
    size_t start = parser->at;
    size_t size;
    const char *string = take_string(parser, &size);
    if (string)
        push(parser, key, JSON_STRING, size, start)->string = string;
    return string != NULL;
}

static unsigned rounding_of_integer(Bytes text, double rounded)
{
    uint64_t magnitude = 0;
    for (size_t i = rounded < 0; i < text.size; i++) {
        if (text.data[i] - (unsigned)'0' > 9)
            return 0;
        magnitude = magnitude * 10 + (text.data[i] - (unsigned)'0');
    }
    return (unsigned)(magnitude + JSON_EXACT_BIAS - (uint64_t)fabs(rounded));
}

static inline bool parse_number(Parser *parser, const char *key)
{
    Json *value = push(parser, key, JSON_NUMBER, 0, parser->at);
    size_t size = number_parse_json(bytes_skip(parser->text, parser->at), &value->number);
    if (size == 0)
        return expected(parser, "a value");
    if (!isfinite(value->number))
        return error_set(parser->error, "the number is too large");
    if (fabs(value->number) >= 0x1p53 && fabs(value->number) < 0x1p64)
        value->count =
            rounding_of_integer(bytes_slice(parser->text, parser->at, size), value->number);
    parser->at += size;
    return true;
}

static bool parse_word(Parser *parser, const char *key, const char *word, JsonType type)
{
    push(parser, key, type, 0, parser->at)->boolean = *word == 't';
    return take(parser, word) || expected(parser, "a value");
}

static bool parse_container(Parser *parser, const char *key, JsonType type);

static inline bool parse_value(Parser *parser, const char *key)
{
    switch (next(parser)) {
    case '{':
        return parse_container(parser, key, JSON_OBJECT);
    case '[':
        return parse_container(parser, key, JSON_ARRAY);
    case '"':
        return parse_string(parser, key);
    case 't':
        return parse_word(parser, key, "true", JSON_BOOL);
    case 'f':
        return parse_word(parser, key, "false", JSON_BOOL);
    case 'n':
        return parse_word(parser, key, "null", JSON_NULL);
    default:
        return parse_number(parser, key);
    }
}

/* The size of the object that starts `text`, if that is valid. It looks only at braces and
 * backslashes. Of the quotes between those, 16 bytes at a time, it needs only the parity. */
static size_t measure_object(Bytes text)
{
    size_t at = 0;
    size_t depth = 0;
    bool is_in_string = false;
    while (at < text.size) {
        if (text.size - at >= BYTE_MASK_WIDTH) {
            const uint8_t *block = text.data + at;
            uint32_t plain = byte_mask_first(byte_mask(block, '{') | byte_mask(block, '}') |
                                             byte_mask(block, '\\'));
            is_in_string ^= __builtin_parity(byte_mask(block, '"') & ((1U << plain) - 1));
            at += plain;
            if (plain == BYTE_MASK_WIDTH)
                continue;
        }
        uint8_t c = text.data[at++];
        at += c == '\\';
        is_in_string ^= c == '"';
        depth += !is_in_string && c == '{';
        if (!is_in_string && c == '}' && --depth == 0)
            return at;
    }
    return text.size;
}

static bool skip_lazy_item(Parser *parser)
{
    int c = next(parser);
    array_push(&parser->lazy_list->starts, (uint32_t)parser->at);
    if (c == '{') {
        parser->at += measure_object(bytes_skip(parser->text, parser->at));
        return true;
    }
    bool ok = parse_value(parser, NULL);
    parser->stack.count -= ok;
    return ok;
}

static bool is_lazy_member(const Parser *parser, const char *key)
{
    return parser->depth == 1 && parser->lazy_key && key && strcmp(key, parser->lazy_key) == 0;
}

static inline bool parse_member(Parser *parser)
{
    if (next(parser) != '"')
        return expected(parser, "a key in double quotes");
    const char *key = take_string(parser, &(size_t){0});
    if (!key)
        return false;
    if (next(parser) != ':')
        return expected(parser, "':'");
    parser->at++;
    if (is_lazy_member(parser, key))
        parser->lazy_list->starts.count = 0; /* of members with one key, the last counts */
    return parse_value(parser, key);
}

static bool parse_container(Parser *parser, const char *key, JsonType type)
{
    bool is_lazy = is_lazy_member(parser, key);
    if (++parser->depth > JSON_MAX_DEPTH)
        return error_set(parser->error, "nesting is deeper than the limit of %d", JSON_MAX_DEPTH);
    int closer = type == JSON_ARRAY ? ']' : '}';
    size_t first = parser->stack.count;
    size_t start = parser->at++;
    for (bool has_more = next(parser) != closer; has_more; parser->at += has_more) {
        bool ok = type == JSON_OBJECT ? parse_member(parser)
                  : is_lazy           ? skip_lazy_item(parser)
                                      : parse_value(parser, NULL);
        if (!ok)
            return false;
        has_more = next(parser) == ',';
    }
    if (peek(parser) != closer)
        return expected(parser, type == JSON_ARRAY ? "',' or ']'" : "',' or '}'");
    parser->at++;
    parser->depth--;

    size_t count = parser->stack.count - first;
    const Json *items =
        count ? arena_copy(parser->arena, parser->stack.items + first, count * sizeof(Json)) : NULL;
    parser->stack.count = first;
    push(parser, key, type, count, start)->items = items;
    return true;
}

static void prefix_position(const Parser *parser)
{
    size_t column = 1;
    while (column <= parser->at && parser->text.data[parser->at - column] != '\n')
        column++;
    size_t line = json_line(parser->text, &(Json){.offset = (uint32_t)parser->at});
    error_write_prefix(parser->error, "line %zu, column %zu", line, column);
}

static const Json *parse_document(Parser *parser)
{
    if (parser->text.size > JSON_MAX_SIZE) {
        error_write(parser->error, "the JSON is larger than the limit of 512 MB");
        return NULL;
    }
    ArenaMark mark = arena_mark(parser->arena);
    take(parser, "\xEF\xBB\xBF");

    const Json *root = NULL;
    if (parse_value(parser, NULL) && (next(parser) == END || expected(parser, "the end"))) {
        root = arena_copy(parser->arena, parser->stack.items, sizeof *root);
    } else {
        prefix_position(parser);
        arena_rewind(parser->arena, mark);
    }
    array_free(&parser->stack);
    buffer_free(&parser->string);
    return root;
}

const Json *json_parse(Bytes text, Arena *arena, Error *error)
{
    return parse_document(&(Parser){.text = text, .arena = arena, .error = error});
}

const Json *json_parse_lazily(Bytes text, const char *key, JsonLazyList *list, Arena *arena,
                              Error *error)
{
    /* The arena keeps its first block from item to item. */
    list->text = text;
    arena_alloc(&list->arena, 0, 0);
    list->empty = arena_mark(&list->arena);

    const Json *root = parse_document(
        &(Parser){text, .lazy_key = key, .lazy_list = list, .arena = arena, .error = error});
    /* A fault inside an item may have shown only later. The plain way finds its true place. */
    return root ? root : json_parse(text, arena, error);
}

const Json *json_lazy_item(JsonLazyList *list, size_t index, Error *error)
{
    enum { DEPTH_OF_ITEMS = 2 };
    ASSERT(index < list->starts.count);
    arena_rewind(&list->arena, list->empty);
    list->stack.count = 0;
    Parser parser = {list->text,  list->starts.items[index], DEPTH_OF_ITEMS,
                     list->stack, .arena = &list->arena,     .error = error};
    bool ok = parse_value(&parser, NULL);
    if (!ok)
        prefix_position(&parser);
    list->stack = parser.stack;
    buffer_free(&parser.string);
    return ok ? list->stack.items : NULL;
}

void json_lazy_list_free(JsonLazyList *list)
{
    array_free(&list->starts);
    array_free(&list->stack);
    arena_free(&list->arena);
}
