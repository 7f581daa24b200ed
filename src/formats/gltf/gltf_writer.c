#include "formats/gltf/gltf_writer.h"

#include "formats/gltf/gltf_extras.h"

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

void gltf_write_extras_of(const GltfWriter *writer, JsonWriter *json, ExtrasOwner owner,
                          uint32_t index)
{
    gltf_write_carried_extras(json, model_find_extras(writer->model, owner, index));
}

static uint8_t *add_view(GltfWriter *writer, size_t size, int target, size_t stride)
{
    while (writer->binary.size % 4)
        buffer_append_byte(&writer->binary, 0);
    JsonWriter *json = gltf_begin_item(&writer->views);
    json_write_integer(json_key(json, "buffer"), 0);
    json_write_integer(json_key(json, "byteOffset"), (int64_t)writer->binary.size);
    json_write_integer(json_key(json, "byteLength"), (int64_t)size);
    if (target)
        json_write_integer(json_key(json, "target"), target);
    if (stride)
        json_write_integer(json_key(json, "byteStride"), (int64_t)stride);
    json_end_object(json);
    return buffer_extend(&writer->binary, size);
}

uint8_t *gltf_add_view(GltfWriter *writer, size_t size, int target)
{
    return add_view(writer, size, target, 0);
}

uint8_t *gltf_add_strided_view(GltfWriter *writer, size_t size, size_t stride)
{
    return add_view(writer, size, GLTF_ARRAY_BUFFER, stride);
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

JsonWriter *gltf_begin_accessor(GltfWriter *writer, ScalarType type, uint32_t width, uint32_t count)
{
    static const char *const shapes[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    JsonWriter *json = gltf_begin_item(&writer->accessors);
    json_write_integer(json_key(json, "bufferView"), writer->views.count - 1);
    json_write_integer(json_key(json, "componentType"), type);
    json_write_integer(json_key(json, "count"), count);
    json_write_string(json_key(json, "type"), shapes[width]);
    return json;
}

/* glTF wants those of every position, in use or not. */
void gltf_write_bounds(JsonWriter *json, const Vec3 *positions, uint32_t count)
{
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        bounds = box_add_point(bounds, positions[i]);
    json_write_floats(json_key(json, "min"), bounds.min.raw, 3);
    json_write_floats(json_key(json, "max"), bounds.max.raw, 3);
}

uint32_t gltf_write_floats(GltfWriter *writer, const float *values, uint32_t width, uint32_t count,
                           bool are_times)
{
    Id key = gltf_array_key(values, count, 64 + 2 * width + are_times);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        size_t size = (size_t)count * width * sizeof(float);
        memcpy(gltf_add_view(writer, size, 0), values, size);
        JsonWriter *json = gltf_begin_accessor(writer, SCALAR_F32, width, count);
        if (are_times) {
            json_write_floats(json_key(json, "min"), values, 1);
            json_write_floats(json_key(json, "max"), values + count - 1, 1);
        }
        json_end_object(json);
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    return id_map_get(&writer->accessor_by_array, key) - 1;
}
