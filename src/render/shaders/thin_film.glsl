/* The colours of a thin film. trace/material/thin_film.c is the same, and explains it. */

#ifdef IRIDESCENCE

vec3 mean_cosine(float opd_nanometres)
{
    float phase = 2.0 * PI * opd_nanometres / 1000.0;
    vec4 means = vec4(0.8466, 1.0002, 1.0011, 0.1539) *
                 cos(vec4(1.6810, 1.7953, 2.2084, 2.2399) * phase) *
                 exp(-vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3) * phase * phase);
    return vec3(3.2405, -0.9693, 0.0556) * (means.x + means.w) +
           vec3(-1.5371, 1.8760, -0.2040) * means.y + vec3(-0.4985, 0.0416, 1.0572) * means.z;
}

vec3 thin_film_F0(vec3 F0, float NoV, float ior, float nanometres)
{
    ior = mix(1.0, ior, saturate(nanometres / 0.03));
    float inner_cosine = sqrt(max(1.0 - (1.0 - NoV * NoV) / (ior * ior), 0.0));
    float top = min(F_schlick(square((ior - 1.0) / (ior + 1.0)), NoV), 0.9999);
    float opd = 2.0 * ior * nanometres * inner_cosine;

    vec3 root = sqrt(min(F0, 0.9999)), base_ior = (1.0 + root) / (1.0 - root);
    vec3 contrast = (base_ior - ior) / (base_ior + ior);
    vec3 bottom = F_schlick(contrast * contrast, inner_cosine);
    vec3 both = clamp(top * bottom, 1e-5, 0.9999);
    vec3 from_below = square(1.0 - top) * bottom / (1.0 - both);
    vec3 waves = -sign(contrast) * mean_cosine(opd) * sqrt(both) + mean_cosine(2.0 * opd) * both;
    vec3 reflected = top + from_below + 2.0 * (from_below - (1.0 - top)) * waves;

    float weight = min(F_schlick(0.0, NoV), 0.9999);
    return clamp((reflected - weight) / (1.0 - weight), 0.0, 1.0);
}

#endif
