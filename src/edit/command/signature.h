/* signature.h: a command's arguments as a table.
 *
 *     ARGUMENTS({"steps", ARG_INTEGER, REQUIRED, .min = 1, .max = 9}, {"target", ARG_OBJECTS})
 *
 * From it follow the checks before the command runs, its help and reference, and the assets that
 * must be loaded for it. */
#pragma once

#include "base/json/field_json.h"

typedef enum {
    ARG_BOOL,
    ARG_NUMBER,
    ARG_INTEGER,
    ARG_VEC3,
    ARG_OPTION,
    ARG_TEXT,
    ARG_NAME, /* text that is not blank */

    /* Each is an id, a name or null, and is checked when the command looks it up. */
    ARG_OBJECT,
    ARG_OBJECTS, /* or a list of them */
    ARG_PREFAB,
    ARG_MATERIAL,
    ARG_IMAGE,
    ARG_IMAGES, /* a list */

    ARG_VALUE, /* of the field that `field` names, or else that the argument "field" does */
    ARG_JSON,  /* the command checks it */
} ArgumentType;

typedef struct {
    const char *key;
    ArgumentType type;
    bool is_required;
    float min, max;             /* of a number; both zero allows any */
    const char *const *options; /* ends with NULL */
    const char *field;
} Argument;

#define REQUIRED true

/* A list that ends with a zeroed row. Below, NULL is an empty one. */
#define ARGUMENTS(...) ((const Argument[]){__VA_ARGS__, {0}})

/* NULL if there is none. */
const Argument *signature_find(const Argument *arguments, const char *key);

/* Refuses one that is missing though required, or is not of its type. An optional bool,
 * number, vector or option may be null. */
bool signature_check(const Argument *arguments, const Json *given, Error *error);

/* Reads a bool, a number, an integer, a vector or an option's index into `value`. */
bool signature_read(const Argument *argument, const Json *json, void *value, Error *error);

/* Appends the keys, with "?" after the optional ones: "field value target?". */
void signature_write_keys(const Argument *arguments, const FieldTable *more, Buffer *out);

/* For the reference: "text", "number" and so on. */
const char *signature_type_name(ArgumentType type);
