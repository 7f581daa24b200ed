/* microfacet.h: a rough surface as countless tiny mirrors, with GGX's spread of slopes.
 *
 * Directions are unit and in the surface's own space, where +Z is the normal: `wo` points to the
 * viewer, `wi` to the light, and `h` is a facet's normal. `alpha` is roughness squared. */
#pragma once

#include "frame/sheen.h"
#include "trace/sampling.h"

/* The floor makes a mirror a very narrow lobe, sharper than a pixel, rather than a special case. */
ALWAYS_INLINE float ggx_alpha(float roughness)
{
    return MAX(roughness * roughness, 1e-4F);
}

/* D: the area of the facets that face along `h`, which may have any length. The usual 1 - h.z^2
 * would round to zero for a narrow lobe, so this takes h.x^2 + h.y^2. */
ALWAYS_INLINE float ggx_distribution(Vector h, float alpha)
{
    float across = square(h[X]) + square(h[Y]);
    return square(alpha * (across + square(h[Z])) / (across + square(alpha * h[Z]))) * (1 / PI);
}

/* Facets hide each other. With s(w) = sqrt(alpha^2 + (1 - alpha^2) w.z^2), the shares that are seen
 * from one direction and from two are, in Smith's height-correlated model (Heitz, 2014),
 *
 *     G1 = 2 wo.z / (wo.z + s(wo))          G2 = 2 wo.z wi.z / (wi.z s(wo) + wo.z s(wi)) */
ALWAYS_INLINE float ggx_smith(float cosine, float alpha)
{
    return sqrtf(square(alpha) + (1 - square(alpha)) * square(cosine));
}

/* One microfacet lobe, as seen from one direction. */
typedef struct {
    Vector wo;
    float alpha;
    float smith; /* s(wo) */
} Ggx;

ALWAYS_INLINE Ggx ggx_make(Vector wo, float roughness)
{
    float alpha = ggx_alpha(roughness);
    wo[Z] = MAX(wo[Z], 1e-6F);
    return (Ggx){wo, alpha, ggx_smith(wo[Z], alpha)};
}

/* A facet, chosen by how large it looks from wo. Squashing space by alpha turns the surface into a
 * hemisphere, whose visible normals are wo plus a uniform point of a spherical cap (Dupuy and
 * Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023). */
ALWAYS_INLINE Vector ggx_sample_facet(const Ggx *ggx, float u, float v)
{
    Vector squash = {ggx->alpha, ggx->alpha, 1};
    Vector wo = normalize(ggx->wo * squash);
    Vector h = wo + sample_cone(1 + wo[Z], u, v);
    return normalize_or(h * squash, (Vector){0, 0, 1});
}

/* The pdf of wo's mirror image in such a facet: G1 D / (4 wo.z). */
ALWAYS_INLINE float ggx_reflection_pdf(const Ggx *ggx, Vector h)
{
    return ggx_distribution(h, ggx->alpha) * (0.5F / (ggx->wo[Z] + ggx->smith));
}

/* G2 / G1: of the light that leaves a visible facet at this cosine to the normal, the share that
 * gets away. A lobe's value times the cosine is its pdf, times this, times a Fresnel term. */
ALWAYS_INLINE float ggx_unshadowed(const Ggx *ggx, float cosine)
{
    return cosine * (ggx->wo[Z] + ggx->smith) /
           (cosine * ggx->smith + ggx->wo[Z] * ggx_smith(cosine, ggx->alpha));
}

/* The same lobe with another alpha along x than along y. `squash` is (alpha x, alpha y, 1), and
 * s(w) is the length of w times it. */
typedef struct {
    Vector wo, squash;
    float smith;
} BrushedGgx;

static inline Vector brushed_sample_facet(const BrushedGgx *ggx, float u, float v)
{
    Vector wo = normalize(ggx->wo * ggx->squash);
    return normalize_or((wo + sample_cone(1 + wo[Z], u, v)) * ggx->squash, (Vector){0, 0, 1});
}

static inline float brushed_reflection_pdf(const BrushedGgx *ggx, Vector h)
{
    float ax = ggx->squash[X], ay = ggx->squash[Y];
    float d =
        square(dot(h, h) / (square(h[X] / ax) + square(h[Y] / ay) + square(h[Z]))) / (PI * ax * ay);
    return d * (0.5F / (ggx->wo[Z] + ggx->smith));
}

static inline float brushed_unshadowed(const BrushedGgx *ggx, Vector wi)
{
    return wi[Z] * (ggx->wo[Z] + ggx->smith) /
           (wi[Z] * ggx->smith + ggx->wo[Z] * length(wi * ggx->squash));
}

/* Schlick's Fresnel term is F0 + (F90 - F0) times this. */
ALWAYS_INLINE float schlick_weight(float cosine)
{
    float x = MAX(1 - cosine, 0);
    return square(square(x)) * x;
}

/* The exact share of unpolarised light that an interface reflects. `eta` is the far side's index
 * over the near side's. Also gives the cosine of the refracted ray, if there is one. */
ALWAYS_INLINE float fresnel_dielectric(float cosine, float eta, float *refracted_cosine)
{
    float cosine_squared = 1 - (1 - square(cosine)) / square(eta);
    *refracted_cosine = sqrtf(MAX(cosine_squared, 0));
    if (cosine_squared <= 0)
        return 1;
    float parallel = (eta * cosine - *refracted_cosine) / (eta * cosine + *refracted_cosine);
    float across = (cosine - eta * *refracted_cosine) / (cosine + eta * *refracted_cosine);
    return (square(parallel) + square(across)) / 2;
}

/* How much of the light from all directions a lobe sends to the viewer: with Schlick's term,
 * F0 * (total - grazing) + F90 * grazing. What `total` lacks of 1 struck a second facet. */
typedef struct {
    float total, grazing;
} GgxAlbedo;

enum { GGX_TABLE_SIZE = 32 };

typedef struct {
    GgxAlbedo at[GGX_TABLE_SIZE][GGX_TABLE_SIZE]; /* [roughness][square root of wo.z] */
    SheenTable sheen;
} GgxTable;

void ggx_table_init(GgxTable *table);

ALWAYS_INLINE GgxAlbedo ggx_albedo(const GgxTable *table, float cosine, float roughness)
{
    enum { LAST = GGX_TABLE_SIZE - 1 };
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
