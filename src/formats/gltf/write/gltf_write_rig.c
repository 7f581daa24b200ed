/* Skins and morph targets. glTF has four influences to an attribute, and an accessor for each
 * target. */
#include "formats/gltf/write/gltf_writer.h"

static uint32_t influence_count(const Deformable *d, uint32_t v)
{
    return d->positions ? d->first_influence[v + 1] - d->first_influence[v] : 0;
}

/* glTF has no vertex that stays put, so one without joints follows the first. */
static Influence influence_at(const Deformable *d, uint32_t v, uint32_t nth)
{
    uint32_t count = influence_count(d, v);
    return nth < count ? d->influences[d->first_influence[v] + nth] : (Influence){0, nth == 0};
}

/* As bytes, a vertex's weights must add up to exactly 255. Each takes its share of what is left. */
static void round_weights(float *joints, float *weights, size_t set_size, uint32_t set_count)
{
    float exact = 0, rounded = 0;
    for (size_t i = 0; i < 4 * (size_t)set_count; i++) {
        size_t at = i / 4 * set_size + i % 4;
        exact += weights[at];
        float so_far = fminf(rintf(255 * exact), 255);
        weights[at] = (so_far - rounded) / 255;
        joints[at] *= so_far > rounded;
        rounded = so_far;
    }
}

/* For each set of four: all the vertices' joints, and then their weights. */
static const float *spread_influences(GltfWriter *writer, const Geometry *geometry,
                                      uint32_t set_count)
{
    size_t half = 4 * (size_t)geometry->vertex_count;
    float *joints = ARENA_NEW(&writer->job->arena, float, 2 * half * set_count);
    for (size_t v = 0; v < geometry->vertex_count; v++) {
        for (uint32_t i = 0; i < 4 * set_count; i++) {
            Influence influence = influence_at(&geometry->deformable, (uint32_t)v, i);
            float *joint = joints + 2 * half * (i / 4) + 4 * v + i % 4;
            joint[0] = (float)influence.joint;
            joint[half] = influence.weight;
        }
        if (gltf_is_compressed(writer))
            round_weights(joints + 4 * v, joints + 4 * v + half, 2 * half, set_count);
    }
    return joints;
}

void gltf_list_influences(GltfWriter *writer, const Geometry *geometry, GltfAttributes *attributes)
{
    uint32_t count = geometry->vertex_count, set_count = 1;
    bool has_loose = false;
    for (uint32_t v = 0; v < count; v++) {
        set_count = MAX(set_count, (influence_count(&geometry->deformable, v) + 3) / 4);
        has_loose |= !influence_count(&geometry->deformable, v);
    }
    if (has_loose)
        export_warn(writer->job, "in glTF every vertex of a skin has a joint, so those that had "
                                 "none now follow its first");
    Id key = gltf_array_key(geometry->deformable.first_influence, count, 0);
    if (!id_map_get(&writer->influences_by_array, key)) {
        array_push(&writer->influences, spread_influences(writer, geometry, set_count));
        id_map_put(&writer->influences_by_array, key, (uint32_t)writer->influences.count);
    }
    const float *values =
        writer->influences.items[id_map_get(&writer->influences_by_array, key) - 1];
    Arena *arena = &writer->job->arena;
    bool is_compressed = gltf_is_compressed(writer);
    Storage joints = {QUANTITY_JOINTS, is_compressed && geometry->deformable.joint_count <= 256
                                           ? SCALAR_U8
                                           : SCALAR_U16};
    Storage weights = {QUANTITY_WEIGHTS, is_compressed ? SCALAR_U8 : SCALAR_F32, is_compressed};
    for (uint32_t set = 0; set < set_count; set++, values += 8 * (size_t)count) {
        array_push(
            attributes,
            (GltfAttribute){arena_format(arena, "JOINTS_%u", set), {values, count, 4, 4}, joints});
        array_push(attributes, (GltfAttribute){arena_format(arena, "WEIGHTS_%u", set),
                                               {values + 4 * (size_t)count, count, 4, 4},
                                               weights});
    }
}

