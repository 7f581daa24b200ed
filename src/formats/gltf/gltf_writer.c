#include "formats/gltf/gltf_writer.h"

JsonWriter *gltf_begin_item(GltfSection *section)
{
    section->json.out = &section->text;
    section->count++;
    json_begin_object(&section->json);
    return &section->json;
}

void gltf_begin_extension(GltfWriter *writer, JsonWriter *json, const char *name)
{
    json_begin_object(json_key(json, name));
    for (size_t i = 0; i < writer->extensions.count; i++)
        if (strcmp(writer->extensions.items[i], name) == 0)
            return;
    array_push(&writer->extensions, name);
}

uint8_t *gltf_add_view(GltfWriter *writer, size_t size, int target)
{
    while (writer->binary.size % 4)
        buffer_append_byte(&writer->binary, 0);
    JsonWriter *json = gltf_begin_item(&writer->views);
    json_write_integer(json_key(json, "buffer"), 0);
    json_write_integer(json_key(json, "byteOffset"), (int64_t)writer->binary.size);
    json_write_integer(json_key(json, "byteLength"), (int64_t)size);
    if (target)
        json_write_integer(json_key(json, "target"), target);
    json_end_object(json);
    return buffer_extend(&writer->binary, size);
}

void gltf_write_number(JsonWriter *json, const char *key, float value, float assumed)
{
    if (value != assumed)
        json_write_float(json_key(json, key), value);
}

void gltf_write_numbers(JsonWriter *json, const char *key, const float *values,
                        const float *assumed, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (values[i] != assumed[i]) {
            json_write_floats(json_key(json, key), values, count);
            return;
        }
    }
}
