/* pose.h: any affine map, held as the parts that people edit. */
#pragma once

#include "math/dvec3.h"

/* Shear first, then scale, rotation and translation: M = T R S H. The shear (a, b, c) takes the
 * point (x, y, z) to (x + a y + b z, y + c z, z). In this order every affine map has a pose, even a
 * flat one, and a stretch along the pose's own axes changes only its scale. */
typedef struct {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    Vec3 shear;
    Vec3 position_remainder; /* see far.h */
} Pose;

#define POSE_IDENTITY ((Pose){.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}})

static inline bool pose_has_shear(const Pose *pose)
{
    return pose->shear.x != 0 || pose->shear.y != 0 || pose->shear.z != 0;
}

/* With its remainder. */
Dvec3 pose_position(const Pose *pose);
void pose_set_position(Pose *pose, Dvec3 position);

Mat4 pose_matrix(Pose pose);

/* The product of the two. A far position is worked out in doubles, so that a parent can bring it
 * back to the origin whole. */
Mat4 pose_matrix_under(Mat4 world_from_parent, const Pose *pose);

/* The pose of an affine matrix. A mirror becomes a negative X scale. Axes that are square to each
 * other but for rounding give no shear. */
Pose pose_from_matrix(Mat4 m);

/* The pose that puts an object at `world_from_local` under a parent at `world_from_parent`. Parts
 * that differ from `like` only by rounding keep its values, as does its choice of mirrored axes.
 * False, with `*pose` as it was, if the parent is flat. */
bool pose_under(Mat4 world_from_parent, Mat4 world_from_local, Pose like, Pose *pose);

/* Two poses without shear whose product, outer * inner, is `pose`. The inner one only rotates. */
void pose_split_shear(Pose pose, Pose *outer, Pose *inner);

/* The rotation of a camera at `m`: it looks along the matrix's own -Z, with +Y as nearly up as a
 * right angle allows. */
Quat mat4_view_rotation(Mat4 m);
