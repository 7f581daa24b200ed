/* material.h: glTF's metallic-roughness material, with the extensions that Firefly draws. */
#pragma once

#include "base/field.h"
#include "math/linear.h"

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } TextureWrap;
typedef enum { FILTER_LINEAR, FILTER_NEAREST } TextureFilter;

/* The first bit asks for the nearest texel, and the second for the nearest level. */
typedef enum {
    MIPMAP_SMOOTH,
    MIPMAP_NEAREST_TEXEL,
    MIPMAP_NEAREST_LEVEL,
    MIPMAP_NEAREST
} MipmapFilter;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

/* An image and how it is laid on a surface. As in KHR_texture_transform, a UV is scaled, then
 * rotated, then offset. */
typedef struct {
    Id image; /* 0 for none */
    int32_t uv_set;
    Vec2 offset, scale;
    float rotation_degrees;
    TextureWrap wrap_u, wrap_v;
    TextureFilter filter; /* when magnified */
    bool mipmaps;
    MipmapFilter mipmap_filter;
} TextureMap;

/* When minified without mipmaps, a smooth `mipmap_filter` leaves the choice to `filter`. */
static inline bool texture_map_minifies_nearest(const TextureMap *map)
{
    return map->mipmaps || map->mipmap_filter != MIPMAP_SMOOTH
               ? map->mipmap_filter & MIPMAP_NEAREST_TEXEL
               : map->filter == FILTER_NEAREST;
}

/* Each comment gives the channels that are read. */
typedef enum {
    MAP_BASE_COLOR,          /* RGBA */
    MAP_METALLIC_ROUGHNESS,  /* B metallic, G roughness */
    MAP_NORMAL,              /* RGB, in tangent space */
    MAP_OCCLUSION,           /* R */
    MAP_EMISSIVE,            /* RGB */
    MAP_TRANSMISSION,        /* R */
    MAP_CLEARCOAT,           /* R */
    MAP_CLEARCOAT_ROUGHNESS, /* G */
    MAP_CLEARCOAT_NORMAL,    /* RGB, in tangent space */
    MAP_SPECULAR_COLOR,      /* RGB */
    MAP_SHEEN_COLOR,         /* RGB */
    MAP_ANISOTROPY,          /* RG direction, in tangent space; B strength */
    MAP_IRIDESCENCE,         /* R */
    MAP_FILM_THICKNESS,      /* G, from the least to the most */
    MAP_THICKNESS,           /* G */
    MAP_TRANSLUCENCY,        /* A */
    MAP_TRANSLUCENT_COLOR,   /* RGB */
    MAP_SPECULAR,            /* A */
    MAP_SHEEN_ROUGHNESS,     /* A */

    /* glTF has no place for these, so an export packs them into the first two. */
    GLTF_MAP_COUNT,
    MAP_METALLIC = GLTF_MAP_COUNT, /* B, in place of the metal-rough map's */
    MAP_OPACITY,                   /* G times A, in place of the colour map's alpha */
    MAP_COUNT,
} MapKind;

static inline bool map_is_srgb(MapKind kind)
{
    return kind == MAP_BASE_COLOR || kind == MAP_EMISSIVE || kind == MAP_SPECULAR_COLOR ||
           kind == MAP_SHEEN_COLOR || kind == MAP_TRANSLUCENT_COLOR;
}

/* Colours are linear. A map multiplies the factor of the same name. */
typedef struct {
    Vec4 base_color;
    float metallic, roughness;
    Vec3 emissive;
    float emissive_strength; /* emissive * emissive_strength is radiance, in nits */
    float normal_scale, occlusion_strength;
    AlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    float transmission, ior;
    float thickness; /* as in KHR_materials_volume: 0 is a thin wall, more a refracting solid */
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float specular;      /* scales all that a non-metal reflects */
    Vec3 specular_color; /* scales what it reflects head-on, and may be above 1 */
    Vec3 sheen_color;
    float sheen_roughness;
    Vec3 attenuation_color;     /* what is left of white light inside a solid, after */
    float attenuation_distance; /* so many metres; 0 for no loss */
    float dispersion;           /* 20 over the Abbe number */
    float iridescence, film_ior, least_film_nanometres, most_film_nanometres;
    float anisotropy, anisotropy_degrees; /* from the tangent towards the bitangent */
    float translucency;                   /* glTF's diffuse transmission */
    Vec3 translucent_color;
    float tile_size; /* metres that one repeat of its maps covers; 0 leaves that to the mesh */
    TextureMap maps[MAP_COUNT];
} Material;

/* White, not metallic, of medium roughness. */
extern const Material material_defaults;
extern const FieldTable material_fields;

/* The row of material_fields that holds a map. */
const Field *material_map_field(MapKind kind);

/* The share of light that a metre inside the solid absorbs, were the loss not compounded. */
Vec3 material_absorption(const Material *material);

/* How much lower the refractive index is for red, and higher for blue. */
static inline float material_ior_spread(const Material *material)
{
    return (material->ior - 1) * material->dispersion / 40;
}

/* Whether the material is a body that bends light, with an inside that can be seen. */
static inline bool material_is_solid_glass(const Material *material)
{
    return material->transmission > 0 && material->thickness > 0 && material->ior > 1.001F;
}

static inline bool material_has_sheen(const Material *material)
{
    return !glms_vec3_eq(material->sheen_color, 0);
}

/* For a map that was just given an image: if its factor is zero, which would hide it, makes that
 * one. The metal-rough map has two factors, and shows unless both are zero. */
void material_reveal_map(Material *material, MapKind kind);
