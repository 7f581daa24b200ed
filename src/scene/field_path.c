#include "scene/field_path.h"

bool fields_report_unknown(const FieldTable *table, Bytes key, Error *error)
{
    error_write(error, "there is no field \"%.*s\"; the fields are %s", (int)MIN(key.size, 60),
                (const char *)key.data, table->fields[0].key);
    for (size_t i = 1; i < table->field_count; i++)
        error_write(error, "%s, %s", error->message, table->fields[i].key);
    return false;
}

/* Narrows a vector or colour to one of its numbers. */
static bool enter_number(Field *leaf, Bytes key, Error *error)
{
    size_t count = leaf->type == FIELD_QUAT ? 0 : field_float_count(leaf);
    if (count > 1) {
        for (size_t i = 0; i < count; i++) {
            if (key.size == 1 &&
                (key.data[0] == (uint8_t) "xyzw"[i] || key.data[0] == (uint8_t) "rgba"[i])) {
                leaf->type = FIELD_FLOAT;
                leaf->offset += i * sizeof(float);
                return true;
            }
        }
    }
    return error_set(error, "\"%s\" has no part \"%.*s\"", leaf->key, (int)MIN(key.size, 60),
                     (const char *)key.data);
}

static bool enter(FieldPath *path, Bytes key, Error *error)
{
    if (path->leaf.type != FIELD_GROUP)
        return enter_number(&path->leaf, key, error);

    const FieldTable *table = path->leaf.group;
    const Field *field = fields_find(table, key);
    if (!field)
        return fields_report_unknown(table, key, error);
    if (table == component_types[path->component].fields)
        path->rows = fields_bit(table, field);
    size_t base = path->leaf.offset;
    path->leaf = *field;
    path->leaf.offset += base;
    path->whole = path->leaf;
    return true;
}

bool field_path_parse(const char *text, FieldPath *path, Error *error)
{
    Bytes rest = bytes_of(text);
    *path = (FieldPath){0};
    if (!component_find(bytes_take_until(&rest, '.'), &path->component))
        return error_set(
            error,
            "there is no field \"%.100s\"; try the like of \"name\" or \"transform.position\"",
            text);

    const ComponentType *type = &component_types[path->component];
    path->rows = fields_all(type->fields);
    path->leaf = type->is_scalar
                     ? type->fields->fields[0]
                     : (Field){type->key, type->label, .type = FIELD_GROUP, .group = type->fields};
    while (rest.size && path->leaf.type != FIELD_JSON)
        if (!enter(path, bytes_take_until(&rest, '.'), error))
            return false;
    path->member = rest.size ? (const char *)rest.data : NULL;

    path->is_angles =
        path->component == COMPONENT_TRANSFORM && strcmp(path->leaf.key, "angles") == 0;
    if (path->component == COMPONENT_TRANSFORM && path->rows & TRANSFORM_ROTATION)
        path->rows |= TRANSFORM_ROTATION;
    return true;
}
