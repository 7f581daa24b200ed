/* A node is where it ends, how many values it has and their size, its name, those values, and then
 * its children. The three numbers have 32 bits, or 64 from version 7500. Zeros end a list of nodes.
 */
#include "formats/fbx/fbx_tree.h"

enum { VERSION_AT = 23, HEADER_SIZE = 27, MOST_DEFLATE_RATIO = 1032 };

/* Zeros if it is not there. */
static Bytes take(FbxTree *tree, Bytes *rest, uint64_t size)
{
    static const uint8_t zeros[8];
    if (size > rest->size) {
        fbx_fail(tree, rest->data, "it is damaged or cut short");
        return (Bytes){zeros, 0};
    }
    Bytes taken = bytes_slice(*rest, 0, (size_t)size);
    *rest = bytes_skip(*rest, (size_t)size);
    return taken;
}

static uint64_t take_unsigned(FbxTree *tree, Bytes *rest, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, take(tree, rest, size).data, size);
    return value;
}

static FbxValue take_array(FbxTree *tree, Bytes *rest, char type)
{
    FbxValue value = {.type = FBX_ARRAY, .item_type = type};
    value.count = (uint32_t)take_unsigned(tree, rest, 4);
    value.is_deflated = take_unsigned(tree, rest, 4) != 0;
    value.bytes = take(tree, rest, take_unsigned(tree, rest, 4));
    if (!tree->has_failed &&
        value.count > (uint64_t)value.bytes.size * (value.is_deflated ? MOST_DEFLATE_RATIO : 1))
        fbx_fail(tree, value.bytes.data, "an array counts %u items, but has only %zu bytes",
                 value.count, value.bytes.size);
    return value;
}

static FbxValue take_value(FbxTree *tree, Bytes *rest)
{
    char type = (char)take_unsigned(tree, rest, 1);
    FbxValue value = {.type = FBX_INTEGER};
    float single;
    switch (type) {
    case 'C': /* a flag, or a letter in an old list of keys */
    case 'B':
    case 'Z':
        value.bytes = take(tree, rest, 1);
        value.integer = *value.bytes.data;
        value.type = value.integer >= 'A' ? FBX_TEXT : FBX_INTEGER;
        return value;
    case 'Y':
        value.integer = (int16_t)take_unsigned(tree, rest, 2);
        return value;
    case 'I':
        value.integer = (int32_t)take_unsigned(tree, rest, 4);
        return value;
    case 'L':
    case 'D':
        value.integer = (int64_t)take_unsigned(tree, rest, 8);
        value.type = type == 'D' ? FBX_NUMBER : FBX_INTEGER;
        return value;
    case 'F':
        memcpy(&single, take(tree, rest, 4).data, 4);
        return (FbxValue){.number = single, .type = FBX_NUMBER};
    case 'S':
    case 'R':
        return (FbxValue){take(tree, rest, take_unsigned(tree, rest, 4)), .type = FBX_TEXT};
    default:
        if (type && strchr("fdlibc", type))
            return take_array(tree, rest, type);
        fbx_fail(tree, rest->data, "it is damaged: no value has the type %d", type);
        return value;
    }
}

static FbxNode *take_nodes(FbxTree *tree, Bytes rest, int depth)
{
    size_t word = tree->version >= 7500 ? 8 : 4;
    FbxNode *first = NULL;
    for (FbxNode **link = &first; !tree->has_failed && (rest.size || depth == 0);
         link = &(*link)->next) {
        const uint8_t *start = rest.data;
        uint64_t end = take_unsigned(tree, &rest, word), count = take_unsigned(tree, &rest, word);
        uint64_t size = take_unsigned(tree, &rest, word);
        if (end == 0)
            break;
        Bytes body = take(tree, &rest, end - (uint64_t)(rest.data - tree->file.data));
        if (tree->has_failed)
            break;
        Bytes name = take(tree, &body, take_unsigned(tree, &body, 1));
        Bytes stored = take(tree, &body, size);
        if (count > stored.size / 2 || depth > FBX_MOST_DEPTH) {
            fbx_fail(tree, start, "it is damaged: a node has too many values, or lies too deep");
            break;
        }
        *link = ARENA_NEW(&tree->arena, FbxNode, 1);
        **link = (FbxNode){name, .value_count = (size_t)count};
        if (!fbx_spend(tree, *link, count * sizeof(FbxValue)))
            break;
        FbxValue *values = ARENA_NEW(&tree->arena, FbxValue, (size_t)count);
        for (size_t i = 0; i < count && !tree->has_failed; i++)
            values[i] = take_value(tree, &stored);
        (*link)->values = values;
        (*link)->child = take_nodes(tree, body, depth + 1);
    }
    return first;
}

void fbx_parse_binary(FbxTree *tree)
{
    Bytes rest = tree->file;
    Bytes header = take(tree, &rest, HEADER_SIZE);
    if (tree->has_failed)
        return;
    if (header.data[VERSION_AT - 1])
        fbx_fail(tree, header.data, "big-endian FBX files are not read");
    tree->version = read_u32_le(header.data + VERSION_AT);
    tree->root.child = take_nodes(tree, rest, 0);
}
