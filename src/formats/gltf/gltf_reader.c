#include "formats/gltf/gltf_reader.h"

#include "base/text/path.h"
#include "formats/limits.h"
#include "formats/names.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>

static const char *const list_keys[GLTF_LIST_COUNT] = {
    "accessors", "animations", "buffers", "bufferViews", "cameras", "images", "lights",
    "materials", "meshes",     "nodes",   "samplers",    "scenes",  "skins",  "textures"};

/* Values know where they start in the text, and that is enough to find the way to one: at each
 * level it lies in the last item that starts no later. So no reader has to carry a path along. */
static void append_path(Buffer *path, const Json *from, const Json *to)
{
    while (from != to) {
        size_t low = 0;
        for (size_t high = from->count; high - low > 1;) {
            size_t middle = low + (high - low) / 2;
            if (from->items[middle].offset <= to->offset)
                low = middle;
            else
                high = middle;
        }
        from = &from->items[low];
        if (from->key)
            buffer_format(path, "%s%s", path->size ? "." : "", from->key);
        else
            buffer_format(path, "[%zu]", low);
    }
}

static bool lies_in_open_node(const Gltf *gltf, const Json *where)
{
    const Json *last = gltf->open_node;
    while ((json_is(last, JSON_ARRAY) || json_is(last, JSON_OBJECT)) && last->count)
        last = &last->items[last->count - 1];
    return last && where->offset >= gltf->open_node->offset && where->offset <= last->offset;
}

static void describe(const Gltf *gltf, const Json *where, Error *out, const char *format,
                     va_list arguments)
{
    Buffer path = {0};
    if (where && lies_in_open_node(gltf, where)) {
        buffer_format(&path, "nodes[%u]", gltf->open_node_index);
        append_path(&path, gltf->open_node, where);
    } else if (where) {
        append_path(&path, gltf->document->root, where);
    }
    char text[sizeof out->message];
    vsnprintf(text, sizeof text, format, arguments);
    error_write(out, "%s%s%s", buffer_string(&path), path.size ? ": " : "", text);
    buffer_free(&path);
}

void gltf_note_fault(Gltf *gltf, const Json *where, const char *format, ...)
{
    if (gltf->has_failed)
        return;
    gltf->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(gltf, where, gltf->error, format, arguments);
    va_end(arguments);
}

void gltf_warn(Gltf *gltf, const Json *where, const char *format, ...)
{
    Error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(gltf, where, &warning, format, arguments);
    va_end(arguments);
    warnings_add(&gltf->side->out->warnings, "%s: %s",
                 path_file_name(gltf->side->finder.model_path), warning.message);
}

bool gltf_spend(Gltf *gltf, const Json *where, uint64_t bytes)
{
    uint64_t bytes_read = gltf->document->file_size + gltf->side->bytes_read;
    uint64_t limit = MIN(LIMIT_EXPANSION_ALLOWANCE + LIMIT_EXPANSION_FACTOR * bytes_read,
                         LIMIT_EXPANSION_CEILING);
    gltf->bytes_spent += bytes;
    if (gltf->bytes_spent > limit)
        gltf_note_fault(gltf, where, "the model expands past the limit of %llu MB for its size",
                        (unsigned long long)(limit / MEGABYTE));
    return !gltf->has_failed;
}

static bool check_type(Gltf *gltf, const Json *value, JsonType type)
{
    return value->type == type ||
           gltf_fail(gltf, value, "expected %s but found %s",
                     json_describe(&(Json){.type = type & 7U}), json_describe(value));
}

const Json *gltf_member(Gltf *gltf, const Json *object, const char *key, JsonType type)
{
    const Json *member = json_get(object, key);
    return member && member->type != JSON_NULL && check_type(gltf, member, type) ? member : NULL;
}

const Json *gltf_extension(Gltf *gltf, const Json *object, const char *name)
{
    return gltf_member(gltf, json_get(object, "extensions"), name, JSON_OBJECT);
}

bool gltf_require(Gltf *gltf, const Json *object, const char *key)
{
    const Json *member = json_get(object, key);
    return (member && member->type != JSON_NULL) ||
           gltf_fail(gltf, object, "\"%s\" is absent", key);
}

