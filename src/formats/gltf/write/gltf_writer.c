#include "formats/gltf/write/gltf_writer.h"

#include "formats/gltf/gltf_extras.h"

JsonWriter *gltf_begin_item(GltfSection *section)
{
    section->json.out = &section->text;
    section->count++;
    json_begin_object(&section->json);
    return &section->json;
}

static bool is_listed(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static void use_extension(GltfWriter *writer, const char *name)
{
    if (!is_listed(writer->extensions.items, writer->extensions.count, name))
        array_push(&writer->extensions, name);
}

void gltf_begin_extension(GltfWriter *writer, JsonWriter *json, const char *name)
{
    json_begin_object(json_key(json, name));
    use_extension(writer, name);
}

void gltf_require_extension(GltfWriter *writer, const char *name)
{
    use_extension(writer, name);
    if (!is_listed(writer->required_extensions.items, writer->required_extensions.count, name))
        array_push(&writer->required_extensions, name);
}

void gltf_keep_text(GltfWriter *writer, Id key, Buffer *text)
{
    array_push(&writer->texts, arena_string(&writer->job->arena, buffer_bytes(text)));
    id_map_put(&writer->text_by_key, key, (uint32_t)writer->texts.count);
    buffer_free(text);
}

const char *gltf_recall_text(const GltfWriter *writer, Id key)
{
    uint32_t number = id_map_get(&writer->text_by_key, key);
    return number ? writer->texts.items[number - 1] : NULL;
}

void gltf_write_extras_of(const GltfWriter *writer, JsonWriter *json, ExtrasOwner owner,
                          uint32_t index)
{
    gltf_write_carried_extras(json, model_find_extras(writer->model, owner, index));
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
