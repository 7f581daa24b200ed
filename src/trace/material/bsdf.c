#include "trace/material/bsdf.h"

#include "trace/material/thin_film.h"

#define COAT_F0 0.04F
#define CLEAR_ROUGHNESS 0.05F /* a thin wall that is smoother than this does not blur at all */

ALWAYS_INLINE float dielectric_f0(const Surface *surface)
{
    return square((surface->ior - 1) / (surface->ior + 1));
}

/* Scales a lobe up by the light that leaves only after striking several facets. Each further strike
 * keeps the mean Fresnel term of it, which makes a geometric series (Fdez-Aguera, 2019).
 * Over the hemisphere, by the cosine, Schlick's weight has a mean of 1/21. */
ALWAYS_INLINE Color multiple_scattering(Color f0, GgxAlbedo albedo)
{
    Color mean_fresnel = mix4(f0, splat(1), 1.0F / 21);
    return 1 / (1 - mean_fresnel * (1 - albedo.total));
}

ALWAYS_INLINE Color reflected_share(Color f0, Color f90, GgxAlbedo albedo)
{
    return f0 * (albedo.total - albedo.grazing) + f90 * albedo.grazing;
}

/* Adds a lobe's albedo to the total, and gives the lobe a sampling weight in proportion to it. */
ALWAYS_INLINE void count_lobe(Bsdf *bsdf, Lobe lobe, Color albedo)
{
    bsdf->albedo += albedo;
    bsdf->lobe_weights[lobe] = brightness(albedo);
}

/* Returns the share of light that reaches the layers below. */
static float add_coat(Bsdf *bsdf, const Surface *surface, const GgxTable *table)
{
    bsdf->coat_space = basis_around(surface->coat_normal);
    bsdf->coat_ggx =
        ggx_make(basis_project(&bsdf->coat_space, bsdf->to_viewer), surface->clearcoat_roughness);
    bsdf->coat = surface->clearcoat;
    GgxAlbedo albedo = ggx_albedo(table, bsdf->coat_ggx.wo[Z], surface->clearcoat_roughness);
    Color reflected = bsdf->coat * reflected_share(splat(COAT_F0), splat(1), albedo);
    count_lobe(bsdf, LOBE_COAT, reflected);
    return 1 - reflected[0];
}

static void add_glass(Bsdf *bsdf, const Surface *surface, float share)
{
    bsdf->glass = share;
    bsdf->eta = surface->is_front ? surface->ior : 1 / surface->ior;
    /* Light crosses two boundaries, which together give it the base colour. */
    Color color = surface->base_color;
    bsdf->glass_tint = (Color){sqrtf(color[0]), sqrtf(color[1]), sqrtf(color[2])};
    const float reflected = 0.1F; /* about, over all angles; that part is not tinted */
    count_lobe(bsdf, LOBE_GLASS, share * mix4(bsdf->glass_tint, splat(1), reflected));
}

static void add_thin_wall(Bsdf *bsdf, const Surface *surface, Color passed, GgxAlbedo albedo)
{
    bsdf->clear = passed;
    bsdf->frosted = passed / albedo.total;
    count_lobe(bsdf, surface->roughness < CLEAR_ROUGHNESS ? LOBE_CLEAR : LOBE_FROSTED, passed);
}

/* A gloss is faint on average, but stands out where it mirrors something bright, so it gets more
 * samples than its albedo would give it. */
ALWAYS_INLINE void favor_gloss(Bsdf *bsdf, const Surface *surface)
{
    float *lobe_weights = bsdf->lobe_weights;
    lobe_weights[LOBE_SPECULAR] *= 5 - 4 * surface->roughness;
    lobe_weights[LOBE_COAT] *= 4;
    /* The last term spares a black surface a division by zero. */
    bsdf->total_lobe_weight = (lobe_weights[LOBE_DIFFUSE] + lobe_weights[LOBE_SPECULAR]) +
                              (lobe_weights[LOBE_COAT] + lobe_weights[LOBE_GLASS]) +
                              (lobe_weights[LOBE_FROSTED] + lobe_weights[LOBE_CLEAR]) +
                              lobe_weights[LOBE_TRANSLUCENT] + 1e-20F;
}

