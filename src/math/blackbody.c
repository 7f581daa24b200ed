#include "math/blackbody.h"

/* Krystek's fit (1985) to the Planckian locus in CIE 1960 uv, then XYZ, then the sRGB primaries. */
static Vec3 locus(double t)
{
    double u = (0.860117757 + t * (1.54118254e-4 + t * 1.28641212e-7)) /
               (1 + t * (8.42420235e-4 + t * 7.08145163e-7));
    double v = (0.317398726 + t * (4.22806245e-5 + t * 4.20481691e-8)) /
               (1 + t * (-2.89741816e-5 + t * 1.61456053e-7));
    float x = (float)(1.5 * u / v), z = (float)((2 - 0.5 * u) / v - 5);
    Vec3 rgb = VEC3(3.2405F * x - 1.5371F - 0.4985F * z, -0.9693F * x + 1.8760F + 0.0416F * z,
                    0.0556F * x - 0.2040F + 1.0572F * z);
    return glms_vec3_clamp(rgb, 0.01F, INFINITY);
}

Vec3 blackbody_color(float kelvin)
{
    if (kelvin == WHITE_KELVIN || kelvin == 0)
        return VEC3(1, 1, 1);
    Vec3 color =
        glms_vec3_div(locus(CLAMP(kelvin, LEAST_KELVIN, MOST_KELVIN)), locus(WHITE_KELVIN));
    return glms_vec3_divs(color, glms_vec3_dot(color, VEC3(0.2126F, 0.7152F, 0.0722F)));
}
