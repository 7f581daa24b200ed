/* harmonics.h: the first three bands of the real spherical harmonics.
 *
 * They are to functions of a direction what sines are to functions of an angle. Irradiance varies
 * so slowly with a surface's normal that these nine hold it to within a few percent (Ramamoorthi
 * and Hanrahan, 2001). */
#pragma once

#include "math/linear.h"

enum { HARMONIC_COUNT = 9 };

typedef struct {
    float at[HARMONIC_COUNT];
} Harmonics;

/* Their values in the unit direction `d`. */
static inline Harmonics harmonics_of(Vec3 d)
{
    return (Harmonics){{0.282095F, 0.488603F * d.y, 0.488603F * d.z, 0.488603F * d.x,
                        1.092548F * d.x * d.y, 1.092548F * d.y * d.z,
                        0.315392F * (3 * d.z * d.z - 1), 1.092548F * d.x * d.z,
                        0.546274F * (d.x * d.x - d.y * d.y)}};
}

/* Weights that turn the coefficients of radiance into irradiance / pi on a surface that faces `n`.
 * Blurring by a cosine only scales each band: by 1, 2/3 and 1/4. */
static inline Harmonics harmonics_of_cosine_lobe(Vec3 n)
{
    Harmonics weights = harmonics_of(n);
    for (int i = 1; i < HARMONIC_COUNT; i++)
        weights.at[i] *= i < 4 ? 2.0F / 3 : 0.25F;
    return weights;
}
