/* A node is `Name: value, value { children }`, where either of the last two may be missing. An
 * array is `*3 { a: 1,2,3 }`. A comment runs from ';' to the end of its line. */
#include "base/text/number.h"
#include "formats/fbx/fbx_tree.h"

typedef struct {
    FbxTree *tree;
    const uint8_t *at, *end;
    ARRAY(FbxValue) values;
} Parser;

/* Gives the next character that counts, or 0 at the end. */
static uint8_t peek(Parser *parser)
{
    for (bool is_comment = false; parser->at < parser->end; parser->at++) {
        is_comment =
            *parser->at == ';' || (is_comment && *parser->at != '\n' && *parser->at != '\r');
        if (!is_comment && *parser->at > ' ')
            return *parser->at;
    }
    return 0;
}

static bool skip(Parser *parser, uint8_t character)
{
    bool is_there = peek(parser) == character;
    parser->at += is_there;
    return is_there;
}

static Bytes peek_word(Parser *parser)
{
    peek(parser);
    const uint8_t *end = parser->at;
    while (end<parser->end && * end> ' ' && !strchr(":,{}\";", *end))
        end++;
    return (Bytes){parser->at, (size_t)(end - parser->at)};
}

static bool is_at_name(Parser *parser)
{
    Bytes word = peek_word(parser);
    return word.size && parser->at + word.size < parser->end && parser->at[word.size] == ':';
}

/* Takes all before `last`, and that. */
static Bytes take_until(Parser *parser, char last)
{
    const uint8_t *start = parser->at, *found = memchr(start, last, (size_t)(parser->end - start));
    if (!found)
        fbx_fail(parser->tree, start, "it is cut short: a %c is missing", last);
    parser->at = found ? found + 1 : parser->end;
    return (Bytes){start, found ? (size_t)(found - start) : 0};
}

/* Ids need all 64 bits. */
static FbxValue word_value(Bytes word)
{
    FbxValue value = {.type = FBX_INTEGER};
    uint64_t whole = 0;
    size_t is_negative = *word.data == '-', i = is_negative;
    for (; i < word.size && i < 20 && word.data[i] - (unsigned)'0' <= 9; i++)
        whole = 10 * whole + word.data[i] - '0';
    value.integer = (int64_t)(is_negative ? 0 - whole : whole);
    if (i < word.size || i == is_negative) {
        value.type = number_parse(word, &value.number) ? FBX_NUMBER : FBX_TEXT;
        value.bytes = word;
    }
    return value;
}

static FbxValue take_array(Parser *parser, Bytes count)
{
    double number = -1;
    number_parse(count, &number);
    Bytes items = skip(parser, '{') ? take_until(parser, '}') : (Bytes){0};
    bytes_take_until(&items, ':');
    if (!(number >= 0 && number <= (double)items.size)) {
        fbx_fail(parser->tree, count.data, "an array has fewer items than it counts");
        number = 0;
    }
    return (FbxValue){items, .count = (uint32_t)number, FBX_ARRAY, 't'};
}

static void take_values(Parser *parser, FbxNode *node)
{
    parser->values.count = 0;
    while (!parser->tree->has_failed) {
        if (skip(parser, ','))
            continue;
        Bytes word = peek_word(parser);
        if (skip(parser, '"')) {
            array_push(&parser->values, (FbxValue){take_until(parser, '"'), .type = FBX_TEXT});
        } else if (word.size && !is_at_name(parser)) {
            parser->at += word.size;
            array_push(&parser->values, *word.data == '*' ? take_array(parser, bytes_skip(word, 1))
                                                          : word_value(word));
        } else {
            break;
        }
        fbx_spend(parser->tree, node, 2 * sizeof(FbxValue));
    }
    node->value_count = parser->values.count;
    if (node->value_count)
        node->values = arena_copy(&parser->tree->arena, parser->values.items,
                                  node->value_count * sizeof(FbxValue));
}

static FbxNode *take_nodes(Parser *parser, int depth)
{
    FbxNode *first = NULL;
    for (FbxNode **link = &first; !parser->tree->has_failed; link = &(*link)->next) {
        if (depth ? skip(parser, '}') : !peek(parser))
            break;
        if (!is_at_name(parser) || depth > FBX_MOST_DEPTH) {
            fbx_fail(parser->tree, parser->at, "%s",
                     !peek(parser)            ? "it is cut short: a } is missing"
                     : depth > FBX_MOST_DEPTH ? "a node lies too deep"
                     : first || depth         ? "expected a name and a colon"
                                              : "it is not an FBX file");
            break;
        }
        *link = ARENA_NEW(&parser->tree->arena, FbxNode, 1);
        (*link)->name = take_until(parser, ':');
        take_values(parser, *link);
        if (skip(parser, '{'))
            (*link)->child = take_nodes(parser, depth + 1);
    }
    return first;
}

void fbx_parse_text(FbxTree *tree)
{
    Parser parser = {tree, tree->file.data, tree->file.data + tree->file.size};
    tree->root.child = take_nodes(&parser, 0);
    array_free(&parser.values);
    const FbxNode *version = fbx_child(fbx_child(&tree->root, "FBXHeaderExtension"), "FBXVersion");
    tree->version = (uint32_t)fbx_integer(version, 0, 0);
}
