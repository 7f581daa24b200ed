#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/gltf_writer.h"

/* NULL `values` stand for zeros. */
static void write_attribute(GltfWriter *writer, const char *name, const void *values,
                            uint32_t width, uint32_t count)
{
    bool is_position = strcmp(name, "POSITION") == 0;
    Id key = gltf_array_key(values, count, 2 * width + is_position);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        size_t size = (size_t)count * width * sizeof(float);
        uint8_t *view = gltf_add_view(writer, size, GLTF_ARRAY_BUFFER);
        if (values)
            memcpy(view, values, size);
        else
            memset(view, 0, size);
        JsonWriter *json = gltf_begin_accessor(writer, SCALAR_F32, width, count);
        if (is_position && values)
            gltf_write_bounds(json, values, count);
        json_end_object(json);
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    json_write_integer(json_key(&writer->meshes.json, name),
                       id_map_get(&writer->accessor_by_array, key) - 1);
}

static uint32_t write_indices(GltfWriter *writer, const Geometry *geometry)
{
    bool is_short = geometry->vertex_count <= UINT16_MAX; /* so that no index is 65535, a restart */
    uint32_t count = geometry->index_count;
    Id key = gltf_array_key(geometry->indices, count, is_short);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        size_t size = is_short ? sizeof(uint16_t) : sizeof(uint32_t);
        uint8_t *view = gltf_add_view(writer, count * size, GLTF_ELEMENT_ARRAY_BUFFER);
        if (is_short)
            for (uint32_t i = 0; i < count; i++)
                ((uint16_t *)view)[i] = (uint16_t)geometry->indices[i];
        else
            memcpy(view, geometry->indices, count * size);
        json_end_object(gltf_begin_accessor(writer, is_short ? SCALAR_U16 : SCALAR_U32, 1, count));
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    return id_map_get(&writer->accessor_by_array, key) - 1;
}

/* glTF allows no gap among the sets, and none that a material uses may be absent. */
static int uv_sets_needed(const GltfWriter *writer, const Geometry *geometry, int32_t material)
{
    int count = geometry->uvs[1] ? 2 : geometry->uvs[0] ? 1 : 0;
    if (material != MODEL_NONE) {
        for (int kind = 0; kind < MAP_COUNT; kind++) {
            const TextureMap *map = &writer->model->materials[material].values.maps[kind];
            if (export_has_image(writer->job, map))
                count = MAX(count, map->uv_set + 1);
        }
    }
    return count;
}

static void write_primitive(GltfWriter *writer, ModelPart part, const ModelRig *rig)
{
    Geometry bound = writer->model->geometries[part.geometry];
    if (rig && bound.deformable.positions) {
        bound.positions = bound.deformable.positions;
        bound.normals = bound.deformable.normals;
        bound.tangents = bound.deformable.tangents;
    }
    const Geometry *geometry = &bound;
    uint32_t count = geometry->vertex_count;
    JsonWriter *json = &writer->meshes.json;
    json_begin_object(json);
    json_begin_object(json_key(json, "attributes"));
    write_attribute(writer, "POSITION", geometry->positions, 3, count);
    if (geometry->normals)
        write_attribute(writer, "NORMAL", geometry->normals, 3, count);
    if (geometry->normals && geometry->tangents)
        write_attribute(writer, "TANGENT", geometry->tangents, 4, count);
    int uv_sets = uv_sets_needed(writer, geometry, part.material);
    for (int set = 0; set < MIN(uv_sets, UV_SET_COUNT); set++)
        write_attribute(writer, set ? "TEXCOORD_1" : "TEXCOORD_0", geometry->uvs[set], 2, count);
    if (geometry->colors)
        write_attribute(writer, "COLOR_0", geometry->colors, 4, count);
    if (rig && rig->joint_count)
        gltf_write_influences(writer, geometry);
    json_end_object(json);
    if (rig && rig->target_count)
        gltf_write_targets(writer, geometry, rig->target_count);

    json_write_integer(json_key(json, "indices"), write_indices(writer, geometry));
    if (geometry->topology != TOPOLOGY_TRIANGLES)
        json_write_integer(json_key(json, "mode"),
                           geometry->topology == TOPOLOGY_LINES ? MODE_LINES : MODE_POINTS);

    /* glTF's default material is a metal and ours is not, so ours is spelled out. */
    bool is_default = part.material == MODEL_NONE;
    writer->uses_default_material |= is_default;
    json_write_integer(json_key(json, "material"),
                       is_default ? (int32_t)writer->model->material_count : part.material);
    json_end_object(json);
}

static void write_morph_weights(JsonWriter *json, const ModelRig *rig)
{
    if (!rig || !rig->target_count)
        return;
    json_write_floats(json_key(json, "weights"), rig->weights, rig->target_count);
    json_begin_object(json_key(json, "extras"));
    json_begin_array(json_key(json, "targetNames"));
    for (uint32_t i = 0; i < rig->target_count; i++)
        json_write_string(json, rig->target_names[i]);
    json_end_array(json);
    json_end_object(json);
}

int32_t gltf_write_mesh(GltfWriter *writer, int32_t mesh)
{
    if (id_map_get(&writer->mesh_by_index, (Id)mesh))
        return (int32_t)id_map_get(&writer->mesh_by_index, (Id)mesh) - 1;

    const Model *model = writer->model;
    JsonWriter *json = NULL;
    for (uint32_t i = 0; i < model->meshes[mesh].part_count; i++) {
        ModelPart part = model->parts[model->meshes[mesh].first_part + i];
        if (model->geometries[part.geometry].index_count == 0)
            continue;
        if (!json) {
            json = gltf_begin_item(&writer->meshes);
            json_write_string(json_key(json, "name"), model->meshes[mesh].name);
            json_begin_array(json_key(json, "primitives"));
        }
        write_primitive(writer, part, model->meshes[mesh].rig);
    }
    if (!json)
        return MODEL_NONE;
    json_end_array(json);
    write_morph_weights(json, model->meshes[mesh].rig);
    json_end_object(json);
    id_map_put(&writer->mesh_by_index, (Id)mesh, writer->meshes.count);
    return (int32_t)writer->meshes.count - 1;
}