/* Returns the share of light that reaches the layers below. */
static float add_sheen(Bsdf *bsdf, const Finish *finish, float share, const GgxTable *table)
{
    float albedo = sheen_albedo(&table->sheen, bsdf->ggx.wo[Z], finish->sheen_roughness);
    bsdf->sheen = finish->sheen_color * (share / MAX(albedo, 1));
    bsdf->sheen_roughness = finish->sheen_roughness;
    bsdf->albedo += bsdf->sheen * albedo;
    return share - largest3(bsdf->sheen) * albedo;
}

/* Turns the shading space so that x is along the grain. Returns the roughness of the even lobe that
 * loses about as much light between its facets. */
static float add_grain(Bsdf *bsdf, const Surface *surface)
{
    Vector n = surface->normal, grain = surface->finish.grain;
    Vector x = normalize_or(grain - n * dot(n, grain), bsdf->space.x);
    bsdf->space = (Basis){x, cross(n, x), n};
    bsdf->ggx = ggx_make(basis_project(&bsdf->space, bsdf->to_viewer), surface->roughness);
    float across = bsdf->ggx.alpha,
          along = across + (1 - across) * square(surface->finish.anisotropy);
    Vector squash = {along, across, 1};
    bsdf->brushed = (BrushedGgx){bsdf->ggx.wo, squash, length(bsdf->ggx.wo * squash)};
    return sqrtf(0.64F * along + 0.36F * across * across / along);
}

static Color under_film(Color f0, const Finish *finish, float cosine)
{
    return finish->iridescence > 0
               ? mix4(f0, thin_film_f0(f0, cosine, finish->film_ior, finish->film_nanometres),
                      finish->iridescence)
               : f0;
}

/* What the specular lobe is made from. */
typedef struct {
    Color dielectric_f0, metal_f0;
    float strength; /* of the dielectric's */
    float roughness;
} Gloss;

static Gloss fancy_gloss(Bsdf *bsdf, const Surface *surface)
{
    const Finish *finish = &surface->finish;
    Color f0 = min4(dielectric_f0(surface) * finish->specular_color, splat(1));
    bsdf->is_brushed = finish->anisotropy > 0;
    return (Gloss){under_film(f0, finish, bsdf->ggx.wo[Z]),
                   under_film(surface->base_color, finish, bsdf->ggx.wo[Z]), finish->specular,
                   bsdf->is_brushed ? add_grain(bsdf, surface) : surface->roughness};
}

/* A solid's boundary reflects by its index alone, so what a film adds to that lies over it. Returns
 * the share that is left for the boundary. */
static float add_film_over_glass(Bsdf *bsdf, const Surface *surface, Gloss gloss, float share)
{
    Color added = share * max4(gloss.dielectric_f0 - dielectric_f0(surface), splat(0));
    bsdf->specular_f0 += added;
    bsdf->specular_f90 += added;
    return share - largest3(added);
}

