#include "base/json/field_json.h"

#include "base/far.h"

#include <float.h>
#include <math.h>

static bool wrong_type(const char *wanted, const Json *json, Error *error)
{
    return error_set(error, "expected %s but found %s", wanted, json_describe(json));
}

bool id_read(const Json *json, Id *id, Error *error)
{
    if (json_is(json, JSON_NULL)) {
        *id = 0;
        return true;
    }
    if (!json_is(json, JSON_STRING))
        return wrong_type("an id", json, error);
    if (!id_parse(bytes_of(json->string), id))
        return error_set(error, "\"%.40s\" is not an id of 16 hex digits", json->string);
    return true;
}

static bool check_number(const Field *field, const Json *json, Error *error)
{
    if (!json_is(json, JSON_NUMBER))
        return wrong_type("a number", json, error);
    if (fabs(json->number) > FLT_MAX)
        return error_set(error, "%g is too large", json->number);
    float number = (float)json->number;
    if (field->min < field->max && (number < field->min || number > field->max))
        return error_set(error, "%g is outside the range %g to %g", json->number,
                         (double)field->min, (double)field->max);
    return true;
}

static bool normalize_quaternion(float *q, Error *error)
{
    double length = hypot((double)hypotf(q[0], q[1]), hypotf(q[2], q[3]));
    if (length < 1e-12)
        return error_set(error, "a rotation cannot be all zeros; no rotation is [0,0,0,1]");
    /* One that is unit but for rounding stays as written, so that load and save change nothing. */
    if (fabs(length - 1) > 1e-5)
        for (int i = 0; i < 4; i++)
            q[i] = (float)(q[i] / length);
    return true;
}

static bool read_vector(const Field *field, const Json *json, float *value, Error *error)
{
    size_t count = field_float_count(field);
    bool is_opaque_color = field->type == FIELD_COLOR_ALPHA && json_length(json) == 3;
    if (json_length(json) != count && !is_opaque_color)
        return error_set(error, "expected a list of %zu numbers", count);

    float numbers[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < json->count; i++) {
        if (!check_number(field, &json->items[i], error))
            return false;
        numbers[i] = (float)json->items[i].number;
    }
    if (field->type == FIELD_QUAT && !normalize_quaternion(numbers, error))
        return false;
    memcpy(value, numbers, count * sizeof *value);
    for (size_t i = 0; field->remainder_step && i < count; i++)
        value[i + field->remainder_step] = far_remainder(json->items[i].number);
    return true;
}

static bool read_scalar(const Field *field, const Json *json, void *value, Error *error)
{
    if (!check_number(field, json, error))
        return false;
    if (field->remainder_step)
        ((float *)value)[field->remainder_step] = far_remainder(json->number);
    if (field->type == FIELD_DOUBLE)
        *(double *)value = json->number;
    else if (field->type == FIELD_FLOAT)
        *(float *)value = (float)json->number;
    else if (json->number == rint(json->number) && fabs(json->number) <= INT32_MAX)
        *(int32_t *)value = (int32_t)json->number;
    else
        return error_set(error, "%g is not a whole number", json->number);
    return true;
}

static bool read_option(const Field *field, const Json *json, void *value, Error *error)
{
    const char *text = json_string_or(json, NULL);
    for (int32_t i = 0; text && field->options[i]; i++) {
        if (strcmp(field->options[i], text) == 0) {
            memcpy(value, &i, sizeof i);
            return true;
        }
    }
    error_write(error, "expected one of: %s", field->options[0]);
    for (size_t i = 1; field->options[i]; i++)
        error_write(error, "%s, %s", error->message, field->options[i]);
    return false;
}

static bool read_text(const Json *json, Pool *pool, Pooled *value, Error *error)
{
    if (!json_is(json, JSON_STRING))
        return wrong_type("text", json, error);
    if (json->count > FIELD_MAX_TEXT_SIZE)
        return error_set(error, "the text is longer than %d bytes", FIELD_MAX_TEXT_SIZE);
    *value = pool_add_string(pool, json->string);
    return true;
}

static bool read_id_list(const Json *json, Pool *pool, Pooled *value, Error *error)
{
    if (!json_is(json, JSON_ARRAY))
        return wrong_type("a list of ids", json, error);
    Id *ids = NEW(Id, json->count);
    bool ok = true;
    for (size_t i = 0; ok && i < json->count; i++)
        ok = id_read(&json->items[i], &ids[i], error);
    if (ok)
        *value = pool_add_ids(pool, (IdList){ids, json->count});
    memory_free(ids);
    return ok;
}

Pooled pool_add_json(Pool *pool, const Json *json)
{
    Buffer text = {0};
    if (!json_is(json, JSON_NULL))
        json_write_value(&(JsonWriter){&text}, json);
    Pooled handle = pool_add(pool, buffer_bytes(&text));
    buffer_free(&text);
    return handle;
}

Pooled pool_take_json(Pool *pool, Buffer *text)
{
    Arena arena = {0};
    Pooled handle = pool_add_json(pool, json_parse(buffer_bytes(text), &arena, &(Error){0}));
    arena_free(&arena);
    buffer_free(text);
    return handle;
}

