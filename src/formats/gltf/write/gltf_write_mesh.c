#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/write/gltf_writer.h"
#include "formats/mesh/flatten.h"

static Elements elements_of(const void *values, uint32_t width, const Geometry *geometry)
{
    return (Elements){values, geometry->vertex_count, width, width};
}

static const Vec3 *bound_positions(const Geometry *geometry, const ModelRig *rig)
{
    return rig && geometry->deformable.positions ? geometry->deformable.positions
                                                 : geometry->positions;
}

/* The largest mesh gets 14 bits. The others get steps that are as long in the world, so that small
 * things take less room, but at least 10 bits. */
static const GltfGrid *find_grids(ExportJob *job)
{
    const Model *model = job->model;
    const NodePlace *places = flatten_places(job);
    GltfGrid *grids = ARENA_NEW(&job->arena, GltfGrid, model->mesh_count);
    Box *posed = ARENA_NEW(&job->arena, Box, model->mesh_count);
    float *sizes = ARENA_NEW(&job->arena, float, model->mesh_count), largest = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const ModelMesh *mesh = &model->meshes[i];
        posed[i] = grids[i].bounds = BOX_EMPTY;
        for (uint32_t part = mesh->first_part; part < mesh->first_part + mesh->part_count; part++) {
            Geometry bound = model->geometries[model->parts[part].geometry];
            posed[i] = box_union(posed[i], bound.bounds);
            bound.positions = bound_positions(&bound, mesh->rig);
            grids[i].bounds =
                box_union(grids[i].bounds, mesh->rig ? geometry_find_bounds(&bound) : bound.bounds);
        }
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        int32_t mesh = model->nodes[i].mesh;
        if (mesh == MODEL_NONE)
            continue;
        float size = box_longest_side(box_transform(posed[mesh], places[i].world_from_local));
        sizes[mesh] = fmaxf(sizes[mesh], size);
        largest = fmaxf(largest, size);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++)
        grids[i].step = box_longest_side(grids[i].bounds) * fminf(largest / sizes[i], 16) / 16384;
    return grids;
}

static void list_direction(const GltfWriter *writer, const char *name, Elements elements,
                           GltfAttributes *attributes)
{
    Storage storage = {QUANTITY_DIRECTION, SCALAR_F32};
    if (gltf_has_meshopt(writer))
        storage = (Storage){QUANTITY_DIRECTION, SCALAR_I8, true, MESHOPT_OCTAHEDRAL};
    if (elements.values)
        array_push(attributes, (GltfAttribute){name, elements, storage});
}

/* 12 bits for one picture's width. UVs that repeat it many times get 10. */
static void list_uvs(const GltfWriter *writer, int set, Elements elements,
                     GltfAttributes *attributes)
{
    Storage storage = {QUANTITY_UV, SCALAR_F32};
    if (gltf_is_compressed(writer))
        storage = storage_on_grid(QUANTITY_UV, elements,
                                  glm_clamp(elements_spread(elements), 1.0F / 16, 4) / 4096,
                                  gltf_has_meshopt(writer));
    array_push(attributes, (GltfAttribute){gltf_uv_name(set), elements, storage});
}

/* Each in the type that it came in, unless glTF has rules for that. */
static void list_custom(const Geometry *geometry, GltfAttributes *attributes)
{
    const CustomAttributes *custom = &geometry->custom;
    for (uint32_t i = 0, first = 0; i < custom->count; first += custom->attributes[i++].width) {
        const CustomAttribute *attribute = &custom->attributes[i];
        bool keeps_type = attribute->name[0] == '_' && attribute->scalar_type != SCALAR_U32;
        ScalarType type = keeps_type ? (ScalarType)attribute->scalar_type : SCALAR_F32;
        array_push(attributes, (GltfAttribute){attribute->name,
                                               {custom->values + first, geometry->vertex_count,
                                                attribute->width, custom->width},
                                               {QUANTITY_OTHER, type,
                                                type != SCALAR_F32 && attribute->is_normalized}});
    }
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
}

