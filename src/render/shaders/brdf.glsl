/* How a surface reflects: the metallic-roughness model of glTF 2.0, appendix B.
 *
 *     n       the surface's normal        v, l    towards the viewer and the light
 *     h       halfway between v and l     alpha   roughness squared
 *     F0      reflectance head-on         NoV     n . v, and so on
 *
 * A rough surface is many tiny mirrors. Those that face along h send light from l to v, so
 *
 *     f_specular = F(VoH) D(NoH) V(NoV, NoL)
 *     f_diffuse  = (1 - F(VoH)) color / pi
 *
 * A dielectric has both, with a small grey F0. A metal has only the first, with its colour as F0. */

/* D, the density of mirrors that face along h (Trowbridge and Reitz; also called GGX):
 *
 *     D = alpha^2 / (pi (NoH^2 (alpha^2 - 1) + 1)^2) */
float D_ggx(float NoH, float alpha)
{
    float alpha2 = alpha * alpha;
    return alpha2 / (PI * square(NoH * NoH * alpha2 + (1.0 - NoH * NoH)));
}

/* V, the share of them that is neither hidden nor shaded, over 4 NoV NoL (height-correlated Smith):
 *
 *     V = 1/2 / (NoL sqrt(NoV^2 (1 - alpha^2) + alpha^2) + NoV sqrt(NoL^2 (1 - alpha^2) + alpha^2)) */
float V_smith(float NoV, float NoL, float alpha)
{
    float alpha2 = alpha * alpha;
    return 0.5 / (NoL * sqrt(NoV * NoV * (1.0 - alpha2) + alpha2) +
                  NoV * sqrt(NoL * NoL * (1.0 - alpha2) + alpha2));
}

/* F, how much one mirror reflects (Schlick):
 *
 *     F = F0 + (1 - F0) (1 - VoH)^5 */
float F_schlick(float F0, float VoH)
{
    float m = 1.0 - VoH;
    return F0 + (1.0 - F0) * square(square(m)) * m;
}

vec3 F_schlick(vec3 F0, float VoH)
{
    return F0 + (1.0 - F0) * F_schlick(0.0, VoH);
}

/* A normal map can turn a normal away from the viewer; the formulas need it just in sight. */
float facing(vec3 n, vec3 v) { return clamp(dot(n, v), 1e-3, 1.0); }

/* D V NoL: a specular lobe without its Fresnel term, times the cosine of incidence. */
float specular_lobe(vec3 n, vec3 v, vec3 l, vec3 h, float roughness)
{
    float alpha = roughness * roughness, NoL = saturate(dot(n, l));
    return D_ggx(saturate(dot(n, h)), alpha) * V_smith(facing(n, v), NoL, alpha) * NoL;
}

/* The same with `along` for alpha in the direction t, and `across` in the direction b. */
float brushed_lobe(mat3 tbn, vec3 v, vec3 l, vec3 h, float along, float across)
{
    vec3 squash = vec3(along, across, 1.0), stretched = h * tbn / squash;
    float NoV = facing(tbn[2], v), NoL = saturate(dot(tbn[2], l));
    float D = 1.0 / (PI * along * across * square(dot(stretched, stretched)));
    return D * NoL * 0.5 / (NoL * length(v * tbn * squash) + NoV * length(l * tbn * squash));
}

/* D V NoL for the fibres of a cloth; frame/sheen.h gives the formula. */
float sheen_lobe(vec3 n, vec3 v, vec3 l, vec3 h, float roughness)
{
    float sharpness = 1.0 / square(max(roughness, 0.07));
    float NoV = facing(n, v), NoL = saturate(dot(n, l));
    float D = (2.0 + sharpness) * pow(max(1.0 - square(dot(n, h)), 1e-9), 0.5 * sharpness);
    return D * NoL / (8.0 * PI * (NoL + NoV - NoL * NoV));
}
