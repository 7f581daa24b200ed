/* deform.h: morphing and skinning on the CPU. deform.glsl does the same sums on the GPU. */
#pragma once

#include "assets/geometry.h"
#include "base/arena.h"

/* The top three rows of an affine matrix, as a shader reads them. */
typedef struct {
    Vec4 rows[3];
} JointMatrix;

static inline JointMatrix joint_matrix(const Mat4 *m)
{
    return (JointMatrix){{VEC4(m->m00, m->m10, m->m20, m->m30),
                          VEC4(m->m01, m->m11, m->m21, m->m31),
                          VEC4(m->m02, m->m12, m->m22, m->m32)}};
}

static inline Mat4 joint_matrix_whole(const JointMatrix *joint)
{
    return glms_mat4_transpose(
        (Mat4){.col = {joint->rows[0], joint->rows[1], joint->rows[2], VEC4(0, 0, 0, 1)}});
}

/* A vertex goes from the mesh as it was bound into its joint's space, with the joint out into the
 * world, and from there back into the mesh's space:
 *
 *     palette[j] = mesh_from_world * world_from_joint[j] * joint_from_mesh[j] */
Mat4 palette_entry(const Mat4 *mesh_from_world, const Mat4 *world_from_joint,
                   const Mat4 *joint_from_mesh);

/* A pose of a mesh. The lists are as long as its geometries' joint and target counts, or longer. */
typedef struct {
    const JointMatrix *palette; /* from the mesh as it was bound to the mesh's own object */
    const float *weights;       /* of the morph targets */
} Deformation;

/* For readers: fills in the counts of joints and deltas, and the bounds, from the other arrays. */
void deformable_finish(Deformable *deformable, uint32_t vertex_count, Arena *arena);

/* A copy of `geometry` in that pose, with its new arrays in `arena`. It is still deformable. */
Geometry geometry_deform(const Geometry *geometry, Deformation deformation, Arena *arena);

/* Surely around the geometry in that pose, without a visit to its vertices. `palette` has whole
 * matrices here. */
Box deformable_bounds(const Deformable *deformable, const Mat4 *palette, const float *weights);

/* The same, or the geometry's own bounds if it cannot be deformed, or the pose is not finite. */
static inline Box geometry_bounds_in_pose(const Geometry *geometry, const Mat4 *palette,
                                          const float *weights)
{
    Box box = geometry->deformable.positions
                  ? deformable_bounds(&geometry->deformable, palette, weights)
                  : geometry->bounds;
    Vec3 size = box_size(box);
    return isfinite(size.x + size.y + size.z) ? box : geometry->bounds;
}
