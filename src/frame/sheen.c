#include "frame/sheen.h"

enum { LAST = SHEEN_TABLE_SIZE - 1 };

/* Over a spiral of directions that are evenly spread in height, each for 2 pi / count. */
static float integrate(float NoV, float roughness)
{
    enum { COUNT = 89 };
    const float golden_turn[] = {cosf(GOLDEN_ANGLE), sinf(GOLDEN_ANGLE)};
    float sum = 0, x = 1, y = 0;
    for (int i = 0; i < COUNT; i++) {
        float NoL = ((float)i + 0.5F) / COUNT;
        float VoL = sqrtf((1 - NoV * NoV) * (1 - NoL * NoL)) * x + NoV * NoL;
        sum += sheen_lobe(NoV, NoL, (NoV + NoL) / sqrtf(2 + 2 * VoL), roughness) * NoL;
        float turned = x * golden_turn[0] - y * golden_turn[1];
        y = x * golden_turn[1] + y * golden_turn[0];
        x = turned;
    }
    return sum * 2 * GLM_PIf / COUNT;
}

void sheen_table_init(SheenTable *table)
{
    for (int y = 0; y <= LAST; y++)
        for (int x = 0; x <= LAST; x++)
            table->at[y][x] = integrate(fmaxf(glm_pow2((float)x / LAST), 1e-3F), (float)y / LAST);
}

float sheen_albedo(const SheenTable *table, float NoV, float roughness)
{
    float x = sqrtf(NoV) * LAST, y = roughness * LAST;
    int column = x < LAST ? (int)x : LAST - 1, row = y < LAST ? (int)y : LAST - 1;
    const float *low = &table->at[row][column], *high = &table->at[row + 1][column];
    return glm_lerp(glm_lerp(low[0], low[1], x - (float)column),
                    glm_lerp(high[0], high[1], x - (float)column), y - (float)row);
}
