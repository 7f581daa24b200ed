/* json_writer.h: compact JSON, appended to a buffer. The writer places the commas.
 *
 *     JsonWriter writer = {&buffer};
 *     json_begin_object(&writer);
 *     json_write_string(json_key(&writer, "name"), "Oak");
 *     json_end_object(&writer);
 */
#pragma once

#include "base/buffer.h"
#include "base/id.h"
#include "base/json/json.h"

typedef struct {
    Buffer *out;
    bool needs_comma;
} JsonWriter;

void json_begin_object(JsonWriter *writer);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer);
void json_end_array(JsonWriter *writer);

/* Starts a member, and returns `writer` for the call that writes its value. */
JsonWriter *json_key(JsonWriter *writer, const char *key);

/* Starts a new line for the next item. */
void json_new_line(JsonWriter *writer);

void json_write_null(JsonWriter *writer);
void json_write_bool(JsonWriter *writer, bool value);
void json_write_integer(JsonWriter *writer, int64_t value);

/* JSON has no infinity or NaN; they become null. */
void json_write_float(JsonWriter *writer, float value);
void json_write_double(JsonWriter *writer, double value);
void json_write_floats(JsonWriter *writer, const float *values, size_t count);

/* Bytes that are not UTF-8 become U+FFFD. */
void json_write_string(JsonWriter *writer, const char *string);
void json_write_text(JsonWriter *writer, Bytes text);

/* A hex string, or null for no id. */
void json_write_id(JsonWriter *writer, Id id);

/* A parsed value, with everything in it. */
void json_write_value(JsonWriter *writer, const Json *value);

/* Text that is already one JSON value. */
void json_write_raw(JsonWriter *writer, Bytes json);
