#include "formats/fbx/fbx_tree.h"

#include "base/text/number.h"
#include "formats/words.h"

#include <float.h>
#include <math.h>

void fbx_fail(FbxTree *tree, const uint8_t *place, const char *format, ...)
{
    if (tree->has_failed)
        return;
    tree->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    error_write_list(tree->error, format, arguments);
    va_end(arguments);
    size_t at = (size_t)(place - tree->file.data);
    if (tree->is_binary)
        error_write_prefix(tree->error, "byte %zu", at);
    else
        error_write_prefix(tree->error, "line %zu", words_line_number(&(Words){tree->file, at}));
}

bool fbx_spend(FbxTree *tree, const FbxNode *node, uint64_t size)
{
    if (size > tree->allowance)
        fbx_fail(tree, node->name.data,
                 "with this %.*s it expands past the limit for a file of its size",
                 BYTES_ARGUMENTS(node->name));
    tree->allowance -= MIN(size, tree->allowance);
    return !tree->has_failed;
}

static const FbxNode *find_from(const FbxNode *node, const char *name)
{
    for (Bytes wanted = bytes_of(name); node && !bytes_equal(node->name, wanted);)
        node = node->next;
    return node;
}

const FbxNode *fbx_child(const FbxNode *node, const char *name)
{
    return node ? find_from(node->child, name) : NULL;
}

const FbxNode *fbx_next(const FbxNode *node, const char *name)
{
    return node ? find_from(node->next, name) : NULL;
}

static bool has_value(const FbxNode *node, size_t index, FbxType type)
{
    return node && index < node->value_count && node->values[index].type == type;
}

double fbx_number(const FbxNode *node, size_t index, double fallback)
{
    if (has_value(node, index, FBX_INTEGER))
        return (double)node->values[index].integer;
    return has_value(node, index, FBX_NUMBER) && fabs(node->values[index].number) <= FLT_MAX
               ? node->values[index].number
               : fallback;
}

static int64_t as_integer(double number)
{
    return fabs(number) < 9e18 ? (int64_t)number : 0;
}

int64_t fbx_integer(const FbxNode *node, size_t index, int64_t fallback)
{
    if (has_value(node, index, FBX_NUMBER))
        return as_integer(node->values[index].number);
    return has_value(node, index, FBX_INTEGER) ? node->values[index].integer : fallback;
}

Bytes fbx_text(const FbxNode *node, size_t index)
{
    return has_value(node, index, FBX_TEXT) ? node->values[index].bytes : bytes_of("");
}

/* A double holds every time of the first 50 hours exactly. */
static inline void store(void *items, size_t index, FbxConversion conversion, double value)
{
    if (conversion == AS_FLOATS)
        ((float *)items)[index] = fabs(value) <= FLT_MAX ? (float)value : NAN;
    else if (conversion == AS_DOUBLES)
        ((double *)items)[index] = value;
    else if (conversion == AS_INT64)
        ((int64_t *)items)[index] = as_integer(value);
    else
        ((uint32_t *)items)[index] = (uint32_t)as_integer(value);
}

static void read_text_items(FbxTree *tree, const FbxValue *array, FbxConversion conversion,
                            void *items)
{
    Bytes rest = array->bytes;
    conversion = conversion == AS_FLOAT_BITS && tree->version < 7200 ? AS_FLOATS : conversion;
    for (size_t i = 0; i < array->count; i++) {
        while (rest.size && (*rest.data <= ' ' || *rest.data == ','))
            rest = bytes_skip(rest, 1);
        double value;
        size_t size = number_parse(rest, &value);
        if (!size || (size < rest.size && rest.data[size] > ' ' && rest.data[size] != ',')) {
            Words word = {bytes_take_until(&(Bytes){rest.data, rest.size}, ',')};
            if (!words_take_number(&word, &value)) {
                fbx_fail(tree, rest.data, "item %zu of an array of %u is not a number", i,
                         array->count);
                return;
            }
            size = word.at;
        }
        store(items, i, conversion, value);
        rest = bytes_skip(rest, size);
    }
}

static size_t binary_item_size(char type)
{
    return type == 'd' || type == 'l' ? 8 : type == 'f' || type == 'i' ? 4 : 1;
}

static inline double binary_item(const uint8_t *data, char type, size_t index)
{
    union {
        double d;
        int64_t l;
        float f;
        int32_t i;
    } item;
    if (type == 'd' || type == 'l') {
        memcpy(&item, data + 8 * index, 8);
        return type == 'd' ? item.d : (double)item.l;
    }
    if (type != 'f' && type != 'i')
        return data[index];
    memcpy(&item, data + 4 * index, 4);
    return type == 'f' ? (double)item.f : item.i;
}

/* It converts in place where it can, since each item is at most as large as it was. */
static void *read_binary_items(FbxTree *tree, const FbxValue *array, FbxConversion conversion,
                               size_t item_size)
{
    enum { ZLIB_HEADER_SIZE = 2 };
    size_t stored_size = binary_item_size(array->item_type), size = array->count * stored_size;
    const uint8_t *data = array->bytes.data;
    uint8_t *inflated = array->is_deflated ? memory_resize(NULL, size, 1) : NULL;
    bool is_whole = inflated ? array->bytes.size > ZLIB_HEADER_SIZE &&
                                   tree->codecs->inflate(bytes_skip(array->bytes, ZLIB_HEADER_SIZE),
                                                         inflated, size)
                             : array->bytes.size >= size;
    if (!is_whole) {
        fbx_fail(tree, data, "an array of %u items is damaged", array->count);
        return inflated;
    }
    data = inflated ? inflated : data;
    void *items = inflated && item_size <= stored_size
                      ? inflated
                      : memory_resize(NULL, array->count, item_size);
    if (array->item_type == (conversion == AS_INT32     ? 'i'
                             : conversion == AS_INT64   ? 'l'
                             : conversion == AS_DOUBLES ? 'd'
                                                        : 'f'))
        memmove(items, data, size);
    else
        for (size_t i = 0; i < array->count; i++)
            store(items, i, conversion == AS_FLOAT_BITS ? AS_FLOATS : conversion,
                  binary_item(data, array->item_type, i));
    if (items != inflated)
        memory_free(inflated);
    return memory_resize(items, array->count, item_size);
}

void *fbx_read_array(FbxTree *tree, const FbxNode *node, FbxConversion conversion, size_t *count)
{
    const FbxValue *array = has_value(node, 0, FBX_ARRAY) ? node->values : NULL;
    size_t item_size = conversion == AS_INT64 || conversion == AS_DOUBLES ? 8 : 4;
    *count = array ? array->count : node ? node->value_count : 0;
    void *items = NULL;
    if (*count && fbx_spend(tree, node, 8 * (uint64_t)*count)) {
        bool is_binary = array && array->item_type != 't';
        items = is_binary ? read_binary_items(tree, array, conversion, item_size)
                          : memory_resize(NULL, *count, item_size);
        if (array && !is_binary)
            read_text_items(tree, array, conversion, items);
        for (size_t i = 0; !array && i < *count; i++)
            store(items, i, conversion, fbx_number(node, i, 0));
    }
    if (!tree->has_failed)
        return items;
    memory_free(items);
    *count = 0;
    return NULL;
}
