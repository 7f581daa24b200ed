#include "trace/material/microfacet.h"

enum { LAST = GGX_TABLE_SIZE - 1 };

static GgxAlbedo integrate_albedo(float cosine, float roughness)
{
    /* A lattice from two Fibonacci numbers covers the unit square evenly. */
    enum { POINTS = 233, STRIDE = 144 };
    Ggx ggx = ggx_make((Vector){sqrtf(1 - square(cosine)), 0, cosine}, roughness);
    GgxAlbedo sum = {0};
    for (int i = 0; i < POINTS; i++) {
        Vector h = ggx_sample_facet(&ggx, ((float)i + 0.5F) / POINTS,
                                    ((float)(i * STRIDE % POINTS) + 0.5F) / POINTS);
        Vector wi = reflect(ggx.wo, h);
        float escaped = wi[Z] > 0 ? ggx_unshadowed(&ggx, wi[Z]) / POINTS : 0;
        sum.total += escaped;
        sum.grazing += escaped * schlick_weight(dot(ggx.wo, h));
    }
    return sum;
}

void ggx_table_init(GgxTable *table)
{
    sheen_table_init(&table->sheen);
    for (int row = 0; row <= LAST; row++)
        for (int column = 0; column <= LAST; column++)
            table->at[row][column] =
                integrate_albedo(square((float)column / LAST), (float)row / LAST);
}
