/* sheen.h: the glow of fibres that stand out from a cloth, as KHR_materials_sheen has it. Both
 * engines take its albedo from here. */
#pragma once

#include "math/linear.h"

/* D V, with the distribution of Estevez and Kulla and the visibility of Neubelt and Pettineo:
 *
 *     D = (2 + 1 / alpha) sin(h)^(1 / alpha) / (2 pi)      V = 1 / (4 (NoL + NoV - NoL NoV)) */
static inline float sheen_lobe(float NoV, float NoL, float NoH, float roughness)
{
    float sharpness = 1 / glm_pow2(fmaxf(roughness, 0.07F));
    return (2 + sharpness) * powf(fmaxf(1 - NoH * NoH, 0), sharpness / 2) /
           (8 * GLM_PIf * (NoL + NoV - NoL * NoV));
}

enum { SHEEN_TABLE_SIZE = 16 };

/* The share of an even sky that a white sheen reflects. It passes 1 at grazing angles, where the
 * lobe must be divided by it. */
typedef struct {
    float at[SHEEN_TABLE_SIZE][SHEEN_TABLE_SIZE]; /* [roughness][square root of NoV] */
} SheenTable;

void sheen_table_init(SheenTable *table);
float sheen_albedo(const SheenTable *table, float NoV, float roughness);
