#include "base/json/json.h"

#include <float.h>
#include <math.h>

const Json *json_get(const Json *object, const char *key)
{
    if (!json_is(object, JSON_OBJECT))
        return NULL;
    for (size_t i = object->count; i-- > 0;) {
        const Json *member = &object->items[i];
        if (member->key[0] == key[0] && strcmp(member->key, key) == 0)
            return member;
    }
    return NULL;
}

const Json *json_at(const Json *array, size_t index)
{
    return index < json_length(array) ? &array->items[index] : NULL;
}

size_t json_length(const Json *array)
{
    return json_is(array, JSON_ARRAY) ? array->count : 0;
}

bool json_bool_or(const Json *value, bool fallback)
{
    return json_is(value, JSON_BOOL) ? value->boolean : fallback;
}

double json_number_or(const Json *value, double fallback)
{
    return json_is(value, JSON_NUMBER) ? value->number : fallback;
}

const char *json_string_or(const Json *value, const char *fallback)
{
    return json_is(value, JSON_STRING) ? value->string : fallback;
}

bool json_floats(const Json *array, float *numbers, size_t count)
{
    if (!json_is(array, JSON_ARRAY) || array->count != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (fabs(json_number_or(&array->items[i], INFINITY)) > FLT_MAX)
            return false;
    for (size_t i = 0; i < count; i++)
        numbers[i] = (float)array->items[i].number;
    return true;
}

const char *json_describe(const Json *value)
{
    static const char *const descriptions[] = {"null", "true or false", "a number",
                                               "text", "a list",        "an object"};
    return value ? descriptions[value->type] : "nothing";
}

size_t json_line(Bytes text, const Json *value)
{
    size_t line = 1;
    for (size_t i = 0; i < value->offset && i < text.size; i++)
        line += text.data[i] == '\n';
    return line;
}