const Json *pool_json(const Pool *pool, Pooled handle, Arena *arena)
{
    return handle.index ? json_parse(pool_bytes(pool, handle), arena, &(Error){0}) : NULL;
}

bool field_read(const Field *field, const Json *json, Pool *pool, void *owner, Error *error)
{
    void *value = field_value(field, owner);
    switch (field->type) {
    case FIELD_BOOL:
        if (!json_is(json, JSON_BOOL))
            return wrong_type("true or false", json, error);
        *(bool *)value = json_bool_or(json, false);
        return true;
    case FIELD_INT:
    case FIELD_FLOAT:
    case FIELD_DOUBLE:
        return read_scalar(field, json, value, error);
    case FIELD_ENUM:
        return read_option(field, json, value, error);
    case FIELD_TEXT:
        return read_text(json, pool, value, error);
    case FIELD_ID:
        return id_read(json, value, error);
    case FIELD_ID_LIST:
        return read_id_list(json, pool, value, error);
    case FIELD_JSON:
        *(Pooled *)value = pool_add_json(pool, json);
        return true;
    case FIELD_GROUP:
        return fields_read(field->group, json, pool, value, &(FieldsRead){0}, error);
    default:
        return read_vector(field, json, value, error);
    }
}

bool fields_read(const FieldTable *table, const Json *object, Pool *pool, void *value,
                 FieldsRead *read, Error *error)
{
    if (!json_is(object, JSON_OBJECT))
        return wrong_type("an object", object, error);

    for (size_t i = 0; i < object->count; i++) {
        const Json *member = &object->items[i];
        const Field *field = fields_find(table, bytes_of(member->key));
        FieldsRead inner = {.has_unknown_keys = !field};
        if (field) {
            bool ok = field->type == FIELD_GROUP
                          ? fields_read(field->group, member, pool, field_value(field, value),
                                        &inner, error)
                          : field_read(field, member, pool, value, error);
            if (!ok)
                return error_prefix(error, "%s", field->key);
            read->given |= fields_bit(table, field);
        }
        read->has_unknown_keys |= inner.has_unknown_keys;
    }
    return true;
}

static void write_id_list(IdList ids, JsonWriter *writer)
{
    json_begin_array(writer);
    for (size_t i = 0; i < ids.count; i++)
        json_write_id(writer, ids.items[i]);
    json_end_array(writer);
}

void json_write_coordinate(JsonWriter *writer, double coordinate)
{
    if (is_far(coordinate))
        json_write_double(writer, coordinate);
    else
        json_write_float(writer, (float)coordinate);
}

static void write_number(const Field *field, const void *owner, size_t index, JsonWriter *writer)
{
    if (field->remainder_step)
        json_write_coordinate(writer, field_number(field, owner, index));
    else
        json_write_float(writer, (float)field_number(field, owner, index));
}

void field_write(const Field *field, const void *owner, const Pool *pool, JsonWriter *writer)
{
    const void *value = field_const_value(field, owner);
    switch (field->type) {
    case FIELD_BOOL:
        json_write_bool(writer, *(const bool *)value);
        break;
    case FIELD_INT:
        json_write_integer(writer, *(const int32_t *)value);
        break;
    case FIELD_ENUM:
        json_write_string(writer, field->options[*(const uint32_t *)value]);
        break;
    case FIELD_FLOAT:
        write_number(field, owner, 0, writer);
        break;
    case FIELD_DOUBLE:
        json_write_double(writer, *(const double *)value);
        break;
    case FIELD_TEXT:
        json_write_text(writer, pool_bytes(pool, *(const Pooled *)value));
        break;
    case FIELD_ID:
        json_write_id(writer, *(const Id *)value);
        break;
    case FIELD_ID_LIST:
        write_id_list(pool_ids(pool, *(const Pooled *)value), writer);
        break;
    case FIELD_JSON:
        if (((const Pooled *)value)->index)
            json_write_raw(writer, pool_bytes(pool, *(const Pooled *)value));
        else
            json_write_null(writer);
        break;
    case FIELD_GROUP:
        fields_write(field->group, fields_all(field->group), value, pool, NULL, writer);
        break;
    default:
        json_begin_array(writer);
        for (size_t i = 0; i < field_float_count(field); i++)
            write_number(field, owner, i, writer);
        json_end_array(writer);
    }
}

void fields_write(const FieldTable *table, FieldMask mask, const void *value, const Pool *pool,
                  const Json *original, JsonWriter *writer)
{
    json_begin_object(writer);
    for (size_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        if (!(mask >> i & 1))
            continue;
        json_key(writer, field->key);
        if (field->type == FIELD_GROUP) {
            const void *group = field_const_value(field, value);
            fields_write(field->group,
                         fields_differing(field->group, group, field->group->defaults), group, pool,
                         json_get(original, field->key), writer);
        } else {
            field_write(field, value, pool, writer);
        }
    }
    for (size_t i = 0; json_is(original, JSON_OBJECT) && i < original->count; i++) {
        const Json *member = &original->items[i];
        if (!fields_find(table, bytes_of(member->key)))
            json_write_value(json_key(writer, member->key), member);
    }
    json_end_object(writer);
}
