#include "formats/gltf/gltf_skin.h"

#include "formats/gltf/gltf_accessor.h"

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

Mat4 *gltf_joint_matrices(Gltf *gltf, const Mat4 *world_from_local, int32_t node, const Json *skin,
                          uint32_t *count)
{
    const Json *joints = gltf_member(gltf, skin, "joints", JSON_ARRAY);
    int32_t accessor = gltf_index(gltf, skin, "inverseBindMatrices", GLTF_ACCESSORS);
    *count = (uint32_t)json_length(joints);
    const float *inverse_binds = NULL;
    if (accessor != MODEL_NONE && *count)
        inverse_binds = accessor_read_scratch(gltf, accessor, 16, count);
    if (!gltf_spend(gltf, skin, (uint64_t)*count * sizeof(Mat4)))
        return NULL;

    /* Joints alone place a skinned mesh. Its own node's transform, which will be applied to it like
     * any other, is therefore undone first. */
    Mat4 node_from_world = MAT4_IDENTITY;
    mat4_invert_affine(world_from_local[node], &node_from_world);
    Mat4 *matrices = NEW(Mat4, *count);
    for (uint32_t i = 0; i < *count; i++) {
        int32_t joint = gltf_as_index(gltf, json_at(joints, i), GLTF_NODES);
        Mat4 joint_from_mesh = MAT4_IDENTITY;
        if (inverse_binds)
            memcpy(&joint_from_mesh, inverse_binds + 16 * (size_t)i, sizeof joint_from_mesh);
        if (joint != MODEL_NONE)
            matrices[i] = glms_mat4_mul(node_from_world,
                                        glms_mat4_mul(world_from_local[joint], joint_from_mesh));
    }
    return matrices;
}
