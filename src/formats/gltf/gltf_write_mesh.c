#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/gltf_extras.h"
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

static void store_scalar(uint8_t *to, ScalarType type, bool is_normalized, float value)
{
    bool is_signed = type == SCALAR_I8 || type == SCALAR_I16;
    size_t size = scalar_size(type);
    int64_t most = ((int64_t)1 << (8 * size - is_signed)) - 1;
    int64_t integer =
        type == SCALAR_F32 ? 0 : llrint(is_normalized ? (double)value * (double)most : value);
    memcpy(to, type == SCALAR_F32 ? (const void *)&value : &integer, size);
}

/* In the type that it came in, unless glTF has rules for that. `first` counts a vertex's numbers.
 */
static void write_custom(GltfWriter *writer, const Geometry *geometry,
                         const CustomAttribute *attribute, uint32_t first)
{
    const float *values = geometry->custom.values + first;
    uint32_t count = geometry->vertex_count;
    Id key = gltf_array_key(values, count, 32);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        bool keeps_type = attribute->name[0] == '_' && attribute->scalar_type != SCALAR_U32;
        ScalarType type = keeps_type ? (ScalarType)attribute->scalar_type : SCALAR_F32;
        size_t size = scalar_size(type), stride = (size * attribute->width + 3) / 4 * 4;
        uint8_t *view =
            memset(gltf_add_strided_view(writer, count * stride, stride), 0, count * stride);
        for (size_t v = 0; v < count; v++)
            for (size_t i = 0; i < attribute->width; i++)
                store_scalar(view + v * stride + i * size, type, attribute->is_normalized,
                             values[v * geometry->custom.width + i]);
        JsonWriter *json = gltf_begin_accessor(writer, type, attribute->width, count);
        if (type != SCALAR_F32 && attribute->is_normalized)
            json_write_bool(json_key(json, "normalized"), true);
        json_end_object(json);
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count);
    }
    json_write_integer(json_key(&writer->meshes.json, attribute->name),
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
    int count = UV_SET_COUNT;
    while (count && !geometry->uvs[count - 1])
        count--;
    if (material != MODEL_NONE) {
        for (int kind = 0; kind < MAP_COUNT; kind++) {
            const TextureMap *map = &writer->model->materials[material].values.maps[kind];
            if (export_has_image(writer->job, map))
                count = MAX(count, map->uv_set + 1);
        }
    }
    return count;
}

static void write_mappings(GltfWriter *writer, JsonWriter *json, const int32_t *materials)
{
    json_begin_object(json_key(json, "extensions"));
    gltf_begin_extension(writer, json, "KHR_materials_variants");
    json_begin_array(json_key(json, "mappings"));
    for (uint32_t variant = 0; variant < writer->model->variant_count; variant++) {
        if (materials[variant] == MODEL_NONE)
            continue;
        json_begin_object(json);
        json_write_integer(json_key(json, "material"), materials[variant]);
        json_begin_array(json_key(json, "variants"));
        json_write_integer(json, variant);
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    json_end_object(json);
}

static void write_primitive(GltfWriter *writer, uint32_t index, const ModelRig *rig)
{
    ModelPart part = writer->model->parts[index];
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
    gltf_write_extras_of(writer, json, EXTRAS_OF_PART, index);
    json_begin_object(json_key(json, "attributes"));
    write_attribute(writer, "POSITION", geometry->positions, 3, count);
    if (geometry->normals)
        write_attribute(writer, "NORMAL", geometry->normals, 3, count);
    if (geometry->normals && geometry->tangents)
        write_attribute(writer, "TANGENT", geometry->tangents, 4, count);
    int uv_sets = uv_sets_needed(writer, geometry, part.material);
    for (uint32_t i = 0; part.variant_materials && i < writer->model->variant_count; i++)
        uv_sets = MAX(uv_sets, uv_sets_needed(writer, geometry, part.variant_materials[i]));
    for (int set = 0; set < MIN(uv_sets, UV_SET_COUNT); set++)
        write_attribute(writer, gltf_uv_name(set), geometry->uvs[set], 2, count);
    if (geometry->colors)
        write_attribute(writer, "COLOR_0", geometry->colors, 4, count);
    for (uint32_t i = 0, first = 0; i < geometry->custom.count;
         first += geometry->custom.attributes[i++].width)
        write_custom(writer, geometry, &geometry->custom.attributes[i], first);
    if (rig && rig->joint_count)
        gltf_write_influences(writer, geometry);
    json_end_object(json);
    if (rig && rig->target_count)
        gltf_write_targets(writer, geometry, rig->target_count);

    json_write_integer(json_key(json, "indices"), write_indices(writer, geometry));
    if (geometry->topology != TOPOLOGY_TRIANGLES)
        json_write_integer(json_key(json, "mode"),
                           geometry->topology == TOPOLOGY_LINES ? MODE_LINES : MODE_POINTS);

    if (part.variant_materials)
        write_mappings(writer, json, part.variant_materials);

    /* glTF's default material is a metal and ours is not, so ours is spelled out. */
    bool is_default = part.material == MODEL_NONE;
    writer->uses_default_material |= is_default;
    json_write_integer(json_key(json, "material"),
                       is_default ? (int32_t)writer->model->material_count : part.material);
    json_end_object(json);
}

/* The targets' names are among the extras, by a convention that all follow. */
static void write_weights_and_extras(JsonWriter *json, const ModelRig *rig, const char *extras)
{
    if (!rig || !rig->target_count) {
        gltf_write_carried_extras(json, extras);
        return;
    }
    json_write_floats(json_key(json, "weights"), rig->weights, rig->target_count);
    gltf_begin_extras(json, extras, "targetNames");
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
        write_primitive(writer, model->meshes[mesh].first_part + i, model->meshes[mesh].rig);
    }
    if (!json)
        return MODEL_NONE;
    json_end_array(json);
    write_weights_and_extras(json, model->meshes[mesh].rig,
                             model_find_extras(model, EXTRAS_OF_MESH, (uint32_t)mesh));
    json_end_object(json);
    id_map_put(&writer->mesh_by_index, (Id)mesh, writer->meshes.count);
    return (int32_t)writer->meshes.count - 1;
}
