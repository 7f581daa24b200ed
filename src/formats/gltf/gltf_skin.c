#include "formats/gltf/gltf_skin.h"

#include "formats/gltf/gltf_accessor.h"
#include "formats/limits.h"
#include "formats/names.h"

const Mat4 *gltf_world_matrices(Gltf *gltf, const GltfNodes *nodes)
{
    uint32_t count = gltf_count(gltf, GLTF_NODES);
    Mat4 *matrices = ARENA_NEW(&gltf->scratch, Mat4, count);
    for (uint32_t i = 0; i < count; i++) {
        const ModelNode *node = &nodes->list.items[nodes->order[i]];
        Mat4 local = pose_matrix(node->pose);
        matrices[nodes->order[i]] =
            node->parent == MODEL_NONE ? local : glms_mat4_mul(matrices[node->parent], local);
    }
    return matrices;
}

void gltf_read_skin(Gltf *gltf, const Mat4 *world_from_local, int32_t node, const Json *skin,
                    ModelRig *rig)
{
    const Json *list = gltf_member(gltf, skin, "joints", JSON_ARRAY);
    int32_t accessor = gltf_index(gltf, skin, "inverseBindMatrices", GLTF_ACCESSORS);
    uint32_t count = (uint32_t)json_length(list);
    const float *given = NULL;
    if (accessor != MODEL_NONE && count)
        given = accessor_read_scratch(gltf, accessor, 16, &count);
    if (!gltf_spend(gltf, skin, (uint64_t)count * 2 * sizeof(Mat4)))
        return;

    /* Joints alone place a skinned mesh. Its own node's transform, which will be applied to it like
     * any other, is therefore undone first. */
    Mat4 node_from_world = MAT4_IDENTITY;
    mat4_invert_affine(world_from_local[node], &node_from_world);
    int32_t *joints = ARENA_NEW(gltf->arena, int32_t, count);
    Mat4 *joint_from_mesh = ARENA_NEW(gltf->arena, Mat4, count);
    JointMatrix *palette = ARENA_NEW(gltf->arena, JointMatrix, count);
    for (uint32_t i = 0; i < count; i++) {
        if ((joints[i] = gltf_as_index(gltf, json_at(list, i), GLTF_NODES)) == MODEL_NONE)
            return;
        joint_from_mesh[i] = MAT4_IDENTITY;
        for (size_t column = 0; given && column < 4; column++) /* it is affine, whatever it says */
            memcpy(joint_from_mesh[i].raw[column], given + 16 * (size_t)i + 4 * column,
                   sizeof(Vec3));
        Mat4 m = palette_entry(&node_from_world, &world_from_local[joints[i]], &joint_from_mesh[i]);
        palette[i] = joint_matrix(&m);
        if (!floats_are_finite(palette[i].rows[0].raw, sizeof palette[i] / sizeof(float)))
            gltf_note_fault(gltf, skin, "its default pose has positions that are not finite");
    }
    *rig = (ModelRig){count, 0, joints, joint_from_mesh, palette, node};
}

/* glTF wants as many in each primitive, but not all exporters know. */
static uint32_t count_targets(const Json *mesh)
{
    const Json *primitives = json_get(mesh, "primitives");
    size_t count = 0;
    for (size_t i = 0; i < json_length(primitives); i++)
        count = MAX(count, json_length(json_get(json_at(primitives, i), "targets")));
    return (uint32_t)count;
}

/* glTF has no place for the names, and exporters have agreed on "targetNames" among the extras. */
void gltf_read_targets(Gltf *gltf, const Json *mesh, const Json *weights, ModelRig *rig)
{
    uint32_t count = count_targets(mesh);
    const Json *names = json_get(json_get(mesh, "extras"), "targetNames");
    weights = weights ? weights : gltf_member(gltf, mesh, "weights", JSON_ARRAY);
    if (!count || !gltf_spend(gltf, mesh, (uint64_t)count * LIMIT_NAME_SIZE))
        return;

    float *numbers = ARENA_NEW(gltf->arena, float, count);
    rig->target_names = ARENA_NEW(gltf->arena, const char *, count);
    UniqueNames taken = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Json *weight = json_at(weights, i);
        if (weight && !json_is(weight, JSON_NUMBER))
            gltf_note_fault(gltf, weight, "expected a number but found %s", json_describe(weight));
        numbers[i] = (float)CLAMP(json_number_or(weight, 0), -1e9, 1e9);
        const char *name = name_copy(&taken.arena, bytes_of(json_string_or(json_at(names, i), "")));
        name = unique_name(&taken, *name ? name : arena_format(&taken.arena, "Target %u", i + 1));
        rig->target_names[i] = arena_string(gltf->arena, bytes_of(name));
    }
    unique_names_free(&taken);
    rig->target_count = count;
    rig->weights = numbers;
}
