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

/* The determinant of a flat map that is turned is only nearly 0, so the test is on the volume that
 * the directions of its axes span. */
bool mat4_is_flat(Mat4 m)
{
    Vec3 axes[3];
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = vec3_normalize_or(mat4_column(m, axis), VEC3(0, 0, 0));
    float widest_face = 0;
    for (int axis = 0; axis < 3; axis++)
        widest_face =
            MAX(widest_face, glms_vec3_norm(glms_vec3_cross(axes[axis], axes[(axis + 1) % 3])));
    float volume = fabsf(glms_vec3_dot(axes[0], glms_vec3_cross(axes[1], axes[2])));
    return !(widest_face > 1e-6F && volume > 1e-6F * widest_face);
}

bool mat4_is_similarity(Mat4 m)
{
    float scale_squared = glms_vec3_norm2(mat4_column(m, 0));
    float tolerance = 1e-6F * scale_squared;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 column = mat4_column(m, axis);
        if (!(fabsf(glms_vec3_norm2(column) - scale_squared) <= tolerance) ||
            fabsf(glms_vec3_dot(column, mat4_column(m, (axis + 1) % 3))) > tolerance)
            return false;
    }
    return true;
}

bool floats_are_zero(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}
