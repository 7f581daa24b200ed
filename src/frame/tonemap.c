#include "frame/tonemap.h"

#include "math/blackbody.h"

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

static Vec3 mix_channels(Vec3 c, Vec3 red, Vec3 green, Vec3 blue)
{
    return vec3_along(vec3_along(glms_vec3_scale(red, c.x), green, c.y), blue, c.z);
}

/* Troy Sobotka's view, with Benjamin Wrensch's polynomial for its curve. The primaries are pulled
 * in, 16.5 stops go through an S-curve, and the primaries are pushed out again. */
Vec3 tonemap_agx(Vec3 color)
{
    static const float curve[] = {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F};
    color = mix_channels(color, VEC3(0.84248F, 0.04233F, 0.04238F),
                         VEC3(0.07843F, 0.87847F, 0.07843F), VEC3(0.07922F, 0.07917F, 0.87914F));
    for (int i = 0; i < 3; i++) {
        float x = glm_clamp_zo((log2f(fmaxf(color.raw[i], 1e-10F)) + 12.47393F) / 16.5F), y = 0;
        for (size_t k = 0; k < COUNT_OF(curve); k++)
            y = y * x + curve[k];
        color.raw[i] = y;
    }
    color =
        mix_channels(color, VEC3(1.19688F, -0.05290F, -0.05297F),
                     VEC3(-0.09802F, 1.15190F, -0.09804F), VEC3(-0.09903F, -0.09896F, 1.15107F));
    for (int i = 0; i < 3; i++)
        color.raw[i] = powf(fmaxf(color.raw[i], 0), 2.2F);
    return color;
}

Vec3 tonemap_white_gain(const Environment *environment)
{
    return glms_vec3_div(VEC3(1, 1, 1), blackbody_color(environment->white_kelvin));
}

Vec3 tonemap_apply(const Environment *environment, Vec3 radiance)
{
    Vec3 color = glms_vec3_scale(radiance, exp2f(environment->exposure_stops));
    color = glms_vec3_mul(color, tonemap_white_gain(environment));
    if (environment->tonemap == TONEMAP_AGX)
        color = tonemap_agx(glms_vec3_clamp(color, 0, 1e18F));
    if (environment->tonemap == TONEMAP_NEUTRAL)
        color = tonemap_neutral(glms_vec3_clamp(color, 0, 1e18F));
    return glms_vec3_clamp(color, 0, 1);
}
