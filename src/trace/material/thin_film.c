/* Light that crosses the film m more times has gone m OPD further, and interferes with the rest.
 * Belcour and Barla (2017) sum that as a Fourier series in the wavenumber,
 *
 *     R = C0 + 2 sum of Cm cos(m (2 pi OPD / wavelength + phi))
 *
 * so that its mean under each of the eye's curves, taken as Gaussians, has a closed form. */
#include "trace/material/thin_film.h"

/* The mean of cos(2 pi OPD / wavelength) for X, Y and Z, as linear RGB. The constants are the
 * paper's, with lengths in micrometres. */
static Color mean_cosine(float opd_nanometres)
{
    static const struct {
        float weight, wavenumber, variance;
    } bells[] = {{0.8466F, 1.6810F, 4.3278e-3F},
                 {1.0002F, 1.7953F, 9.3046e-3F},
                 {1.0011F, 2.2084F, 6.6121e-3F},
                 {0.1539F, 2.2399F, 4.5282e-3F}};
    float phase = 2 * PI * opd_nanometres / 1000, means[4];
    for (int i = 0; i < 4; i++)
        means[i] = bells[i].weight * cosf(bells[i].wavenumber * phase) *
                   expf(-bells[i].variance * square(phase));
    float x = means[0] + means[3]; /* X has two humps */
    return (Color){3.2405F, -0.9693F, 0.0556F} * x +
           (Color){-1.5371F, 1.8760F, -0.2040F} * means[1] +
           (Color){-0.4985F, 0.0416F, 1.0572F} * means[2];
}

Color thin_film_f0(Color f0, float cosine, float ior, float nanometres)
{
    float grown = MIN(nanometres / 0.03F, 1); /* a film of no thickness is none */
    ior = 1 + (ior - 1) * grown;
    float inner_cosine = sqrtf(MAX(1 - (1 - square(cosine)) / square(ior), 0));
    float top_f0 = square((ior - 1) / (ior + 1));
    float top = MIN(top_f0 + (1 - top_f0) * schlick_weight(cosine), 0.9999F);
    float opd = 2 * ior * nanometres * inner_cosine;

    /* Each reflection off a denser medium turns the phase by pi, which only changes a sign. */
    Color first = mean_cosine(opd), second = mean_cosine(2 * opd), reflected = {0};
    for (int i = 0; i < 3; i++) {
        float root = sqrtf(MIN(f0[i], 0.9999F)), base_ior = (1 + root) / (1 - root);
        float bottom_f0 = square((base_ior - ior) / (base_ior + ior));
        float bottom = bottom_f0 + (1 - bottom_f0) * schlick_weight(inner_cosine);
        float both = CLAMP(top * bottom, 1e-5F, 0.9999F), amplitude = sqrtf(both);
        float from_below = square(1 - top) * bottom / (1 - both);
        float waves = (base_ior < ior ? 1 : -1) * first[i] * amplitude + second[i] * both;
        reflected[i] = top + from_below + 2 * (from_below - (1 - top)) * waves;
    }
    float weight = MIN(schlick_weight(cosine), 0.9999F);
    return min4(max4((reflected - weight) / (1 - weight), splat(0)), splat(1));
}
