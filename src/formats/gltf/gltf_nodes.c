#include "formats/gltf/gltf_nodes.h"

#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/gltf_plain_node.h"
#include "formats/names.h"

/* The children of node i are items[starts[i]] up to items[starts[i + 1]]. */
typedef struct {
    int32_t *items;
    uint32_t *starts;
} Children;

Quat quat_from_file(Quat written)
{
    float length = sqrtf(glms_quat_dot(written, written));
    if (!(length > 1e-6F) || isinf(length))
        return QUAT_IDENTITY;
    /* One that is right but for rounding keeps its digits, so that a round trip changes nothing. */
    return fabsf(length - 1) < 1e-6F ? written : glms_quat_normalize(written);
}

/* glTF forbids shear, but exporters of IFC write it. Less than this is a rotation's lost digits. */
static bool has_shear(Mat4 m)
{
    for (int axis = 0; axis < 3; axis++) {
        Vec3 a = vec3_normalize_or(mat4_column(m, axis), VEC3(0, 0, 0));
        Vec3 b = vec3_normalize_or(mat4_column(m, (axis + 1) % 3), VEC3(0, 0, 0));
        if (fabsf(glms_vec3_dot(a, b)) > 1e-5F)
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
    Pose pose = pose_from_matrix(matrix);
    if (!has_shear(matrix))
        pose.shear = VEC3(0, 0, 0);
    return pose;
}

/* From three numbers of a list that has been checked. */
static void refine_position(Pose *pose, const Json *list, size_t first)
{
    const Json *xyz = list->items + first;
    pose_set_position(pose, (Dvec3){xyz[0].number, xyz[1].number, xyz[2].number});
}

static Pose read_pose(Gltf *gltf, const Json *node)
{
    float numbers[16];
    if (gltf_floats(gltf, node, "matrix", numbers, COUNT_OF(numbers))) {
        Mat4 matrix;
        memcpy(&matrix, numbers, sizeof matrix);
        Pose pose = decompose(gltf, node, matrix);
        refine_position(&pose, json_get(node, "matrix"), 12);
        return pose;
    }
    Pose pose = POSE_IDENTITY;
    if (gltf_floats(gltf, node, "translation", pose.position.raw, 3))
        refine_position(&pose, json_get(node, "translation"), 0);
    gltf_floats(gltf, node, "scale", pose.scale.raw, 3);
    if (gltf_floats(gltf, node, "rotation", pose.rotation.raw, 4))
        pose.rotation = quat_from_file(pose.rotation);
    return pose;
}

/* This and read_node leave the parent as it is: an earlier node may have set it. */
static bool try_plain_node(Gltf *gltf, int32_t index, ModelNode *node)
{
    const JsonLazyList *list = &gltf->document->nodes;
    PlainNode plain;
    if (!plain_node_read(bytes_skip(list->text, list->starts.items[index]), &plain) ||
        plain.mesh >= (int32_t)gltf_count(gltf, GLTF_MESHES))
        return false;
    const char *name = plain.name.size ? name_copy(gltf->arena, plain.name) : "";
    plain.pose.rotation = quat_from_file(plain.pose.rotation);
    *node = (ModelNode){*name ? name : NULL, node->parent, plain.mesh,
                        MODEL_NONE,          MODEL_NONE,   plain.pose};
    return true;
}

static void read_node(Gltf *gltf, const Json *json, ModelNode *node, bool *has_more)
{
    node->name = gltf_name(gltf, json);
    node->extras = gltf_copy_extras(gltf, json);
    node->pose = read_pose(gltf, json);
    node->mesh = gltf_index(gltf, json, "mesh", GLTF_MESHES);
    node->lens = gltf_index(gltf, json, "camera", GLTF_CAMERAS);
    *has_more = json_get(json, "skin") || json_get(json, "weights") || json_get(json, "extensions");
    const Json *visibility = *has_more ? gltf_extension(gltf, json, "KHR_node_visibility") : NULL;
    node->is_hidden = json_get(visibility, "visible") && !gltf_bool(gltf, visibility, "visible");
    const Json *light = *has_more ? gltf_extension(gltf, json, "KHR_lights_punctual") : NULL;
    node->light = light ? gltf_index(gltf, light, "light", GLTF_LIGHTS) : MODEL_NONE;
}

static void read_children(Gltf *gltf, const Json *json, int32_t parent, ModelNode *nodes,
                          Children children)
{
    const Json *list = gltf_member(gltf, json, "children", JSON_ARRAY);
    if (!list)
        return;
    for (size_t i = 0; i < list->count; i++) {
        int32_t child = gltf_as_index(gltf, &list->items[i], GLTF_NODES);
        if (child == MODEL_NONE)
            return;
        if (nodes[child].parent != MODEL_NONE) {
            gltf_note_fault(gltf, &list->items[i],
                            "nodes[%d] already has a parent, nodes[%d]; nodes must form a tree, "
                            "with no cycle",
                            child, nodes[child].parent);
            return;
        }
        nodes[child].parent = parent;
        children.items[children.starts[parent + 1]++] = child;
    }
}

/* Some node was not reached from any root. Climbing from it for long enough ends in the cycle. */
static bool fail_on_cycle(Gltf *gltf, const GltfNodes *nodes, size_t reached)
{
    bool *is_reached = ARENA_NEW(&gltf->scratch, bool, nodes->list.count);
    for (size_t i = 0; i < reached; i++)
        is_reached[nodes->order[i]] = true;
    int32_t node = 0;
    while (is_reached[node])
        node++;
    for (size_t i = 0; i < nodes->list.count; i++)
        node = nodes->list.items[node].parent;
    return gltf_fail(gltf, gltf_open_node(gltf, node),
                     "it is its own ancestor: the nodes form a cycle");
}

/* Breadth first, with the result as its own queue, so that depth costs no stack. */
static bool find_order(Gltf *gltf, GltfNodes *nodes, Children children)
{
    size_t reached = 0;
    for (size_t node = 0; node < nodes->list.count; node++)
        if (nodes->list.items[node].parent == MODEL_NONE)
            nodes->order[reached++] = (int32_t)node;
    for (size_t at = 0; at < reached; at++) {
        int32_t node = nodes->order[at];
        for (uint32_t i = children.starts[node]; i < children.starts[node + 1]; i++)
            nodes->order[reached++] = children.items[i];
    }
    return reached == nodes->list.count || fail_on_cycle(gltf, nodes, reached);
}

bool gltf_read_nodes(Gltf *gltf, GltfNodes *nodes)
{
    uint32_t count = gltf_count(gltf, GLTF_NODES);
    Arena *scratch = &gltf->scratch;
    *nodes = (GltfNodes){.has_more = ARENA_NEW(scratch, bool, count),
                         .order = ARENA_NEW(scratch, int32_t, count)};
    array_reserve(&nodes->list, count);
    while (nodes->list.count < count)
        array_push(&nodes->list, (ModelNode){.parent = MODEL_NONE});

    Children children = {ARENA_NEW(scratch, int32_t, count),
                         ARENA_NEW(scratch, uint32_t, count + 1)};
    for (int32_t i = 0; i < (int32_t)count && !gltf->has_failed; i++) {
        children.starts[i + 1] = children.starts[i];
        if (try_plain_node(gltf, i, &nodes->list.items[i]))
            continue;
        const Json *json = gltf_open_node(gltf, i);
        read_node(gltf, json, &nodes->list.items[i], &nodes->has_more[i]);
        read_children(gltf, json, i, nodes->list.items, children);
    }
    return !gltf->has_failed && find_order(gltf, nodes, children);
}
