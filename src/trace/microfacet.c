#include "trace/microfacet.h"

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
    for (int row = 0; row <= LAST; row++)
        for (int column = 0; column <= LAST; column++)
            table->at[row][column] =
                integrate_albedo(square((float)column / LAST), (float)row / LAST);
}

GgxAlbedo ggx_albedo(const GgxTable *table, float cosine, float roughness)
{
    float x = sqrtf(cosine) * LAST;
    float y = roughness * LAST;
    int column = x < LAST ? (int)x : LAST - 1;
    int row = y < LAST ? (int)y : LAST - 1;
    const GgxAlbedo *low = &table->at[row][column];
    const GgxAlbedo *high = &table->at[row + 1][column];
    Float4 pair = mix4((Float4){low[0].total, low[0].grazing, low[1].total, low[1].grazing},
                       (Float4){high[0].total, high[0].grazing, high[1].total, high[1].grazing},
                       y - (float)row);
    pair = mix4(pair, (Float4){pair[2], pair[3], pair[2], pair[3]}, x - (float)column);
    return (GgxAlbedo){pair[0], pair[1]};
}