HOT void bsdf_init(Bsdf *bsdf, const Surface *surface, Vector to_viewer, const GgxTable *table)
{
    bsdf->space = basis_around(surface->normal);
    bsdf->is_fancy = surface->is_fancy;
    bsdf->is_brushed = false;
    bsdf->face_normal = surface->face_normal;
    bsdf->to_viewer = to_viewer;
    bsdf->ggx = ggx_make(basis_project(&bsdf->space, to_viewer), surface->roughness);
    bsdf->albedo = splat(0);
    bsdf->is_matte = false;
    memset(bsdf->lobe_weights, 0, sizeof bsdf->lobe_weights);

    /* Share the light out among the coat, metal, solid glass and other dielectric. */
    float below_coat = surface->clearcoat > 0 ? add_coat(bsdf, surface, table) : 1;
    Gloss gloss = {splat(dielectric_f0(surface)), surface->base_color, 1, surface->roughness};
    float fibres = 0;
    if (surface->is_fancy) {
        Color before = bsdf->albedo;
        below_coat = add_sheen(bsdf, &surface->finish, below_coat, table);
        fibres = brightness(bsdf->albedo - before);
        gloss = fancy_gloss(bsdf, surface);
    }
    float metal = below_coat * surface->metallic;
    float dielectric = below_coat - metal;
    float transmission = surface->transmission;
    bsdf->specular_f0 = bsdf->specular_f90 = splat(0);
    if (surface->is_solid && transmission > 0) {
        float glass = dielectric * transmission;
        add_glass(bsdf, surface,
                  surface->is_fancy ? add_film_over_glass(bsdf, surface, gloss, glass) : glass);
        dielectric -= glass;
        transmission = 0;
    }

    /* Metal and dielectric reflect from the same facets, so one Fresnel term serves for both. */
    GgxAlbedo albedo = ggx_albedo(table, bsdf->ggx.wo[Z], gloss.roughness);
    Color f0 = gloss.dielectric_f0;
    Color dielectric_f90 = dielectric * gloss.strength * multiple_scattering(f0, albedo);
    Color metal_f90 = metal * multiple_scattering(gloss.metal_f0, albedo);
    bsdf->specular_f0 += dielectric_f90 * f0 + metal_f90 * gloss.metal_f0;
    bsdf->specular_f90 += dielectric_f90 + metal_f90;
    count_lobe(bsdf, LOBE_SPECULAR, reflected_share(bsdf->specular_f0, bsdf->specular_f90, albedo));

    /* What the dielectric does not reflect takes on its colour, and comes back or goes through. */
    float inside =
        MAX(dielectric - largest3(reflected_share(dielectric_f90 * f0, dielectric_f90, albedo)), 0);
    Color entered = inside * surface->base_color;
    bsdf->diffuse = entered * (1 - transmission);
    if (surface->is_translucent) {
        const Finish *finish = &surface->finish;
        bsdf->diffuse *= 1 - finish->translucency;
        bsdf->translucent =
            finish->translucent_color * (inside * (1 - transmission) * finish->translucency);
        count_lobe(bsdf, LOBE_TRANSLUCENT, bsdf->translucent);
    }
    count_lobe(bsdf, LOBE_DIFFUSE, bsdf->diffuse);
    bsdf->lobe_weights[LOBE_DIFFUSE] += fibres;
    if (transmission > 0)
        add_thin_wall(bsdf, surface, entered * transmission, albedo);

    favor_gloss(bsdf, surface);
}

HOT void bsdf_init_matte(Bsdf *bsdf, const Surface *surface)
{
    /* The grey sheen of the dielectric and the coat lies over the base colour. */
    float sheen = dielectric_f0(surface) * (1 - surface->metallic) + COAT_F0 * surface->clearcoat;
    bsdf->space = basis_around(surface->normal);
    bsdf->face_normal = surface->face_normal;
    bsdf->diffuse = bsdf->albedo = mix4(surface->base_color, splat(1), sheen);
    if (surface->is_fancy) {
        const Finish *finish = &surface->finish;
        Color f0 = min4(dielectric_f0(surface) * finish->specular_color, splat(1)) *
                   (finish->specular * (1 - surface->metallic));
        const float fibres = 0.2F; /* about their albedo, over all angles */
        bsdf->diffuse = bsdf->albedo = (surface->base_color * (1 - largest3(f0)) + f0) *
                                           (1 - fibres * largest3(finish->sheen_color)) +
                                       fibres * finish->sheen_color;
    }
    bsdf->is_matte = true;
    memset(bsdf->lobe_weights, 0, sizeof bsdf->lobe_weights);
    bsdf->lobe_weights[LOBE_DIFFUSE] = bsdf->total_lobe_weight = 1;
}

/* Adds a lobe, given the pdf with which it alone would draw the direction. */
ALWAYS_INLINE void add_lobe(Scattering *sum, float lobe_weights, float pdf, Color weight)
{
    sum->value += weight * pdf;
    sum->pdf += lobe_weights * pdf;
}

/* The facet that mirrors wo into wi lies along their sum, which is twice as long as its cosine to
 * either. */
ALWAYS_INLINE void add_reflection(Scattering *sum, const Bsdf *bsdf, Vector wi)
{
    add_lobe(sum, bsdf->lobe_weights[LOBE_DIFFUSE], wi[Z] * (1 / PI), bsdf->diffuse);
    if (bsdf->is_matte)
        return;

    const Ggx *ggx = &bsdf->ggx;
    Vector h = ggx->wo + wi;
    float pdf = ggx_reflection_pdf(ggx, h);
    float unshadowed = ggx_unshadowed(ggx, wi[Z]);
    float cosine = length(h) / 2;
    Color fresnel = mix4(bsdf->specular_f0, bsdf->specular_f90, schlick_weight(cosine));
    if (bsdf->is_brushed)
        add_lobe(sum, bsdf->lobe_weights[LOBE_SPECULAR], brushed_reflection_pdf(&bsdf->brushed, h),
                 fresnel * brushed_unshadowed(&bsdf->brushed, wi));
    else
        add_lobe(sum, bsdf->lobe_weights[LOBE_SPECULAR], pdf, fresnel * unshadowed);
    if (bsdf->is_fancy && !is_black(bsdf->sheen))
        sum->value += bsdf->sheen * (wi[Z] * sheen_lobe(ggx->wo[Z], wi[Z], h[Z] / (2 * cosine),
                                                        bsdf->sheen_roughness));

    if (bsdf->lobe_weights[LOBE_GLASS] > 0) {
        float unused;
        float reflected = fresnel_dielectric(cosine, bsdf->eta, &unused);
        add_lobe(sum, bsdf->lobe_weights[LOBE_GLASS], pdf * reflected,
                 splat(bsdf->glass * unshadowed));
    }
}

