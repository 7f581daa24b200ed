#include "base/json/json_writer.h"

#include "base/text/number.h"
#include "base/text/utf8.h"

#include <math.h>

static Buffer *start_value(JsonWriter *writer)
{
    if (writer->needs_comma)
        buffer_append_byte(writer->out, ',');
    writer->needs_comma = true;
    return writer->out;
}

static void open_with(JsonWriter *writer, char c)
{
    buffer_append_byte(start_value(writer), (uint8_t)c);
    writer->needs_comma = false;
}

static void close_with(JsonWriter *writer, char c)
{
    buffer_append_byte(writer->out, (uint8_t)c);
    writer->needs_comma = true;
}

void json_begin_object(JsonWriter *writer)
{
    open_with(writer, '{');
}

void json_end_object(JsonWriter *writer)
{
    close_with(writer, '}');
}

void json_begin_array(JsonWriter *writer)
{
    open_with(writer, '[');
}

void json_end_array(JsonWriter *writer)
{
    close_with(writer, ']');
}

JsonWriter *json_key(JsonWriter *writer, const char *key)
{
    json_write_string(writer, key);
    buffer_append_byte(writer->out, ':');
    writer->needs_comma = false;
    return writer;
}

void json_new_line(JsonWriter *writer)
{
    open_with(writer, '\n');
}

void json_write_raw(JsonWriter *writer, Bytes json)
{
    buffer_append(start_value(writer), json.data, json.size);
}

void json_write_null(JsonWriter *writer)
{
    json_write_raw(writer, bytes_of("null"));
}

void json_write_bool(JsonWriter *writer, bool value)
{
    json_write_raw(writer, bytes_of(value ? "true" : "false"));
}

void json_write_integer(JsonWriter *writer, int64_t value)
{
    number_append_integer(start_value(writer), value);
}

void json_write_float(JsonWriter *writer, float value)
{
    if (isfinite(value))
        number_append_float(start_value(writer), value);
    else
        json_write_null(writer);
}

void json_write_double(JsonWriter *writer, double value)
{
    if (isfinite(value))
        number_append_double(start_value(writer), value);
    else
        json_write_null(writer);
}

void json_write_floats(JsonWriter *writer, const float *values, size_t count)
{
    json_begin_array(writer);
    for (size_t i = 0; i < count; i++)
        json_write_float(writer, values[i]);
    json_end_array(writer);
}

static bool is_plain(uint8_t c)
{
    return c >= ' ' && c < 0x7F && c != '"' && c != '\\';
}

/* Appends the first character of `text`, which is not plain, and returns its size. More is escaped
 * than JSON demands, because it is often shown in a terminal. */
static size_t append_special(Buffer *out, Bytes text)
{
    uint8_t c = text.data[0];
    size_t size = utf8_sequence_size(text);
    uint32_t code_point = utf8_take(&(Bytes){text.data, text.size});
    if (c == '"' || c == '\\' || c == '\n')
        buffer_format(out, "\\%c", c == '\n' ? 'n' : c);
    else if (size && utf8_is_control(code_point))
        buffer_format(out, "\\u%04x", code_point);
    else if (size)
        buffer_append(out, text.data, size);
    else
        utf8_append(out, UTF8_REPLACEMENT);
    return MAX(size, 1);
}

void json_write_text(JsonWriter *writer, Bytes text)
{
    Buffer *out = start_value(writer);
    buffer_append_byte(out, '"');
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && is_plain(text.data[plain]))
            plain++;
        buffer_append(out, text.data, plain);
        text = bytes_skip(text, plain ? plain : append_special(out, text));
    }
    buffer_append_byte(out, '"');
}

void json_write_string(JsonWriter *writer, const char *string)
{
    json_write_text(writer, bytes_of(string));
}

void json_write_id(JsonWriter *writer, Id id)
{
    if (id)
        json_write_string(writer, id_format(id).text);
    else
        json_write_null(writer);
}

static void write_container(JsonWriter *writer, const Json *value)
{
    bool is_object = value->type == JSON_OBJECT;
    open_with(writer, is_object ? '{' : '[');
    for (size_t i = 0; i < value->count; i++) {
        if (is_object)
            json_key(writer, value->items[i].key);
        json_write_value(writer, &value->items[i]);
    }
    close_with(writer, is_object ? '}' : ']');
}

void json_write_value(JsonWriter *writer, const Json *value)
{
    if (json_is(value, JSON_BOOL))
        json_write_bool(writer, value->boolean);
    else if (json_is(value, JSON_NUMBER) && value->count)
        buffer_format(start_value(writer), "%s%llu", value->number < 0 ? "-" : "",
                      (unsigned long long)fabs(value->number) + value->count - JSON_EXACT_BIAS);
    else if (json_is(value, JSON_NUMBER))
        json_write_double(writer, value->number);
    else if (json_is(value, JSON_STRING))
        json_write_string(writer, value->string);
    else if (json_is(value, JSON_ARRAY) || json_is(value, JSON_OBJECT))
        write_container(writer, value);
    else
        json_write_null(writer);
}