/* One target's deltas, in the order of their vertices. */
typedef struct {
    U32Array vertices, deltas;
} Target;

static const Vec3 *delta_part(const MorphDelta *delta, int part)
{
    return part == 0 ? &delta->position : part == 1 ? &delta->normal : &delta->tangent;
}

/* Only when tidying, which tells arrays apart by their contents and not by their addresses. */
static uint32_t write_dense_deltas(GltfWriter *writer, const Geometry *geometry,
                                   const Target *target, int part, float step)
{
    Vec3 *values = NEW(Vec3, geometry->vertex_count);
    for (size_t i = 0; i < target->vertices.count; i++)
        values[target->vertices.items[i]] =
            *delta_part(&geometry->deformable.deltas[target->deltas.items[i]], part);
    Elements elements = {values->raw, geometry->vertex_count, 3, 3};
    Storage storage = {part ? QUANTITY_DELTA : QUANTITY_POSITION, SCALAR_F32};
    if (gltf_is_compressed(writer))
        storage = storage_on_grid(storage.quantity, elements, part ? 1.0F / 128 : step,
                                  gltf_has_meshopt(writer));
    if (gltf_has_meshopt(writer) && part && elements_largest(elements) <= 1) {
        storage = (Storage){QUANTITY_DELTA, SCALAR_I8, true};
        gltf_require_extension(writer, "KHR_mesh_quantization");
    }
    uint32_t accessor = gltf_write_elements(writer, elements, storage, GLTF_ARRAY_BUFFER);
    memory_free(values);
    return accessor;
}

/* A sparse accessor lists only the vertices that move. With none, it is all zeros. */
static uint32_t write_sparse_deltas(GltfWriter *writer, const Geometry *geometry,
                                    const Target *target, uint32_t index_view, int part, float step)
{
    uint32_t count = (uint32_t)target->vertices.count;
    Vec3 *values = NEW(Vec3, count + 1); /* the last is a zero, for the bounds */
    Elements elements = {values->raw, count + (count < geometry->vertex_count), 3, 3};
    for (uint32_t i = 0; i < count; i++)
        values[i] = *delta_part(&geometry->deformable.deltas[target->deltas.items[i]], part);
    Storage storage = {QUANTITY_DELTA, SCALAR_F32};
    if (gltf_is_compressed(writer))
        storage = storage_on_grid(QUANTITY_DELTA, elements, part ? 1.0F / 128 : step, false);
    storage_store(storage, elements, sizeof(Vec3), (uint8_t *)values);
    uint32_t value_view =
        count ? gltf_add_view(writer, (Bytes){(const uint8_t *)values, count * sizeof(Vec3)}) : 0;
    writer->job->out.sizes.geometry += count * sizeof(Vec3);
    JsonWriter *json = gltf_begin_accessor(writer, storage, 3, geometry->vertex_count);
    gltf_write_bounds(json, elements, storage);
    memory_free(values);
    if (count) {
        json_begin_object(json_key(json, "sparse"));
        json_write_integer(json_key(json, "count"), count);
        json_begin_object(json_key(json, "indices"));
        json_write_integer(json_key(json, "bufferView"), index_view);
        json_write_integer(json_key(json, "componentType"), SCALAR_U32);
        json_end_object(json);
        json_begin_object(json_key(json, "values"));
        json_write_integer(json_key(json, "bufferView"), value_view);
        json_end_object(json);
        json_end_object(json);
    }
    json_end_object(json);
    return writer->accessors.count - 1;
}

/* Meshopt packs zeros well, and otherwise an index adds a third to each position. Targets that move
 * nothing share one array of zeros for game engines, as Godot 3 misreads an accessor with no data.
 */
static bool is_better_dense(const GltfWriter *writer, size_t moved_count, size_t vertex_count)
{
    const ExportOptions *options = &writer->job->options;
    return options->tidies &&
           (moved_count ? gltf_has_meshopt(writer) || 4 * moved_count >= 3 * vertex_count
                        : options->preset == PRESET_GAME);
}

