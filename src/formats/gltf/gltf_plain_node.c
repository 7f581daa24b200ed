#include "formats/gltf/gltf_plain_node.h"

#include "base/text/number.h"

typedef struct {
    const uint8_t *at, *end;
} Cursor;

static inline void skip_space(Cursor *cursor)
{
    for (const uint8_t *at; (at = cursor->at) < cursor->end && *at <= ' '; cursor->at++)
        if (*at != ' ' && *at != '\n' && *at != '\r' && *at != '\t')
            return;
}

static inline Bytes rest_of(const Cursor *cursor)
{
    return (Bytes){cursor->at, (size_t)(cursor->end - cursor->at)};
}

static inline bool take_byte(Cursor *cursor, uint8_t byte)
{
    skip_space(cursor);
    bool is_there = cursor->at < cursor->end && *cursor->at == byte;
    cursor->at += is_there;
    return is_there;
}

/* A macro, so that the key's size is a constant and the comparison needs no call. */
#define TAKE_KEY(cursor, key) take_quoted(cursor, "\"" key "\"", sizeof(key) + 1)

static inline bool take_quoted(Cursor *cursor, const char *quoted, size_t size)
{
    bool is_there = rest_of(cursor).size >= size && memcmp(cursor->at, quoted, size) == 0;
    cursor->at += is_there ? size : 0;
    return is_there;
}

static inline bool take_number(Cursor *cursor, double *value)
{
    skip_space(cursor);
    size_t size = number_parse_json(rest_of(cursor), value);
    cursor->at += size;
    return size && fabs(*value) <= FLT_MAX;
}

static inline bool take_floats(Cursor *cursor, float *values, int count)
{
    for (int i = 0; i < count; i++) {
        double value;
        if (!take_byte(cursor, i ? ',' : '[') || !take_number(cursor, &value))
            return false;
        values[i] = (float)value;
    }
    return take_byte(cursor, ']');
}

static bool take_index(Cursor *cursor, int32_t *index)
{
    double value;
    if (!take_number(cursor, &value) || value < 0 || value > INT32_MAX)
        return false;
    *index = (int32_t)value;
    return *index == value;
}

static bool take_name(Cursor *cursor, Bytes *name)
{
    if (!take_byte(cursor, '"'))
        return false;
    const uint8_t *at = cursor->at;
    while (at < cursor->end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
        at++;
    *name = (Bytes){cursor->at, (size_t)(at - cursor->at)};
    cursor->at = at + (at < cursor->end);
    return at < cursor->end && *at == '"';
}

static bool take_member(Cursor *cursor, PlainNode *node)
{
    skip_space(cursor);
    if (TAKE_KEY(cursor, "name"))
        return take_byte(cursor, ':') && take_name(cursor, &node->name);
    if (TAKE_KEY(cursor, "mesh"))
        return take_byte(cursor, ':') && take_index(cursor, &node->mesh);
    if (TAKE_KEY(cursor, "translation"))
        return take_byte(cursor, ':') && take_floats(cursor, node->pose.position.raw, 3) &&
               !vec3_is_far(node->pose.position);
    if (TAKE_KEY(cursor, "rotation"))
        return take_byte(cursor, ':') && take_floats(cursor, node->pose.rotation.raw, 4);
    return TAKE_KEY(cursor, "scale") && take_byte(cursor, ':') &&
           take_floats(cursor, node->pose.scale.raw, 3);
}

bool plain_node_read(Bytes text, PlainNode *node)
{
    Cursor cursor = {text.data, text.data + text.size};
    *node = (PlainNode){.mesh = MODEL_NONE, .pose = POSE_IDENTITY};
    if (!take_byte(&cursor, '{'))
        return false;
    do {
        if (!take_member(&cursor, node))
            return false;
    } while (take_byte(&cursor, ','));
    return take_byte(&cursor, '}');
}
