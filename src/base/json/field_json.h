/* field_json.h: described structs to JSON and back, with every value checked on the way in. */
#pragma once

#include "base/field.h"

/* Sets one field of `owner`. On failure it says what was expected and leaves `owner` as it was,
 * except that a group may be partly set. */
bool field_read(const Field *field, const Json *json, Pool *pool, void *owner, Error *error);
void field_write(const Field *field, const void *owner, const Pool *pool, JsonWriter *writer);

typedef struct {
    FieldMask given;       /* the fields that the object named */
    bool has_unknown_keys; /* at any depth */
} FieldsRead;

/* Sets the fields that `object` names and leaves the others. An error names the key. */
bool fields_read(const FieldTable *table, const Json *object, Pool *pool, void *value,
                 FieldsRead *read, Error *error);

/* Writes an object of the fields in `mask`; inside groups, those that differ from their defaults.
 * `original`, if not NULL, is the object that was read: its unknown keys are written again. */
void fields_write(const FieldTable *table, FieldMask mask, const void *value, const Pool *pool,
                  const Json *original, JsonWriter *writer);

/* With a float's digits, or a double's if it is far. */
void json_write_coordinate(JsonWriter *writer, double coordinate);

/* Reads an id: sixteen hex digits, or null for none. */
bool id_read(const Json *json, Id *id, Error *error);

/* The value of a FIELD_JSON, both ways. Null comes back as NULL. */
Pooled pool_add_json(Pool *pool, const Json *json);
const Json *pool_json(const Pool *pool, Pooled handle, Arena *arena);

/* For JSON that has just been written, which it frees. It goes by way of a tree, so that its
 * numbers are spelt as they will be after saving and opening. */
Pooled pool_take_json(Pool *pool, Buffer *text);
