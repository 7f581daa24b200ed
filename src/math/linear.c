#include "math/linear.h"

#include <string.h>

static double length_of(Vec3 v)
{
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

Vec3 vec3_normalize_or(Vec3 v, Vec3 fallback)
{
    double length = length_of(v);
    if (!(length > 0) || isinf(length))
        return fallback;
    return VEC3((float)(v.x / length), (float)(v.y / length), (float)(v.z / length));
}

Vec3 vec3_perpendicular(Vec3 v)
{
    /* X, unless `v` is within about 45 degrees of it. */
    Vec3 not_parallel = vec3_axis(fabsf(v.x) < 0.7F ? 0 : 1);
    return vec3_normalize_or(glms_vec3_cross(v, not_parallel), vec3_axis(2));
}

bool floats_are_finite(const float *values, size_t count)
{
    /* Only infinity and NaN have every exponent bit set, so only for them does adding one to the
     * exponent carry into the sign. With no branch, the loop runs as fast as memory. */
    uint32_t carries = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        carries |= (bits & 0x7F800000) + 0x00800000;
    }
    return carries >> 31 == 0;
}

float mat4_determinant3(Mat4 m)
{
    return glms_vec3_dot(mat4_column(m, 0), glms_vec3_cross(mat4_column(m, 1), mat4_column(m, 2)));
}

/* For a matrix with the columns a, b, c, these are b x c, c x a and a x b. Over the determinant,
 * they are the rows of its inverse, and so the columns of its inverse transpose. */
static Vec3 cofactors_of(Mat4 m, int column)
{
    return glms_vec3_cross(mat4_column(m, (column + 1) % 3), mat4_column(m, (column + 2) % 3));
}

Vec3 mat4_normal(Mat4 m, Vec3 normal)
{
    Vec3 sum = {0};
    for (int axis = 0; axis < 3; axis++)
        sum = vec3_along(sum, cofactors_of(m, axis), normal.raw[axis]);
    return mat4_determinant3(m) < 0 ? glms_vec3_negate(sum) : sum;
}

bool mat4_invert_affine(Mat4 m, Mat4 *inverse)
{
    float determinant = mat4_determinant3(m);
    Mat4 result = MAT4_IDENTITY;
    for (int row = 0; row < 3; row++) {
        Vec3 cofactors = cofactors_of(m, row);
        for (int column = 0; column < 3; column++)
            result.raw[column][row] = cofactors.raw[column] / determinant;
    }
    result.col[3] = glms_vec4(glms_vec3_negate(mat4_direction(result, mat4_translation(m))), 1);

    for (int column = 0; column < 4; column++)
        if (!floats_are_finite(result.raw[column], 4))
            return false;
    *inverse = result;
    return true;
}

/* T R S, multiplied out. R's columns are the axes turned by q; k makes up for q's length. */
Mat4 pose_matrix(Pose pose)
{
    Quat q = pose.rotation;
    Vec3 s = pose.scale;
    Vec3 t = pose.position;
    float norm_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    float k = norm_squared > 0 ? 2 / norm_squared : 0;
    Vec3 squares = VEC3(k * q.x * q.x, k * q.y * q.y, k * q.z * q.z);
    Vec3 pairs = VEC3(k * q.y * q.z, k * q.z * q.x, k * q.x * q.y); /* of the other two axes */
    Vec3 turns = VEC3(k * q.w * q.x, k * q.w * q.y, k * q.w * q.z);
    return (Mat4){{
        {s.x * (1 - squares.y - squares.z), s.x * (pairs.z + turns.z), s.x * (pairs.y - turns.y),
         0},
        {s.y * (pairs.z - turns.z), s.y * (1 - squares.x - squares.z), s.y * (pairs.x + turns.x),
         0},
        {s.z * (pairs.y + turns.y), s.z * (pairs.x - turns.x), s.z * (1 - squares.x - squares.y),
         0},
        {t.x, t.y, t.z, 1},
    }};
}

/* The rotation whose axes lie nearest to these, which may be sheared or have no length. */
static Quat rotation_from_axes(const Vec3 axes[3])
{
    Vec3 normal_to_others = glms_vec3_cross(axes[1], axes[2]);
    Vec3 x = vec3_normalize_or(axes[0], vec3_normalize_or(normal_to_others, vec3_axis(0)));
    Vec3 y = vec3_normalize_or(axes[1], glms_vec3_cross(axes[2], x));
    Vec3 z = vec3_normalize_or(glms_vec3_cross(x, y), vec3_perpendicular(x));

    Mat4 basis = MAT4_IDENTITY;
    basis.col[0] = glms_vec4(x, 0);
    basis.col[1] = glms_vec4(glms_vec3_cross(z, x), 0);
    basis.col[2] = glms_vec4(z, 0);
    return glms_quat_normalize(glms_mat4_quat(basis));
}

Pose pose_from_matrix(Mat4 m)
{
    Pose pose = {.position = mat4_translation(m)};
    Vec3 axes[3];
    for (int axis = 0; axis < 3; axis++) {
        pose.scale.raw[axis] = (float)length_of(mat4_column(m, axis));
        axes[axis] = vec3_normalize_or(mat4_column(m, axis), VEC3(0, 0, 0));
    }
    if (glms_vec3_dot(axes[0], glms_vec3_cross(axes[1], axes[2])) < 0) {
        pose.scale.x = -pose.scale.x;
        axes[0] = glms_vec3_negate(axes[0]);
    }
    pose.rotation = rotation_from_axes(axes);
    return pose;
}