float gltf_float(Gltf *gltf, const Json *object, const char *key, float fallback)
{
    double number = json_number_or(gltf_member(gltf, object, key, JSON_NUMBER), fallback);
    return (float)CLAMP(number, -FLT_MAX, FLT_MAX);
}

static bool check_integer(Gltf *gltf, const Json *value)
{
    return check_type(gltf, value, JSON_NUMBER) &&
           ((value->number >= 0 && value->number <= UINT32_MAX &&
             value->number == (uint32_t)value->number) ||
            gltf_fail(gltf, value, "expected a whole number from 0 to %u but found %.15g",
                      UINT32_MAX, value->number));
}

uint32_t gltf_integer(Gltf *gltf, const Json *object, const char *key, uint32_t fallback)
{
    const Json *member = gltf_member(gltf, object, key, JSON_NUMBER);
    return member && check_integer(gltf, member) ? (uint32_t)member->number : fallback;
}

bool gltf_bool(Gltf *gltf, const Json *object, const char *key)
{
    return json_bool_or(gltf_member(gltf, object, key, JSON_BOOL), false);
}

const char *gltf_string(Gltf *gltf, const Json *object, const char *key, const char *fallback)
{
    return json_string_or(gltf_member(gltf, object, key, JSON_STRING), fallback);
}

int32_t gltf_as_index(Gltf *gltf, const Json *value, GltfList list)
{
    if (!check_integer(gltf, value))
        return MODEL_NONE;
    if (value->number < gltf_count(gltf, list))
        return (int32_t)value->number;
    gltf_note_fault(gltf, value, "there is no %s[%.0f]; the file has %u", list_keys[list],
                    value->number, gltf_count(gltf, list));
    return MODEL_NONE;
}

int32_t gltf_index(Gltf *gltf, const Json *object, const char *key, GltfList list)
{
    const Json *member = gltf_member(gltf, object, key, JSON_NUMBER);
    return member ? gltf_as_index(gltf, member, list) : MODEL_NONE;
}

bool gltf_floats(Gltf *gltf, const Json *object, const char *key, float *values, size_t count)
{
    const Json *member = gltf_member(gltf, object, key, JSON_ARRAY);
    return member && (json_floats(member, values, count) ||
                      gltf_fail(gltf, member, "expected %zu numbers, each below 3e38", count));
}

int gltf_option(Gltf *gltf, const Json *object, const char *key, const char *const *options)
{
    const char *text = gltf_string(gltf, object, key, options[0]);
    for (int i = 0; options[i]; i++)
        if (strcmp(text, options[i]) == 0)
            return i;
    gltf_note_fault(gltf, json_get(object, key), "\"%.40s\" is not a value that glTF defines",
                    text);
    return 0;
}

const char *gltf_name(Gltf *gltf, const Json *object)
{
    const char *name = json_string_or(json_get(object, "name"), "");
    name = *name ? name_copy(gltf->arena, bytes_of(name)) : name;
    return *name ? name : NULL;
}

const Json *gltf_open_node(Gltf *gltf, int32_t index)
{
    Error error;
    gltf->open_node = json_lazy_item(&gltf->document->nodes, (size_t)index, &error);
    gltf->open_node_index = (uint32_t)index;
    if (!gltf->open_node)
        gltf_note_fault(gltf, NULL, "%s", error.message);
    bool ok = gltf->open_node && check_type(gltf, gltf->open_node, JSON_OBJECT);
    return ok ? gltf->open_node : NULL;
}

void gltf_find_lists(Gltf *gltf)
{
    const Json *root = gltf->document->root;
    for (int list = 0; list < GLTF_LIST_COUNT; list++) {
        const Json *owner =
            list == GLTF_LIGHTS ? gltf_extension(gltf, root, "KHR_lights_punctual") : root;
        gltf->lists[list] = gltf_member(gltf, owner, list_keys[list], JSON_ARRAY);
        gltf->counts[list] = (uint32_t)json_length(gltf->lists[list]);
        for (uint32_t i = 0; i < gltf->counts[list]; i++)
            check_type(gltf, &gltf->lists[list]->items[i], JSON_OBJECT);
    }
    gltf->counts[GLTF_NODES] = (uint32_t)gltf->document->nodes.starts.count;
}
