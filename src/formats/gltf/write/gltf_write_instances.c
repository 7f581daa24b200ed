/* EXT_mesh_gpu_instancing: one node with a mesh, and lists of the poses to draw it in. */
#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/write/gltf_writer.h"

static void write_list(GltfWriter *writer, JsonWriter *json, const char *name, size_t offset,
                       uint32_t width, int32_t first, const int32_t *next)
{
    ARRAY(float) values = {0};
    bool is_identity =
        offset != offsetof(Pose, position); /* one list must say how many there are */
    for (int32_t i = first; i != MODEL_NONE; i = next[i]) {
        const float *value = (const float *)&writer->model->nodes[i].pose + offset / sizeof(float);
        for (uint32_t part = 0; part < width; part++) {
            array_push(&values, value[part]);
            is_identity &= value[part] == (width == 3 || part == 3 ? 1 : 0);
        }
    }
    if (!is_identity) {
        Elements elements = {
            arena_copy(&writer->job->arena, values.items, values.count * sizeof(float)),
            (uint32_t)values.count / width, width, width};
        /* A wide spread of parts that must fit together needs more bits than a curve. */
        Storage storage = gltf_key_storage(writer, elements, width == 4);
        if (storage.is_rounded)
            storage = storage_on_grid(QUANTITY_OTHER, elements, ldexpf(1, storage.exponent - 3),
                                      gltf_has_meshopt(writer));
        storage.quantity = QUANTITY_OTHER;
        json_write_integer(json_key(json, name), gltf_write_elements(writer, elements, storage, 0));
    }
    array_free(&values);
}

void gltf_write_instances(GltfWriter *writer, JsonWriter *json, int32_t first, const int32_t *next)
{
    gltf_require_extension(writer, "EXT_mesh_gpu_instancing");
    gltf_begin_extension(writer, json, "EXT_mesh_gpu_instancing");
    json_begin_object(json_key(json, "attributes"));
    write_list(writer, json, "TRANSLATION", offsetof(Pose, position), 3, first, next);
    write_list(writer, json, "ROTATION", offsetof(Pose, rotation), 4, first, next);
    write_list(writer, json, "SCALE", offsetof(Pose, scale), 3, first, next);
    json_end_object(json);
    json_end_object(json);
}

void gltf_write_instance_names(GltfWriter *writer, JsonWriter *json, const ModelNode *holder,
                               int32_t first, const int32_t *next)
{
    const ModelNode *nodes = writer->model->nodes;
    if (nodes[first].is_numbered_copy) {
        gltf_write_carried_extras(json, holder->extras);
        return;
    }
    gltf_begin_extras(json, holder->extras, "firefly");
    json_begin_object(json_key(json, "firefly"));
    json_begin_array(json_key(json, "names"));
    for (int32_t i = first; i != MODEL_NONE; i = next[i])
        json_write_string(json, nodes[i].name);
    json_end_array(json);
    json_end_object(json);
    json_end_object(json);
}
