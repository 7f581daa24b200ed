/* bsdf.h: how a surface scatters light towards one viewer: glTF's material as a sum of lobes.
 *
 * Each layer passes down just what it does not reflect, and light that bounces between facets is
 * given back, so a white surface of any roughness or metalness neither loses nor gains energy. */
#pragma once

#include "trace/material/microfacet.h"
#include "trace/material/surface.h"

/* Below the first, a lobe shows things sharply. From the second on, it shows no shapes at all. */
#define MIRROR_ROUGHNESS 0.15F
#define MATTE_ROUGHNESS 0.5F

/* Whether the surface passes light on in a beam that is narrow and strong. */
static inline bool surface_is_shiny(const Surface *surface)
{
    return surface->roughness < MATTE_ROUGHNESS && (surface->metallic > 0.5F || surface->is_solid);
}

typedef enum {
    LOBE_DIFFUSE,  /* and a cloth's sheen */
    LOBE_SPECULAR, /* metal, and the gloss of all else but solid glass */
    LOBE_COAT,
    LOBE_GLASS,   /* reflection and refraction at the boundary of a solid */
    LOBE_FROSTED, /* through a rough thin wall */
    LOBE_CLEAR, /* straight through a smooth thin wall: one direction, which only sampling finds */
    LOBE_TRANSLUCENT, /* diffusely through a thin wall */
    LOBE_COUNT
} Lobe;

typedef struct {
    Basis space, coat_space; /* z is the shading normal */
    Vector face_normal, to_viewer;
    Ggx ggx, coat_ggx;

    Color diffuse, frosted, clear; /* each lobe's weight */
    Color specular_f0, specular_f90;
    Color glass_tint;
    float glass, eta, coat;

    bool is_fancy; /* the next are set */
    bool is_brushed;
    BrushedGgx brushed; /* in place of `ggx`, for the specular lobe */
    Color sheen, translucent;
    float sheen_roughness;

    bool is_matte;                  /* it has only the diffuse lobe */
    float lobe_weights[LOBE_COUNT]; /* of sampling each; a lobe with none has no other fields set */
    float total_lobe_weight;
    Color albedo; /* about what all lobes together make of white light */
} Bsdf;

void bsdf_init(Bsdf *bsdf, const Surface *surface, Vector to_viewer, const GgxTable *table);

/* One diffuse lobe, which reflects about as much as the whole opaque surface does. */
void bsdf_init_matte(Bsdf *bsdf, const Surface *surface);

typedef struct {
    Color value; /* the BSDF times the cosine at the light's side */
    float pdf;   /* with which bsdf_sample gives this direction */
} Scattering;

/* For light that comes from the unit direction `to_light`. */
Scattering bsdf_evaluate(const Bsdf *bsdf, Vector to_light);

typedef struct {
    Vector direction;
    Color weight; /* value / pdf */
    float pdf;    /* infinite for LOBE_CLEAR */
    Lobe lobe;
} BsdfSample;

/* Draws a direction from three uniform numbers. False if the light is absorbed. */
bool bsdf_sample(const Bsdf *bsdf, Float4 u, BsdfSample *sample);

/* How widely a lobe spreads light: 0 is a mirror, and 1 is matte. */
static inline float bsdf_lobe_roughness(const Bsdf *bsdf, Lobe lobe)
{
    if (lobe == LOBE_DIFFUSE || lobe == LOBE_TRANSLUCENT || bsdf->is_matte)
        return 1;
    return sqrtf(lobe == LOBE_COAT ? bsdf->coat_ggx.alpha : bsdf->ggx.alpha);
}

/* What would come through if glass of every kind let light pass without bending it. */
Color bsdf_unbent_transmission(const Bsdf *bsdf);