ALWAYS_INLINE void add_coat_reflection(Scattering *sum, const Bsdf *bsdf, Vector wi)
{
    if (wi[Z] <= 0)
        return;
    const Ggx *ggx = &bsdf->coat_ggx;
    Vector h = ggx->wo + wi;
    float fresnel = COAT_F0 + (1 - COAT_F0) * schlick_weight(length(h) / 2);
    add_lobe(sum, bsdf->lobe_weights[LOBE_COAT], ggx_reflection_pdf(ggx, h),
             splat(bsdf->coat * fresnel * ggx_unshadowed(ggx, wi[Z])));
}

/* A thin wall's two faces undo each other's bending, and leave the reflection's lobe, mirrored. */
ALWAYS_INLINE void add_frosted(Scattering *sum, const Bsdf *bsdf, Vector wi)
{
    wi[Z] = -wi[Z];
    float pdf = ggx_reflection_pdf(&bsdf->ggx, bsdf->ggx.wo + wi);
    add_lobe(sum, bsdf->lobe_weights[LOBE_FROSTED], pdf,
             bsdf->frosted * ggx_unshadowed(&bsdf->ggx, wi[Z]));
}

/* By Snell's law, the facet that bends wo into wi lies along wo + eta wi (Walter and others,
 * "Microfacet Models for Refraction", 2007). Radiance is not scaled by eta squared: that would be
 * undone where the light leaves again. */
ALWAYS_INLINE void add_refraction(Scattering *sum, const Bsdf *bsdf, Vector wi)
{
    const Ggx *ggx = &bsdf->ggx;
    Vector h = normalize(ggx->wo + bsdf->eta * wi);
    h = h[Z] < 0 ? -h : h;
    float cos_o = dot(ggx->wo, h);
    float cos_i = -dot(wi, h);
    if (!(cos_o > 0 && cos_i > 0))
        return;

    /* From the density of reflections to that of facets, and on to that of refractions. */
    float facet_pdf = ggx_reflection_pdf(ggx, h) * 4 * cos_o;
    float pdf = facet_pdf * cos_i / square(cos_o / bsdf->eta - cos_i);
    float unused;
    float refracted = 1 - fresnel_dielectric(cos_o, bsdf->eta, &unused);
    add_lobe(sum, bsdf->lobe_weights[LOBE_GLASS], pdf * refracted,
             bsdf->glass_tint * (bsdf->glass * ggx_unshadowed(ggx, -wi[Z])));
}

/* `wi` is `to_light` in the space of the shading normal. */
ALWAYS_INLINE Scattering sum_lobes(const Bsdf *bsdf, Vector to_light, Vector wi)
{
    /* The triangle and the shading normal must agree on the side, or light would leak through. */
    Scattering sum = {0};
    if (dot(to_light, bsdf->face_normal) > 0) {
        if (wi[Z] > 0)
            add_reflection(&sum, bsdf, wi);
        if (bsdf->lobe_weights[LOBE_COAT] > 0)
            add_coat_reflection(&sum, bsdf, basis_project(&bsdf->coat_space, to_light));
    } else if (wi[Z] < 0) {
        if (bsdf->lobe_weights[LOBE_TRANSLUCENT] > 0)
            add_lobe(&sum, bsdf->lobe_weights[LOBE_TRANSLUCENT], -wi[Z] * (1 / PI),
                     bsdf->translucent);
        if (bsdf->lobe_weights[LOBE_FROSTED] > 0)
            add_frosted(&sum, bsdf, wi);
        if (bsdf->lobe_weights[LOBE_GLASS] > 0)
            add_refraction(&sum, bsdf, wi);
    }
    sum.pdf *= 1 / bsdf->total_lobe_weight;
    return sum;
}

