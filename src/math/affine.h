/* affine.h: the matrix sums that a crowd needs for each joint in each frame, four lanes at a time.
 * They take pointers, since copying the matrices would cost as much as the arithmetic. */
#pragma once

#include "math/box.h"
#include "math/pose.h"

typedef float Column __attribute__((vector_size(16), aligned(4), may_alias));

/* *product = *a * *b, where the last row of b is 0 0 0 1. The product may be either of them. */
static inline void affine_multiply(const Mat4 *a, const Mat4 *b, Mat4 *product)
{
    const Column *left = (const Column *)a;
    const Column *right = (const Column *)b;
    Column x = left[0], y = left[1], z = left[2], origin = left[3];
    for (int i = 0; i < 4; i++) {
        Column column = x * right[i][0] + y * right[i][1] + z * right[i][2];
        if (i == 3)
            column += origin;
        ((Column *)product)[i] = column;
    }
}

/* The same, where b is the matrix of a pose without shear. */
static inline void affine_multiply_pose(const Mat4 *a, const Pose *b, Mat4 *product)
{
    const Column *left = (const Column *)a;
    Column X = left[0], Y = left[1], Z = left[2], origin = left[3];
    float x = b->rotation.x, y = b->rotation.y, z = b->rotation.z, w = b->rotation.w;
    float xx = 2 * x * x, yy = 2 * y * y, zz = 2 * z * z, xy = 2 * x * y, xz = 2 * x * z,
          yz = 2 * y * z, wx = 2 * w * x, wy = 2 * w * y, wz = 2 * w * z;
    Column *columns = (Column *)product;
    columns[0] = (X * (1 - yy - zz) + Y * (xy + wz) + Z * (xz - wy)) * b->scale.x;
    columns[1] = (X * (xy - wz) + Y * (1 - xx - zz) + Z * (yz + wx)) * b->scale.y;
    columns[2] = (X * (xz + wy) + Y * (yz - wx) + Z * (1 - xx - yy)) * b->scale.z;
    columns[3] = X * b->position.x + Y * b->position.y + Z * b->position.z + origin;
}

static inline Column column_abs(Column column)
{
    typedef int32_t Bits __attribute__((vector_size(16)));
    return (Column)((Bits)column & INT32_MAX);
}

/* box_transform, for a box that is not empty. */
static inline Box affine_box(const Mat4 *matrix, Box box)
{
    const Column *m = (const Column *)matrix;
    Vec3 half = glms_vec3_scale(box_size(box), 0.5F);
    Vec3 middle = glms_vec3_add(box.min, half);
    Column center = m[0] * middle.x + m[1] * middle.y + m[2] * middle.z + m[3];
    Column reach =
        column_abs(m[0]) * half.x + column_abs(m[1]) * half.y + column_abs(m[2]) * half.z;
    Column low = center - reach, high = center + reach;
    return (Box){VEC3(low[0], low[1], low[2]), VEC3(high[0], high[1], high[2])};
}
