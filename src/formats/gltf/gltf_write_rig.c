/* Skins and morph targets. glTF has four influences to an attribute, and an accessor for each
 * target.
 */
#include "formats/gltf/gltf_writer.h"

enum { KIND_INFLUENCES = 32, KIND_TARGETS };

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

static void write_influence_set(GltfWriter *writer, const Geometry *geometry, uint32_t set)
{
    uint32_t count = geometry->vertex_count;
    uint16_t *joints =
        (uint16_t *)gltf_add_view(writer, 4 * sizeof *joints * count, GLTF_ARRAY_BUFFER);
    for (size_t i = 0; i < 4 * (size_t)count; i++)
        joints[i] = (uint16_t)influence_at(&geometry->deformable, i / 4, 4 * set + i % 4).joint;
    json_end_object(gltf_begin_accessor(writer, SCALAR_U16, 4, count));

    float *weights = (float *)gltf_add_view(writer, 4 * sizeof *weights * count, GLTF_ARRAY_BUFFER);
    for (size_t i = 0; i < 4 * (size_t)count; i++)
        weights[i] = influence_at(&geometry->deformable, i / 4, 4 * set + i % 4).weight;
    json_end_object(gltf_begin_accessor(writer, SCALAR_F32, 4, count));
}

void gltf_write_influences(GltfWriter *writer, const Geometry *geometry)
{
    uint32_t most = 1;
    for (uint32_t v = 0; v < geometry->vertex_count; v++)
        most = MAX(most, influence_count(&geometry->deformable, v));
    Id key = gltf_array_key(geometry->deformable.first_influence, geometry->vertex_count,
                            KIND_INFLUENCES);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count + 1);
        for (uint32_t set = 0; 4 * set < most; set++)
            write_influence_set(writer, geometry, set);
    }
    uint32_t accessor = id_map_get(&writer->accessor_by_array, key) - 1;
    Arena *arena = &writer->job->arena;
    JsonWriter *json = &writer->meshes.json;
    for (uint32_t set = 0; 4 * set < most; set++) {
        json_write_integer(json_key(json, arena_format(arena, "JOINTS_%u", set)), accessor++);
        json_write_integer(json_key(json, arena_format(arena, "WEIGHTS_%u", set)), accessor++);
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

/* A sparse accessor lists only the vertices that move. With none, it is all zeros. */
static void write_deltas(GltfWriter *writer, const Geometry *geometry, const Target *target,
                         uint32_t index_view, int part)
{
    uint32_t count = (uint32_t)target->vertices.count;
    Box bounds = count < geometry->vertex_count ? (Box){0} : BOX_EMPTY;
    Vec3 *values = count ? (Vec3 *)gltf_add_view(writer, count * sizeof(Vec3), 0) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = *delta_part(&geometry->deformable.deltas[target->deltas.items[i]], part);
        bounds = box_add_point(bounds, values[i]);
    }
    JsonWriter *json = gltf_begin_item(&writer->accessors);
    json_write_integer(json_key(json, "componentType"), SCALAR_F32);
    json_write_integer(json_key(json, "count"), geometry->vertex_count);
    json_write_string(json_key(json, "type"), "VEC3");
    gltf_write_bounds(json, (Vec3[]){bounds.min, bounds.max}, 2);
    if (count) {
        json_begin_object(json_key(json, "sparse"));
        json_write_integer(json_key(json, "count"), count);
        json_begin_object(json_key(json, "indices"));
        json_write_integer(json_key(json, "bufferView"), index_view);
        json_write_integer(json_key(json, "componentType"), SCALAR_U32);
        json_end_object(json);
        json_begin_object(json_key(json, "values"));
        json_write_integer(json_key(json, "bufferView"), writer->views.count - 1);
        json_end_object(json);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_target_accessors(GltfWriter *writer, const Geometry *geometry,
                                   uint32_t target_count, int part_count)
{
    const Deformable *d = &geometry->deformable;
    Target *targets = NEW(Target, target_count);
    for (uint32_t v = 0; d->positions && v < geometry->vertex_count; v++) {
        for (uint32_t i = d->first_delta[v]; i < d->first_delta[v + 1]; i++) {
            array_push(&targets[d->deltas[i].target].vertices, v);
            array_push(&targets[d->deltas[i].target].deltas, i);
        }
    }
    for (Target *target = targets; target < targets + target_count; target++) {
        uint32_t index_view = writer->views.count;
        size_t size = target->vertices.count * sizeof(uint32_t);
        if (size)
            memcpy(gltf_add_view(writer, size, 0), target->vertices.items, size);
        for (int part = 0; part < part_count; part++)
            write_deltas(writer, geometry, target, index_view, part);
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

void gltf_write_targets(GltfWriter *writer, const Geometry *geometry, uint32_t target_count)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    int part_count = count_parts(geometry);
    ASSERT(part_count <= (int)COUNT_OF(names));
    Id key = id_derive(
        gltf_array_key(geometry->deformable.first_delta, geometry->vertex_count, KIND_TARGETS),
        target_count);
    if (!id_map_get(&writer->accessor_by_array, key)) {
        id_map_put(&writer->accessor_by_array, key, writer->accessors.count + 1);
        write_target_accessors(writer, geometry, target_count, part_count);
    }
    uint32_t accessor = id_map_get(&writer->accessor_by_array, key) - 1;
    JsonWriter *json = &writer->meshes.json;
    json_begin_array(json_key(json, "targets"));
    for (uint32_t target = 0; target < target_count; target++) {
        json_begin_object(json);
        for (int part = 0; part < part_count; part++)
            json_write_integer(json_key(json, names[part]), accessor++);
        json_end_object(json);
    }
    json_end_array(json);
}

uint32_t gltf_write_skin(GltfWriter *writer, int32_t mesh)
{
    const ModelRig *rig = writer->model->meshes[mesh].rig;
    JsonWriter *json = gltf_begin_item(&writer->skins);
    gltf_write_extras_of(writer, json, EXTRAS_OF_SKIN, (uint32_t)mesh);
    json_write_integer(json_key(json, "inverseBindMatrices"),
                       gltf_write_floats(writer, (const float *)rig->joint_from_mesh, 16,
                                         rig->joint_count, false));
    json_begin_array(json_key(json, "joints"));
    for (uint32_t j = 0; j < rig->joint_count; j++)
        json_write_integer(json, rig->joints[j]);
    json_end_array(json);
    json_end_object(json);
    return writer->skins.count - 1;
}
