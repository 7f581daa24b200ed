#include "scene/file/record_json.h"

#include "base/json/field_json.h"
#include "scene/prefab/overrides.h"

enum {
    MATERIAL_KEYS = COMPONENT_BIT(COMPONENT_NAME) | COMPONENT_BIT(COMPONENT_MATERIAL),
    MEMBER_KEYS = INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_MEMBER),
    OBJECT_KEYS =
        INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) | COMPONENT_BIT(COMPONENT_INSTANCE),

    /* An entity that may have one of these always does, so at its defaults it goes unwritten. */
    IMPLIED_COMPONENTS = CORE_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) | SETTINGS_COMPONENTS,
};

/* The components that this kind of entity may have. Any other key is unknown. */
static ComponentMask keys_for(Id id, const Json *json)
{
    if (id == SETTINGS_ID)
        return SETTINGS_COMPONENTS;
    if (json_get(json, "member_of"))
        return MEMBER_KEYS;
    if (json_get(json_get(json, "key"), "field") && !json_get(json, "hierarchy"))
        return COMPONENT_BIT(COMPONENT_KEY);
    return json_get(json, "material") && !json_get(json, "hierarchy") ? MATERIAL_KEYS : OBJECT_KEYS;
}

static bool inherits(const Record *record)
{
    return record_has(record, COMPONENT_INSTANCE) || record_has(record, COMPONENT_MEMBER);
}

static bool is_known_key(const Record *record, ComponentMask keys, const char *key)
{
    Component component;
    if (component_find(bytes_of(key), &component))
        return keys & COMPONENT_BIT(component);
    return strcmp(key, "id") == 0 ||
           (inherits(record) && (strcmp(key, "added") == 0 || strcmp(key, "removed") == 0));
}

static bool read_component(const Json *json, Component component, Pool *pool, Record *record,
                           FieldsRead *read, Error *error)
{
    const ComponentType *type = &component_types[component];
    void *value = record_add(record, component, NULL);
    read->given = type->is_scalar;
    bool ok = type->is_scalar ? field_read(type->fields->fields, json, pool, value, error)
                              : fields_read(type->fields, json, pool, value, read, error);
    return ok || error_prefix(error, "%s", type->key);
}

/* A name that is not one of our components belongs to a later version, and is kept as unknown. */
static bool read_component_list(const Json *list, ComponentMask *mask, bool *has_unknown,
                                Error *error)
{
    if (list && !json_is(list, JSON_ARRAY))
        return error_set(error, "%s: expected a list of component names", list->key);
    for (size_t i = 0; i < json_length(list); i++) {
        Component component;
        if (component_find(bytes_of(json_string_or(json_at(list, i), "")), &component))
            *mask |= COMPONENT_BIT(component) & OPTIONAL_COMPONENTS;
        else
            *has_unknown = true;
    }
    return true;
}

/* In an instance's line, the fields that are given are exactly those that it overrides. */
static bool read_overrides(const Json *json, const FieldMask *given, Record *record,
                           bool *has_unknown, Error *error)
{
    Overrides overrides = {0};
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++) {
        if (record_has(record, component))
            overrides_set(&overrides, component, given[component], record_value(record, component));
        record_remove(record, component);
    }
    if (!read_component_list(json_get(json, "added"), &overrides.added, has_unknown, error) ||
        !read_component_list(json_get(json, "removed"), &overrides.removed, has_unknown, error))
        return false;
    record_set_overrides(record, &overrides);
    return true;
}

bool record_from_json(const Json *json, Id home, Pool *pool, Record *record, Error *error)
{
    if (!json_is(json, JSON_OBJECT))
        return error_set(error, "expected an object but found %s", json_describe(json));
    if (!id_read(json_get(json, "id"), &record->id, error))
        return error_prefix(error, "id");
    if (!record->id)
        return error_set(error, "id: it cannot be zero or null");
    record->components = 0;
    record_set_home(record, home);

    ComponentMask keys = keys_for(record->id, json);
    FieldMask given[SAVED_COMPONENT_COUNT] = {0};
    FieldsRead read = {0};
    for (Component component = 0; component < SAVED_COMPONENT_COUNT; component++) {
        if (!(keys & COMPONENT_BIT(component)))
            continue;
        const Json *value = json_get(json, component_types[component].key);
        if (value && !read_component(value, component, pool, record, &read, error))
            return false;
        if (value)
            given[component] = read.given;
        else if (IMPLIED_COMPONENTS & COMPONENT_BIT(component))
            record_add(record, component, NULL);
    }
    if (inherits(record) && !read_overrides(json, given, record, &read.has_unknown_keys, error))
        return false;

    for (size_t i = 0; i < json->count; i++)
        read.has_unknown_keys |= !is_known_key(record, keys, json->items[i].key);
    if (read.has_unknown_keys)
        record_add(record, COMPONENT_UNKNOWN_KEYS, &(UnknownKeys){pool_add_json(pool, json)});
    return true;
}

