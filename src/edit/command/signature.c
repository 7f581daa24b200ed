#include "edit/command/signature.h"

#include "base/text/text.h"

const Argument *signature_find(const Argument *arguments, const char *key)
{
    for (const Argument *argument = arguments; argument && argument->key; argument++)
        if (strcmp(argument->key, key) == 0)
            return argument;
    return NULL;
}

/* An argument is read as a struct's field would be. */
bool signature_read(const Argument *argument, const Json *json, void *value, Error *error)
{
    static const FieldType types[] = {[ARG_BOOL] = FIELD_BOOL,
                                      [ARG_NUMBER] = FIELD_FLOAT,
                                      [ARG_INTEGER] = FIELD_INT,
                                      [ARG_VEC3] = FIELD_VEC3,
                                      [ARG_OPTION] = FIELD_ENUM};
    ASSERT(argument->type < COUNT_OF(types));
    bool is_vector = argument->type == ARG_VEC3;
    Field field = {.type = types[argument->type],
                   .min = is_vector ? -1e12F : argument->min,
                   .max = is_vector ? 1e12F : argument->max,
                   .options = argument->options};
    return field_read(&field, json, NULL, value, error) || error_prefix(error, "%s", argument->key);
}

static bool check_text(const Argument *argument, const Json *json, Error *error)
{
    if (!json_is(json, JSON_STRING))
        return error_set(error, "%s: expected text but found %s", argument->key,
                         json_describe(json));
    if (json->count > FIELD_MAX_TEXT_SIZE)
        return error_set(error, "%s: the text is longer than %d bytes", argument->key,
                         FIELD_MAX_TEXT_SIZE);
    return argument->type != ARG_NAME || !text_is_blank(bytes_of(json->string)) ||
           error_set(error, "a name cannot be blank");
}

bool signature_check(const Argument *arguments, const Json *given, Error *error)
{
    for (const Argument *argument = arguments; argument && argument->key; argument++) {
        const Json *json = json_get(given, argument->key);
        float value[3];
        if (!json && argument->is_required)
            return error_set(error, "\"%s\" is missing", argument->key);
        bool is_waived = json_is(json, JSON_NULL) && !argument->is_required;
        if (json && !is_waived && argument->type <= ARG_OPTION &&
            !signature_read(argument, json, value, error))
            return false;
        if (json && (argument->type == ARG_TEXT || argument->type == ARG_NAME) &&
            !check_text(argument, json, error))
            return false;
    }
    return true;
}

void signature_write_keys(const Argument *arguments, const FieldTable *more, Buffer *out)
{
    size_t start = out->size;
    for (const Argument *argument = arguments; argument && argument->key; argument++)
        buffer_format(out, "%s%s%s", out->size > start ? " " : "", argument->key,
                      argument->is_required ? "" : "?");
    for (size_t i = 0; more && i < more->field_count; i++)
        buffer_format(out, "%s%s?", out->size > start ? " " : "", more->fields[i].key);
}

const char *signature_type_name(ArgumentType type)
{
    static const char *const names[] = {"bool",     "number", "integer", "vec3",    "option",
                                        "text",     "name",   "object",  "objects", "prefab",
                                        "material", "image",  "images",  "value",   "json"};
    _Static_assert(COUNT_OF(names) == ARG_JSON + 1, "every type has a name");
    return names[type];
}
