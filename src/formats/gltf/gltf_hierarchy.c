#include "formats/gltf/gltf_hierarchy.h"

#include "formats/gltf/gltf_accessor.h"

static const Json *children_of(Gltf *gltf, int32_t node)
{
    return gltf_member(gltf, gltf_item(gltf, GLTF_NODES, node), "children", JSON_ARRAY);
}

static bool find_parents(Gltf *gltf, int32_t *parents, int32_t count)
{
    for (int32_t node = 0; node < count; node++)
        parents[node] = MODEL_NONE;
    for (int32_t node = 0; node < count; node++) {
        const Json *children = children_of(gltf, node);
        for (size_t i = 0; i < json_length(children); i++) {
            int32_t child = gltf_as_index(gltf, &children->items[i], GLTF_NODES);
            if (child == MODEL_NONE)
                return false;
            if (parents[child] != MODEL_NONE)
                return gltf_fail(
                    gltf, &children->items[i],
                    "nodes[%d] already has a parent, nodes[%d]; nodes must form a tree, "
                    "with no cycle",
                    child, parents[child]);
            parents[child] = node;
        }
    }
    return !gltf->has_failed;
}

/* Some node was not reached from any root. Climbing from it for long enough ends up in the cycle.
 */
static bool fail_on_cycle(Gltf *gltf, const Hierarchy *hierarchy, int32_t reached, int32_t count)
{
    bool *is_reached = ARENA_NEW(&gltf->scratch, bool, (size_t)count);
    for (int32_t i = 0; i < reached; i++)
        is_reached[hierarchy->order[i]] = true;
    int32_t node = 0;
    while (is_reached[node])
        node++;
    for (int32_t i = 0; i < count; i++)
        node = hierarchy->parents[node];
    return gltf_fail(gltf, gltf_item(gltf, GLTF_NODES, node),
                     "it is its own ancestor: the nodes form a cycle");
}

bool hierarchy_read(Gltf *gltf, Hierarchy *hierarchy)
{
    int32_t count = (int32_t)gltf_count(gltf, GLTF_NODES);
    *hierarchy = (Hierarchy){ARENA_NEW(&gltf->scratch, int32_t, (size_t)count),
                             ARENA_NEW(&gltf->scratch, int32_t, (size_t)count)};
    if (!find_parents(gltf, hierarchy->parents, count))
        return false;

    /* Breadth first, with the result as its own queue, so that depth costs no stack. */
    int32_t reached = 0;
    for (int32_t node = 0; node < count; node++)
        if (hierarchy->parents[node] == MODEL_NONE)
            hierarchy->order[reached++] = node;
    for (int32_t at = 0; at < reached && reached < count; at++) {
        const Json *children = children_of(gltf, hierarchy->order[at]);
        for (size_t i = 0; i < json_length(children); i++)
            hierarchy->order[reached++] = (int32_t)children->items[i].number;
    }
    return reached == count || fail_on_cycle(gltf, hierarchy, reached, count);
}

Quat quat_from_file(Quat written)
{
    float length = sqrtf(glms_quat_dot(written, written));
    if (!(length > 1e-6F) || isinf(length))
        return QUAT_IDENTITY;
    /* One that is right but for rounding keeps its digits, so that a round trip changes nothing. */
    return fabsf(length - 1) < 1e-6F ? written : glms_quat_normalize(written);
}

static bool has_shear(Mat4 m)
{
    for (int axis = 0; axis < 3; axis++) {
        Vec3 a = vec3_normalize_or(mat4_column(m, axis), VEC3(0, 0, 0));
        Vec3 b = vec3_normalize_or(mat4_column(m, (axis + 1) % 3), VEC3(0, 0, 0));
        if (fabsf(glms_vec3_dot(a, b)) > 1e-3F)
            return true;
    }
    return false;
}

static Pose decompose(Gltf *gltf, const Json *node, Mat4 matrix)
{
    for (int axis = 0; axis < 3; axis++) {
        if (glms_vec3_max(glms_vec3_abs(mat4_column(matrix, axis))) > FLT_MAX / 2) {
            gltf_note_fault(gltf, node, "its matrix scales by more than a float can hold");
            return POSE_IDENTITY;
        }
    }
    if (has_shear(matrix))
        gltf_warn(gltf, node, "its matrix has shear, which glTF forbids; the shear is left out");
    return pose_from_matrix(matrix);
}

Pose gltf_read_pose(Gltf *gltf, const Json *node)
{
    float numbers[16];
    if (gltf_floats(gltf, node, "matrix", numbers, COUNT_OF(numbers))) {
        Mat4 matrix;
        memcpy(&matrix, numbers, sizeof matrix);
        return decompose(gltf, node, matrix);
    }
    Pose pose = POSE_IDENTITY;
    gltf_floats(gltf, node, "translation", pose.position.raw, 3);
    gltf_floats(gltf, node, "scale", pose.scale.raw, 3);
    if (gltf_floats(gltf, node, "rotation", pose.rotation.raw, 4))
        pose.rotation = quat_from_file(pose.rotation);
    return pose;
}

static void find_world_matrices(Gltf *gltf, Hierarchy *hierarchy)
{
    uint32_t count = gltf_count(gltf, GLTF_NODES);
    Mat4 *matrices = ARENA_NEW(&gltf->scratch, Mat4, count);
    for (uint32_t i = 0; i < count; i++) {
        int32_t node = hierarchy->order[i];
        int32_t parent = hierarchy->parents[node];
        Mat4 local = pose_matrix(gltf_read_pose(gltf, gltf_item(gltf, GLTF_NODES, node)));
        matrices[node] = parent == MODEL_NONE ? local : glms_mat4_mul(matrices[parent], local);
    }
    hierarchy->world_from_local = matrices;
}

Mat4 *hierarchy_joint_matrices(Gltf *gltf, Hierarchy *hierarchy, int32_t node, const Json *skin,
                               uint32_t *count)
{
    if (!hierarchy->world_from_local)
        find_world_matrices(gltf, hierarchy);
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
    mat4_invert_affine(hierarchy->world_from_local[node], &node_from_world);
    Mat4 *matrices = NEW(Mat4, *count);
    for (uint32_t i = 0; i < *count; i++) {
        int32_t joint = gltf_as_index(gltf, json_at(joints, i), GLTF_NODES);
        Mat4 joint_from_mesh = MAT4_IDENTITY;
        if (inverse_binds)
            memcpy(&joint_from_mesh, inverse_binds + 16 * (size_t)i, sizeof joint_from_mesh);
        if (joint != MODEL_NONE)
            matrices[i] =
                glms_mat4_mul(node_from_world,
                              glms_mat4_mul(hierarchy->world_from_local[joint], joint_from_mesh));
    }
    return matrices;
}