static GltfAttributes list_attributes(GltfWriter *writer, ModelPart part, const ModelRig *rig,
                                      float step)
{
    const Geometry *geometry = &writer->model->geometries[part.geometry];
    const Deformable *bound = rig && geometry->deformable.positions ? &geometry->deformable : NULL;
    bool is_compressed = gltf_is_compressed(writer);
    GltfAttributes list = {0};
    Elements positions = elements_of(bound_positions(geometry, rig), 3, geometry);
    array_push(&list,
               (GltfAttribute){"POSITION", positions,
                               is_compressed ? storage_on_grid(QUANTITY_POSITION, positions, step,
                                                               gltf_has_meshopt(writer))
                                             : (Storage){QUANTITY_POSITION, SCALAR_F32}});
    list_direction(writer, "NORMAL",
                   elements_of(bound ? bound->normals : geometry->normals, 3, geometry), &list);
    if (geometry->normals)
        list_direction(writer, "TANGENT",
                       elements_of(bound ? bound->tangents : geometry->tangents, 4, geometry),
                       &list);
    int uv_sets = uv_sets_needed(writer, geometry, part.material);
    for (uint32_t i = 0; part.variant_materials && i < writer->model->variant_count; i++)
        uv_sets = MAX(uv_sets, uv_sets_needed(writer, geometry, part.variant_materials[i]));
    for (int set = 0; set < MIN(uv_sets, UV_SET_COUNT); set++)
        list_uvs(writer, set, elements_of(geometry->uvs[set], 2, geometry), &list);
    if (geometry->colors)
        array_push(&list, (GltfAttribute){"COLOR_0",
                                          elements_of(geometry->colors, 4, geometry),
                                          {QUANTITY_COLOR, is_compressed ? SCALAR_U8 : SCALAR_F32,
                                           is_compressed}});
    list_custom(geometry, &list);
    if (rig && rig->joint_count)
        gltf_list_influences(writer, geometry, &list);
    return list;
}

static void write_attributes(GltfWriter *writer, const Geometry *geometry,
                             const GltfAttributes *list)
{
    JsonWriter *json = &writer->meshes.json;
    json_begin_object(json_key(json, "attributes"));
    for (const GltfAttribute *each = list->items; each < list->items + list->count; each++)
        json_write_integer(
            json_key(json, each->name),
            gltf_write_elements(writer, each->elements, each->storage, GLTF_ARRAY_BUFFER));
    json_end_object(json);
    json_write_integer(json_key(json, "indices"), gltf_write_indices(writer, geometry));
}

/* Draco puts vertices in an order of its own, which morph targets could not follow. */
static void write_primitive(GltfWriter *writer, uint32_t index, const ModelRig *rig, GltfGrid grid)
{
    ModelPart part = writer->model->parts[index];
    const Geometry *geometry = &writer->model->geometries[part.geometry];
    bool has_targets = rig && rig->target_count;
    JsonWriter *json = &writer->meshes.json;
    json_begin_object(json);
    gltf_write_extras_of(writer, json, EXTRAS_OF_PART, index);
    GltfAttributes attributes = list_attributes(writer, part, rig, grid.step);
    bool has_draco = writer->job->options.compression == COMPRESS_DRACO && !has_targets &&
                     geometry->topology == TOPOLOGY_TRIANGLES &&
                     gltf_write_draco(writer, geometry, &attributes, grid);
    if (!has_draco)
        write_attributes(writer, geometry, &attributes);
    array_free(&attributes);
    if (part.variant_materials && !has_draco)
        json_begin_object(json_key(json, "extensions"));
    if (part.variant_materials)
        write_mappings(writer, json, part.variant_materials);
    if (part.variant_materials || has_draco)
        json_end_object(json);

    if (has_targets)
        gltf_write_targets(writer, geometry, rig->target_count, grid.step);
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
    if (gltf_is_compressed(writer) && !writer->grids)
        writer->grids = find_grids(writer->job);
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
        write_primitive(writer, model->meshes[mesh].first_part + i, model->meshes[mesh].rig,
                        writer->grids ? writer->grids[mesh] : (GltfGrid){0});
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