HOT Scattering bsdf_evaluate(const Bsdf *bsdf, Vector to_light)
{
    return sum_lobes(bsdf, to_light, basis_project(&bsdf->space, to_light));
}

/* Leaves in `u` where it fell within the lobe's share, as a fresh uniform number. LOBE_COUNT if
 * the surface is black. */
ALWAYS_INLINE Lobe choose_lobe(const Bsdf *bsdf, float *u)
{
    Lobe lobe = 0;
    while (lobe < LOBE_COUNT && *u >= bsdf->lobe_weights[lobe])
        *u -= bsdf->lobe_weights[lobe++];
    if (lobe == LOBE_GLASS)
        *u /= bsdf->lobe_weights[lobe];
    return lobe;
}

/* Returns a direction in the lobe's own space, and says on which side it is meant to be. */
ALWAYS_INLINE Vector sample_lobe(const Bsdf *bsdf, Lobe lobe, float u, float v, float choice,
                                 bool *goes_through)
{
    *goes_through = lobe == LOBE_FROSTED || lobe == LOBE_TRANSLUCENT;
    if (lobe == LOBE_DIFFUSE)
        return sample_cosine_hemisphere(u, v);
    if (lobe == LOBE_TRANSLUCENT)
        return -sample_cosine_hemisphere(u, v);
    if (lobe == LOBE_SPECULAR && bsdf->is_brushed)
        return reflect(bsdf->brushed.wo, brushed_sample_facet(&bsdf->brushed, u, v));

    const Ggx *ggx = lobe == LOBE_COAT ? &bsdf->coat_ggx : &bsdf->ggx;
    Vector h = ggx_sample_facet(ggx, u, v);
    if (lobe == LOBE_GLASS) {
        float cos_o = dot(ggx->wo, h);
        float cos_i;
        *goes_through = choice >= fresnel_dielectric(cos_o, bsdf->eta, &cos_i);
        if (*goes_through)
            return h * (cos_o / bsdf->eta - cos_i) - ggx->wo / bsdf->eta;
    }
    return reflect(ggx->wo, h) * (Vector){1, 1, *goes_through ? -1 : 1};
}

HOT bool bsdf_sample(const Bsdf *bsdf, Float4 u, BsdfSample *sample)
{
    float choice = u[2] * bsdf->total_lobe_weight;
    Lobe lobe = choose_lobe(bsdf, &choice);
    if (lobe == LOBE_COUNT)
        return false;
    if (lobe == LOBE_CLEAR) {
        float chance = bsdf->lobe_weights[lobe] / bsdf->total_lobe_weight;
        *sample = (BsdfSample){-bsdf->to_viewer, bsdf->clear / chance, INFINITY, lobe};
        return true;
    }

    bool goes_through;
    Vector wi = sample_lobe(bsdf, lobe, u[0], u[1], choice, &goes_through);
    Vector direction = basis_apply(lobe == LOBE_COAT ? &bsdf->coat_space : &bsdf->space, wi);
    direction *= 1.5F - 0.5F * dot(direction, direction); /* Newton's step back to unit length */
    if ((wi[Z] < 0) != goes_through || (dot(direction, bsdf->face_normal) < 0) != goes_through)
        return false;

    /* Any lobe might have given this direction, so all of them weigh it. */
    if (lobe == LOBE_COAT)
        wi = basis_project(&bsdf->space, direction);
    Scattering scattering = sum_lobes(bsdf, direction, wi);
    *sample = (BsdfSample){direction, scattering.value / scattering.pdf, scattering.pdf, lobe};
    return scattering.pdf > 0;
}

Color bsdf_unbent_transmission(const Bsdf *bsdf)
{
    if (bsdf->lobe_weights[LOBE_GLASS] > 0) {
        /* As if entering: a ray that was bent on its way in is never wholly reflected inside. */
        float unused;
        float eta = MAX(bsdf->eta, 1 / bsdf->eta);
        float reflected = fresnel_dielectric(bsdf->ggx.wo[Z], eta, &unused);
        return bsdf->glass_tint * (bsdf->glass * (1 - reflected));
    }
    return bsdf->lobe_weights[LOBE_CLEAR] + bsdf->lobe_weights[LOBE_FROSTED] > 0 ? bsdf->clear
                                                                                 : splat(0);
}
