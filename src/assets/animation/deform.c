#include "assets/animation/deform.h"

#include "math/affine.h"

static Box *new_boxes(Arena *arena, size_t count, Box initial)
{
    Box *boxes = ARENA_NEW(arena, Box, count);
    for (size_t i = 0; i < count; i++)
        boxes[i] = initial;
    return boxes;
}

void deformable_finish(Deformable *d, uint32_t vertex_count, Arena *arena)
{
    d->influence_count = d->first_influence[vertex_count];
    d->delta_count = d->first_delta[vertex_count];
    for (uint32_t i = 0; i < d->influence_count; i++)
        d->joint_count = MAX(d->joint_count, d->influences[i].joint + 1);

    Box *of_joints = new_boxes(arena, d->joint_count, BOX_EMPTY);
    d->unskinned_bounds = BOX_EMPTY;
    for (uint32_t v = 0; v < vertex_count; v++) {
        if (d->first_influence[v] == d->first_influence[v + 1])
            d->unskinned_bounds = box_add_point(d->unskinned_bounds, d->positions[v]);
        for (uint32_t i = d->first_influence[v]; i < d->first_influence[v + 1]; i++) {
            Box *box = &of_joints[d->influences[i].joint];
            *box = box_add_point(*box, d->positions[v]);
        }
    }
    d->joint_bounds = of_joints;

    Box *of_targets = new_boxes(arena, d->target_count, (Box){0});
    for (uint32_t i = 0; i < d->delta_count; i++) {
        Box *box = &of_targets[d->deltas[i].target];
        *box = box_add_point(*box, d->deltas[i].position);
    }
    d->target_bounds = of_targets;
}

typedef struct {
    Vec3 position, normal;
    Vec4 tangent;
} Vertex;

static void morph(const Deformable *d, uint32_t v, const float *weights, Vertex *vertex)
{
    for (uint32_t i = d->first_delta[v]; i < d->first_delta[v + 1]; i++) {
        const MorphDelta *delta = &d->deltas[i];
        float weight = weights[delta->target];
        vertex->position = vec3_along(vertex->position, delta->position, weight);
        vertex->normal = vec3_along(vertex->normal, delta->normal, weight);
        vertex->tangent = glms_vec4_muladds(glms_vec4(delta->tangent, 0), weight, vertex->tangent);
    }
}

/* Linear blend skinning: the vertex follows the weighted mean of its joints' matrices. */
static void skin(const Deformable *d, uint32_t v, const JointMatrix *palette, Vertex *vertex)
{
    Mat4 rows = {.m33 = 1};
    for (uint32_t i = d->first_influence[v]; i < d->first_influence[v + 1]; i++)
        for (int row = 0; row < 3; row++)
            rows.col[row] = glms_vec4_muladds(palette[d->influences[i].joint].rows[row],
                                              d->influences[i].weight, rows.col[row]);
    Mat4 m = glms_mat4_transpose(rows);
    vertex->position = mat4_point(m, vertex->position);
    vertex->normal = mat4_normal(m, vertex->normal);

    /* A mirror swaps left and right, and so the side on which the bitangent lies. */
    float side = mat4_determinant3(m) < 0 ? -vertex->tangent.w : vertex->tangent.w;
    vertex->tangent = glms_vec4(mat4_direction(m, glms_vec3(vertex->tangent)), side);
}

Geometry geometry_deform(const Geometry *geometry, Deformation deformation, Arena *arena)
{
    const Deformable *d = &geometry->deformable;
    uint32_t count = geometry->vertex_count;
    Vec3 *positions = ARENA_NEW(arena, Vec3, count);
    Vec3 *normals = d->normals ? ARENA_NEW(arena, Vec3, count) : NULL;
    Vec4 *tangents = d->tangents ? ARENA_NEW(arena, Vec4, count) : NULL;
    for (uint32_t v = 0; v < count; v++) {
        Vertex bound = {d->positions[v], normals ? d->normals[v] : VEC3(0, 0, 0),
                        tangents ? d->tangents[v] : VEC4(0, 0, 0, 0)};
        Vertex vertex = bound;
        morph(d, v, deformation.weights, &vertex);
        if (d->first_influence[v] < d->first_influence[v + 1])
            skin(d, v, deformation.palette, &vertex);

        /* Joints can be scaled until a float overflows. */
        positions[v] = floats_are_finite(vertex.position.raw, 3) ? vertex.position : bound.position;
        if (normals)
            normals[v] = vec3_normalize_or(vertex.normal, bound.normal);
        if (tangents)
            tangents[v] =
                glms_vec4(vec3_normalize_or(glms_vec3(vertex.tangent), glms_vec3(bound.tangent)),
                          vertex.tangent.w);
    }
    Geometry deformed = *geometry;
    deformed.positions = positions;
    deformed.normals = normals;
    deformed.tangents = tangents;
    deformed.bounds = geometry_find_bounds(&deformed);
    return deformed;
}

static Box box_plus(Box a, Box b)
{
    return (Box){glms_vec3_add(a.min, b.min), glms_vec3_add(a.max, b.max)};
}

/* A skinned vertex is a mean of points, one in the moved box of each of its joints, and so lies
 * within the box around all of those. */
Box deformable_bounds(const Deformable *d, const Mat4 *palette, const float *weights)
{
    Box reach = {0}; /* of all the morph targets together */
    for (uint32_t i = 0; i < d->target_count; i++) {
        Vec3 a = glms_vec3_scale(d->target_bounds[i].min, weights[i]);
        Vec3 b = glms_vec3_scale(d->target_bounds[i].max, weights[i]);
        reach = box_plus(reach, box_add_point((Box){a, a}, b));
    }
    Box bounds = box_plus(d->unskinned_bounds, reach);
    for (uint32_t i = 0; i < d->joint_count; i++)
        if (!box_is_empty(d->joint_bounds[i]))
            bounds =
                box_union(bounds, affine_box(&palette[i], box_plus(d->joint_bounds[i], reach)));
    return bounds;
}

Mat4 palette_entry(const Mat4 *mesh_from_world, const Mat4 *world_from_joint,
                   const Mat4 *joint_from_mesh)
{
    Mat4 entry;
    affine_multiply(mesh_from_world, world_from_joint, &entry);
    affine_multiply(&entry, joint_from_mesh, &entry);
    return entry;
}