typedef struct {
    const Record *record;
    const Pool *pool;
    const Json *original; /* the line as it was read, if it had unknown keys */
    JsonWriter *writer;
} LineWriter;

static bool has_unknown_fields(const FieldTable *table, const Json *object)
{
    for (size_t i = 0; json_is(object, JSON_OBJECT) && i < object->count; i++)
        if (!fields_find(table, bytes_of(object->items[i].key)))
            return true;
    return false;
}

static void write_component(const LineWriter *line, Component component)
{
    const Record *record = line->record;
    const ComponentType *type = &component_types[component];
    const Json *original = json_get(line->original, type->key);
    const void *value = record_const_value(record, component);
    FieldMask fields = 0;
    bool is_implied = true;
    if (record_has(record, component)) {
        fields = fields_differing(type->fields, value, type->fields->defaults);
        is_implied = IMPLIED_COMPONENTS & COMPONENT_BIT(component);
    } else if (component >= INHERITED_COMPONENT_COUNT || !inherits(record)) {
        return;
    } else if (record_has(record, COMPONENT_OVERRIDES)) {
        fields = record->values.overrides.fields[component];
        value = overrides_const_value(&record->values.overrides, component);
    }
    if (is_implied && !fields && !has_unknown_fields(type->fields, original))
        return;

    json_key(line->writer, type->key);
    if (type->is_scalar)
        field_write(type->fields->fields, value, line->pool, line->writer);
    else
        fields_write(type->fields, fields, value, line->pool, original, line->writer);
}

static void write_component_list(const LineWriter *line, const char *key, ComponentMask mask)
{
    const Json *original = json_get(line->original, key);
    Buffer names = {0};
    JsonWriter list = {&names};
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        if (mask & COMPONENT_BIT(component))
            json_write_string(&list, component_types[component].key);
    for (size_t i = 0; i < json_length(original); i++)
        if (!component_find(bytes_of(json_string_or(json_at(original, i), "")), &(Component){0}))
            json_write_value(&list, json_at(original, i));

    if (names.size) {
        json_begin_array(json_key(line->writer, key));
        json_write_raw(line->writer, buffer_bytes(&names));
        json_end_array(line->writer);
    }
    buffer_free(&names);
}

static void write_unknown_keys(const LineWriter *line)
{
    ComponentMask keys = keys_for(line->record->id, line->original);
    for (size_t i = 0; i < line->original->count; i++) {
        const Json *member = &line->original->items[i];
        bool is_list = strcmp(member->key, "added") == 0 || strcmp(member->key, "removed") == 0;
        bool was_inheriting =
            json_get(line->original, "prefab") || json_get(line->original, "member_of");
        if (!is_known_key(line->record, keys, member->key) && !(is_list && was_inheriting))
            json_write_value(json_key(line->writer, member->key), member);
    }
}

void record_to_json(const Record *record, const Pool *pool, JsonWriter *writer)
{
    Arena arena = {0};
    LineWriter line = {record, pool, NULL, writer};
    if (record_has(record, COMPONENT_UNKNOWN_KEYS))
        line.original = pool_json(pool, record->values.unknown_keys.json, &arena);

    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), record->id);
    for (Component component = 0; component < SAVED_COMPONENT_COUNT; component++)
        write_component(&line, component);
    if (inherits(record)) {
        bool has_any = record_has(record, COMPONENT_OVERRIDES);
        write_component_list(&line, "added", has_any ? record->values.overrides.added : 0);
        write_component_list(&line, "removed", has_any ? record->values.overrides.removed : 0);
    }
    if (line.original)
        write_unknown_keys(&line);
    json_end_object(writer);
    arena_free(&arena);
}