/* Writes the list's items. */
static void write_target_list(GltfWriter *writer, JsonWriter *json, const Geometry *geometry,
                              uint32_t target_count, int part_count, float step)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    ASSERT(part_count <= (int)COUNT_OF(names));
    const Deformable *d = &geometry->deformable;
    Target *targets = NEW(Target, target_count);
    for (uint32_t v = 0; d->positions && v < geometry->vertex_count; v++) {
        for (uint32_t i = d->first_delta[v]; i < d->first_delta[v + 1]; i++) {
            array_push(&targets[d->deltas[i].target].vertices, v);
            array_push(&targets[d->deltas[i].target].deltas, i);
        }
    }
    for (Target *target = targets; target < targets + target_count; target++) {
        Bytes indices = {(const uint8_t *)target->vertices.items,
                         target->vertices.count * sizeof(uint32_t)};
        bool is_dense = is_better_dense(writer, target->vertices.count, geometry->vertex_count);
        uint32_t index_view = indices.size && !is_dense ? gltf_add_view(writer, indices) : 0;
        json_begin_object(json);
        for (int part = 0; part < part_count; part++)
            json_write_integer(
                json_key(json, names[part]),
                is_dense ? write_dense_deltas(writer, geometry, target, part, step)
                         : write_sparse_deltas(writer, geometry, target, index_view, part, step));
        json_end_object(json);
        array_free(&target->vertices);
        array_free(&target->deltas);
    }
    memory_free(targets);
}

/* Positions, and then normals and tangents as far as any target moves those. */
static int count_parts(const Geometry *geometry)
{
    int count = 1, most = !geometry->normals ? 1 : !geometry->tangents ? 2 : 3;
    for (uint32_t i = 0; i < geometry->deformable.delta_count && count < most; i++)
        for (int part = count; part < most; part++)
            if (!floats_are_zero(delta_part(&geometry->deformable.deltas[i], part)->raw, 3))
                count = part + 1;
    return count;
}

void gltf_write_targets(GltfWriter *writer, const Geometry *geometry, uint32_t target_count,
                        float step)
{
    Id key = gltf_array_key(geometry->deformable.first_delta, geometry->vertex_count, target_count);
    if (!gltf_recall_text(writer, key)) {
        Buffer text = {0};
        write_target_list(writer, &(JsonWriter){&text}, geometry, target_count,
                          count_parts(geometry), step);
        gltf_keep_text(writer, key, &text);
    }
    JsonWriter *json = &writer->meshes.json;
    json_begin_array(json_key(json, "targets"));
    json_write_raw(json, bytes_of(gltf_recall_text(writer, key)));
    json_end_array(json);
}

uint32_t gltf_write_skin(GltfWriter *writer, int32_t mesh)
{
    const ModelRig *rig = writer->model->meshes[mesh].rig;
    Elements matrices = {(const float *)rig->joint_from_mesh, rig->joint_count, 16, 16};
    uint32_t accessor =
        gltf_write_elements(writer, matrices, (Storage){QUANTITY_MATRIX, SCALAR_F32}, 0);
    Id key = id_derive_bytes(accessor, rig->joints, rig->joint_count * sizeof(int32_t));
    if (writer->job->options.tidies &&
        !model_find_extras(writer->model, EXTRAS_OF_SKIN, (uint32_t)mesh)) {
        if (id_map_get(&writer->skin_by_content, key))
            return id_map_get(&writer->skin_by_content, key) - 1;
        id_map_put(&writer->skin_by_content, key, writer->skins.count + 1);
    }
    JsonWriter *json = gltf_begin_item(&writer->skins);
    gltf_write_extras_of(writer, json, EXTRAS_OF_SKIN, (uint32_t)mesh);
    json_write_integer(json_key(json, "inverseBindMatrices"), accessor);
    json_begin_array(json_key(json, "joints"));
    for (uint32_t j = 0; j < rig->joint_count; j++)
        json_write_integer(json, rig->joints[j]);
    json_end_array(json);
    json_end_object(json);
    return writer->skins.count - 1;
}
