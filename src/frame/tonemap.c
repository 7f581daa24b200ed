#include "frame/tonemap.h"

/* In the symbols of Khronos's specification: F90 is the reflectance of a common dielectric, which
 * is taken off so that a lit surface shows its base colour; Ks is where compression starts; and Kd
 * is how fast highlights go to white. */
Vec3 tonemap_neutral(Vec3 color)
{
    const float F90 = 0.04F;
    const float Ks = 0.8F - F90;
    const float Kd = 0.15F;

    float x = glms_vec3_min(color);
    float f = x <= 2 * F90 ? x - x * x / (4 * F90) : F90;
    color = glms_vec3_subs(color, f);

    float p = glms_vec3_max(color);
    if (p <= Ks)
        return color;
    float p_n = 1 - (1 - Ks) * (1 - Ks) / (p + 1 - 2 * Ks);
    float g = 1 / (Kd * (p - p_n) + 1);
    return glms_vec3_adds(glms_vec3_scale(color, g * p_n / p), p_n * (1 - g));
}

Vec3 tonemap_apply(const Environment *environment, Vec3 radiance)
{
    Vec3 color = glms_vec3_scale(radiance, exp2f(environment->exposure_stops));
    if (environment->tonemap == TONEMAP_NEUTRAL)
        color = tonemap_neutral(glms_vec3_clamp(color, 0, 1e18F));
    return glms_vec3_clamp(color, 0, 1);
}
