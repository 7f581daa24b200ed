#include "math/angles.h"

Vec3 spherical_to_vector(Spherical spherical)
{
    float level = spherical.radius * cosf(spherical.pitch_radians);
    return VEC3(level * sinf(spherical.yaw_radians),
                spherical.radius * sinf(spherical.pitch_radians),
                level * cosf(spherical.yaw_radians));
}

Spherical spherical_from_vector(Vec3 v)
{
    return (Spherical){atan2f(v.x, v.z), atan2f(v.y, hypotf(v.x, v.z)), glms_vec3_norm(v)};
}

Quat spherical_rotation(Spherical spherical)
{
    return euler_to_quat(
        VEC3(-glm_deg(spherical.pitch_radians), glm_deg(spherical.yaw_radians), 0));
}

static Quat turn_about(int axis, float degrees)
{
    /* In double, so that right angles give exact zeros and ones after rounding. */
    double half_angle = degrees * (GLM_PI / 360);
    double sine = sin(half_angle);
    double cosine = cos(half_angle);
    Quat turn = {{0, 0, 0, fabs(cosine) < 1e-12 ? 0 : (float)cosine}};
    turn.raw[axis] = fabs(sine) < 1e-12 ? 0 : (float)sine;
    return turn;
}

Quat euler_to_quat(Vec3 degrees)
{
    Quat yaw_and_pitch = glms_quat_mul(turn_about(1, degrees.y), turn_about(0, degrees.x));
    return glms_quat_mul(yaw_and_pitch, turn_about(2, degrees.z));
}

Vec3 euler_from_quat(Quat rotation)
{
    /* R = Ry Rx Rz. Its third column is (sin y cos x, -sin x, cos y cos x), and its second row is
     * (cos x sin z, cos x cos z, -sin x). */
    Mat4 r = glms_quat_mat4(rotation);
    float cos_x = hypotf(r.m20, r.m22);
    float x = atan2f(-r.m21, cos_x);
    if (cos_x < 1e-4F) /* gimbal lock: Y and Z now turn about the same line */
        return VEC3(glm_deg(x), glm_deg(atan2f(-r.m02, r.m00)), 0);
    return VEC3(glm_deg(x), glm_deg(atan2f(r.m20, r.m22)), glm_deg(atan2f(r.m01, r.m11)));
}

/* Adds whole turns. A tie, half a turn away, adds none. */
static Vec3 wind_towards(Vec3 degrees, Vec3 near)
{
    for (int axis = 0; axis < 3; axis++) {
        float gap = near.raw[axis] - degrees.raw[axis];
        degrees.raw[axis] += copysignf(360 * ceilf(fabsf(gap) / 360 - 0.5F), gap);
    }
    return degrees;
}

static float angles_apart(Vec3 a, Vec3 b)
{
    return glms_vec3_hadd(glms_vec3_abs(glms_vec3_sub(a, b)));
}

Vec3 euler_nearest(Vec3 degrees, Vec3 near)
{
    /* In gimbal lock only Y - Z or Y + Z counts, so Z can stay as it was. */
    if (fabsf(degrees.x) > 89.999F)
        degrees = VEC3(degrees.x, degrees.y + (degrees.x > 0 ? near.z : -near.z), near.z);
    Vec3 direct = wind_towards(degrees, near);
    Vec3 over_the_top = wind_towards(VEC3(180 - degrees.x, degrees.y + 180, degrees.z + 180), near);
    return angles_apart(over_the_top, near) < angles_apart(direct, near) ? over_the_top : direct;
}

bool quat_same_rotation(Quat a, Quat b)
{
    float sign = glms_quat_dot(a, b) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        if (fabsf(a.raw[i] - sign * b.raw[i]) > 2e-6F)
            return false;
    return true;
}
