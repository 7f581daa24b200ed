/* angles.h: directions and rotations as people state them. */
#pragma once

#include "math/pose.h"

/* Yaw turns about +Y, from +Z towards +X. Pitch rises from the horizon towards +Y. */
typedef struct {
    float yaw_radians, pitch_radians, radius;
} Spherical;

Vec3 spherical_to_vector(Spherical spherical);
Spherical spherical_from_vector(Vec3 v);

/* The rotation that takes +Z to the direction of `spherical` and keeps +X level. A camera turned
 * so, and standing at that vector, looks at the origin. */
Quat spherical_rotation(Spherical spherical);

/* Euler angles turn about the fixed Z axis, then X, then Y: roll, pitch, yaw. Yaw, which people
 * use most, then has a full circle and is free of gimbal lock. */
Quat euler_to_quat(Vec3 degrees);

/* X is within +-90, and Y and Z within +-180. At X = +-90, Z is 0. */
Vec3 euler_from_quat(Quat rotation);

/* Of all the angles that give the same rotation as `degrees`, which come from euler_from_quat,
 * those nearest to `near`. They may pass a half turn, or a whole one. */
Vec3 euler_nearest(Vec3 degrees, Vec3 near);

/* Whether two unit quaternions are the same rotation but for rounding. q and -q are. */
bool quat_same_rotation(Quat a, Quat b);
