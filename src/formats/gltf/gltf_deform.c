#include "formats/gltf/gltf_deform.h"

#include <stdio.h>

typedef struct {
    Gltf *gltf;
    Primitive *primitive;
    const ModelRig *rig;
    const uint32_t *sources;
    uint32_t vertex_count;
} Reader;

/* Four influences for each vertex. */
typedef struct {
    const Vec4 *joints, *weights;
} JointSet;

typedef ARRAY(JointSet) JointSets;
typedef ARRAY(Influence) Influences;

static JointSets read_joint_sets(Gltf *gltf, Primitive *primitive)
{
    for (JointSets sets = {0};;) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%zu", sets.count);
        snprintf(weights, sizeof weights, "WEIGHTS_%zu", sets.count);
        JointSet set = {primitive_read_attribute(gltf, primitive, joints, ROLE_JOINTS).items,
                        primitive_read_attribute(gltf, primitive, weights, ROLE_WEIGHTS).items};
        if (!set.joints || !set.weights ||
            !gltf_spend(gltf, primitive->json, primitive->vertex_count * sizeof(Influence[4])))
            return sets;
        array_push(&sets, set);
    }
}

/* Files list some joints twice, pad with weights of zero, and round the sum away from 1.
 * `place_by_joint` has 1 + the index of each joint's latest influence. */
static void add_influences(const Reader *reader, const JointSets *sets, uint32_t vertex,
                           uint32_t *place_by_joint, Influences *all)
{
    size_t first = all->count;
    double total = 0;
    for (size_t i = 0; i < 4 * sets->count; i++) {
        float joint = sets->items[i / 4].joints[vertex].raw[i % 4];
        float weight = MIN(sets->items[i / 4].weights[vertex].raw[i % 4], 1e9F);
        if (weight <= 0)
            continue;
        if (joint < 0 || joint >= (double)reader->rig->joint_count) {
            gltf_note_fault(reader->gltf, reader->primitive->json,
                            "a vertex follows joint %.0f, but its skin has %u", joint,
                            reader->rig->joint_count);
            return;
        }
        uint32_t *place = &place_by_joint[(uint32_t)joint];
        if (*place <= first) {
            array_push(all, (Influence){(uint32_t)joint});
            *place = (uint32_t)all->count;
        }
        ASSERT(all->items);
        all->items[*place - 1].weight += weight;
        total += weight;
    }
    for (size_t i = first; i < all->count; i++)
        all->items[i].weight = (float)(all->items[i].weight / total);
}

static void read_influences(const Reader *reader, Deformable *deformable)
{
    Gltf *gltf = reader->gltf;
    uint32_t joint_count = reader->rig->joint_count;
    JointSets sets = joint_count ? read_joint_sets(gltf, reader->primitive) : (JointSets){0};
    uint32_t *first = ARENA_NEW(gltf->arena, uint32_t, reader->vertex_count + 1);
    uint32_t *place_by_joint = NEW(uint32_t, joint_count);
    Influences all = {0};
    for (uint32_t v = 0; v < reader->vertex_count; v++) {
        add_influences(reader, &sets, reader->sources ? reader->sources[v] : v, place_by_joint,
                       &all);
        first[v + 1] = (uint32_t)all.count;
    }
    deformable->first_influence = first;
    deformable->influences = imported_model_adopt(gltf->side->out, all.items);
    memory_free(place_by_joint);
    array_free(&sets);
}

/* Any of the three may be NULL. */
typedef struct {
    const Vec3 *positions, *normals, *tangents;
} Target;

static Vec3 item_or_zero(const Vec3 *items, uint32_t index)
{
    return items ? items[index] : VEC3(0, 0, 0);
}

static void read_deltas(const Reader *reader, Deformable *deformable)
{
    Gltf *gltf = reader->gltf;
    const Json *list = gltf_member(gltf, reader->primitive->json, "targets", JSON_ARRAY);
    uint32_t count = deformable->target_count = (uint32_t)json_length(list);
    if (!gltf_spend(gltf, list, (uint64_t)count * reader->vertex_count * sizeof(MorphDelta)))
        return;
    Target *targets = ARENA_NEW(&gltf->scratch, Target, count);
    for (uint32_t i = 0; i < count; i++) {
        const Json *json = json_at(list, i);
        targets[i].positions = primitive_read_deltas(gltf, reader->primitive, json, "POSITION");
        if (deformable->normals)
            targets[i].normals = primitive_read_deltas(gltf, reader->primitive, json, "NORMAL");
        if (deformable->tangents)
            targets[i].tangents = primitive_read_deltas(gltf, reader->primitive, json, "TANGENT");
    }

    uint32_t *first = ARENA_NEW(gltf->arena, uint32_t, reader->vertex_count + 1);
    ARRAY(MorphDelta) all = {0};
    for (uint32_t v = 0; v < reader->vertex_count; v++) {
        uint32_t source = reader->sources ? reader->sources[v] : v;
        for (uint32_t i = 0; i < count; i++) {
            MorphDelta delta = {i, item_or_zero(targets[i].positions, source),
                                item_or_zero(targets[i].normals, source),
                                item_or_zero(targets[i].tangents, source)};
            if (!glms_vec3_eq(delta.position, 0) || !glms_vec3_eq(delta.normal, 0) ||
                !glms_vec3_eq(delta.tangent, 0))
                array_push(&all, delta);
        }
        first[v + 1] = (uint32_t)all.count;
    }
    deformable->first_delta = first;
    deformable->deltas = imported_model_adopt(gltf->side->out, all.items);
}

void gltf_read_deformable(Gltf *gltf, Primitive *primitive, const ModelRig *rig,
                          const uint32_t *sources, Geometry *geometry)
{
    enum { BYTES_PER_VERTEX = 2 * sizeof(Vec3) + sizeof(Vec4) + 2 * sizeof(uint32_t) };
    Reader reader = {gltf, primitive, rig, sources, geometry->vertex_count};
    Deformable deformable = {geometry->positions, geometry->normals, geometry->tangents};
    if (!gltf_spend(gltf, primitive->json,
                    (uint64_t)reader.vertex_count * BYTES_PER_VERTEX +
                        (uint64_t)rig->joint_count * sizeof(Box)))
        return;
    read_influences(&reader, &deformable);
    read_deltas(&reader, &deformable);
    if (gltf->has_failed)
        return;
    deformable_finish(&deformable, reader.vertex_count, gltf->arena);
    geometry->deformable = deformable;
    if (deformable.joint_count || !floats_are_zero(rig->weights, rig->target_count))
        *geometry =
            geometry_deform(geometry, (Deformation){rig->palette, rig->weights}, gltf->arena);
}
