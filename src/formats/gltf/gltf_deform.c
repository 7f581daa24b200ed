#include "formats/gltf/gltf_deform.h"

#include "formats/gltf/gltf_accessor.h"

#include <stdio.h>

enum { MOST_JOINT_SETS = 8, JOINTS_PER_SET = 4 };

typedef struct {
    Vec3 *positions, *normals; /* normals and tangents may be NULL */
    Vec4 *tangents;
    uint32_t count;
} Vertices;

/* Adds a target's displacements to the first three of each `width` floats. */
static void displace(Gltf *gltf, const Json *target, const char *name, float weight, void *values,
                     uint32_t width, uint32_t count)
{
    int32_t index = gltf_index(gltf, target, name, GLTF_ACCESSORS);
    if (!values || index == MODEL_NONE)
        return;
    const float *displacements = accessor_read_scratch(gltf, index, 3, &count);
    if (displacements)
        for (size_t i = 0; i < count; i++)
            for (size_t axis = 0; axis < 3; axis++)
                ((float *)values)[i * width + axis] += weight * displacements[i * 3 + axis];
}

static void morph(Gltf *gltf, const Json *targets, const Json *weights, const Vertices *vertices)
{
    for (size_t i = 0; i < MIN(json_length(targets), json_length(weights)); i++) {
        double number = json_number_or(json_at(weights, i), 0);
        float weight = (float)CLAMP(number, -1e9, 1e9);
        if (weight == 0)
            continue;
        const Json *target = json_at(targets, i);
        displace(gltf, target, "POSITION", weight, vertices->positions, 3, vertices->count);
        displace(gltf, target, "NORMAL", weight, vertices->normals, 3, vertices->count);
        displace(gltf, target, "TANGENT", weight, vertices->tangents, 4, vertices->count);
    }
}

typedef struct {
    const Json *json;
    const Vec4 *joints[MOST_JOINT_SETS], *weights[MOST_JOINT_SETS];
    int set_count;
} Influences;

static Influences read_influences(Gltf *gltf, Primitive *primitive)
{
    Influences influences = {primitive->json};
    for (int set = 0; set < MOST_JOINT_SETS; set++, influences.set_count++) {
        char name[24];
        snprintf(name, sizeof name, "JOINTS_%d", set);
        influences.joints[set] = primitive_read_attribute(gltf, primitive, name, ROLE_JOINTS).items;
        snprintf(name, sizeof name, "WEIGHTS_%d", set);
        influences.weights[set] =
            primitive_read_attribute(gltf, primitive, name, ROLE_WEIGHTS).items;
        if (!influences.joints[set] || !influences.weights[set])
            break;
    }
    return influences;
}

/* The weighted mean of the vertex's joints. One that no joint holds stays where it is. */
static Mat4 blend_joints(Gltf *gltf, const Influences *influences, const Deformation *deformation,
                         size_t vertex)
{
    Mat4 sum = {0};
    float total = 0;
    for (int set = 0; set < influences->set_count; set++) {
        for (int i = 0; i < JOINTS_PER_SET; i++) {
            float joint = influences->joints[set][vertex].raw[i];
            float weight = influences->weights[set][vertex].raw[i];
            if (weight <= 0)
                continue;
            if (joint < 0 || joint >= (double)deformation->joint_count) {
                gltf_note_fault(gltf, influences->json,
                                "a vertex follows joint %.0f, but its skin has %u", joint,
                                deformation->joint_count);
                return MAT4_IDENTITY;
            }
            const Mat4 *matrix = &deformation->joint_matrices[(uint32_t)joint];
            for (int column = 0; column < 4; column++)
                sum.col[column] = glms_vec4_muladds(matrix->col[column], weight, sum.col[column]);
            total += weight;
        }
    }
    return total > 0 ? glms_mat4_scale(sum, 1 / total) : MAT4_IDENTITY;
}

/* A mirror swaps left and right, and so the side on which the bitangent lies. */
static Vec4 transform_tangent(Mat4 m, Vec4 tangent)
{
    float side = mat4_determinant3(m) < 0 ? -tangent.w : tangent.w;
    return glms_vec4(mat4_direction(m, glms_vec3(tangent)), side);
}

static void skin(Gltf *gltf, Primitive *primitive, const Deformation *deformation,
                 const Vertices *vertices)
{
    Influences influences = read_influences(gltf, primitive);
    for (uint32_t i = 0; i < vertices->count; i++) {
        Mat4 m = blend_joints(gltf, &influences, deformation, i);
        vertices->positions[i] = mat4_point(m, vertices->positions[i]);
        if (vertices->normals)
            vertices->normals[i] = mat4_normal(m, vertices->normals[i]);
        if (vertices->tangents)
            vertices->tangents[i] = transform_tangent(m, vertices->tangents[i]);
    }
}

static void *copy_or_null(Gltf *gltf, const void *items, size_t size)
{
    return items ? arena_copy(gltf->arena, items, size) : NULL;
}

void gltf_deform(Gltf *gltf, Primitive *primitive, const Deformation *deformation,
                 Geometry *geometry)
{
    uint32_t count = geometry->vertex_count;
    if (!gltf_spend(gltf, primitive->json, (uint64_t)count * (2 * sizeof(Vec3) + sizeof(Vec4))))
        return;
    Vertices vertices = {copy_or_null(gltf, geometry->positions, count * sizeof(Vec3)),
                         copy_or_null(gltf, geometry->normals, count * sizeof(Vec3)),
                         copy_or_null(gltf, geometry->tangents, count * sizeof(Vec4)), count};
    ASSERT(vertices.positions);
    morph(gltf, gltf_member(gltf, primitive->json, "targets", JSON_ARRAY), deformation->weights,
          &vertices);
    if (deformation->joint_matrices)
        skin(gltf, primitive, deformation, &vertices);

    if (vertices.normals)
        for (uint32_t i = 0; i < count; i++)
            vertices.normals[i] = vec3_normalize_or(vertices.normals[i], geometry->normals[i]);
    if (vertices.tangents)
        for (uint32_t i = 0; i < count; i++)
            vertices.tangents[i] = glms_vec4(vec3_normalize_or(glms_vec3(vertices.tangents[i]),
                                                               glms_vec3(geometry->tangents[i])),
                                             vertices.tangents[i].w);
    if (!floats_are_finite(vertices.positions->raw, (size_t)count * 3))
        gltf_note_fault(gltf, primitive->json,
                        "its default pose has positions that are not finite");
    geometry->positions = vertices.positions;
    geometry->normals = vertices.normals;
    geometry->tangents = vertices.tangents;
}
