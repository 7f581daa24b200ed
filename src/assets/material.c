#include "assets/material.h"

#include "assets/geometry.h"

#define NO_MAP                                                                                     \
    {                                                                                              \
        .scale = {{1, 1}}, .mipmaps = true                                                         \
    }

static const char *const wrap_options[] = {"repeat", "clamp", "mirror", NULL};
static const char *const filter_options[] = {"linear", "nearest", NULL};
static const char *const mipmap_options[] = {"smooth", "nearest_texel", "nearest_level", "nearest",
                                             NULL};
static const char *const alpha_options[] = {"opaque", "mask", "blend", NULL};

/* clang-format off */
static const Field map_rows[] = {
    {"image", "Image", .type = FIELD_ID, .offset = offsetof(TextureMap, image), .refers_to = REFERS_TO_IMAGE},
    {"uv_set", "UV set", .type = FIELD_INT, .offset = offsetof(TextureMap, uv_set), .max = UV_SET_COUNT - 1},
    {"offset", "Offset", .type = FIELD_VEC2, .offset = offsetof(TextureMap, offset)},
    {"scale", "Tiling", .type = FIELD_VEC2, .offset = offsetof(TextureMap, scale)},
    {"rotation", "Rotation", "°", FIELD_FLOAT, .offset = offsetof(TextureMap, rotation_degrees)},
    {"wrap_u", "Wrap U", .type = FIELD_ENUM, .offset = offsetof(TextureMap, wrap_u), .options = wrap_options},
    {"wrap_v", "Wrap V", .type = FIELD_ENUM, .offset = offsetof(TextureMap, wrap_v), .options = wrap_options},
    {"filter", "Filter", .type = FIELD_ENUM, .offset = offsetof(TextureMap, filter), .options = filter_options},
    {"mipmaps", "Mipmaps", .type = FIELD_BOOL, .offset = offsetof(TextureMap, mipmaps)},
    {"mipmap_filter", "Mipmap filter", .type = FIELD_ENUM, .offset = offsetof(TextureMap, mipmap_filter), .options = mipmap_options},
};
/* clang-format on */

static const FieldTable map_fields = {sizeof(TextureMap), &(const TextureMap)NO_MAP, map_rows,
                                      COUNT_OF(map_rows)};

const Material material_defaults = {
    .base_color = {{1, 1, 1, 1}},
    .roughness = 0.5F,
    .emissive_strength = 1,
    .normal_scale = 1,
    .occlusion_strength = 1,
    .alpha_cutoff = 0.5F,
    .ior = 1.5F,
    .clearcoat_normal_scale = 1,
    .specular = 1,
    .specular_color = {{1, 1, 1}},
    .attenuation_color = {{1, 1, 1}},
    .film_ior = 1.3F,
    .least_film_nanometres = 100,
    .most_film_nanometres = 400,
    .translucent_color = {{1, 1, 1}},
    .maps = {NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP,
             NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP, NO_MAP},
};
_Static_assert(MAP_COUNT == 21, "every map needs its default above");

static bool has_map(const void *material)
{
    Id any = 0;
    for (int map = 0; map < MAP_COUNT; map++)
        any |= ((const Material *)material)->maps[map].image;
    return any;
}

static bool is_masked(const void *material)
{
    return ((const Material *)material)->alpha_mode == ALPHA_MASK;
}

static bool has_holes(const void *material)
{
    return ((const Material *)material)->alpha_mode != ALPHA_OPAQUE;
}

static bool is_metallic(const void *material)
{
    return ((const Material *)material)->metallic > 0;
}

static bool has_normal_map(const void *material)
{
    return ((const Material *)material)->maps[MAP_NORMAL].image != 0;
}

static bool has_occlusion_map(const void *material)
{
    return ((const Material *)material)->maps[MAP_OCCLUSION].image != 0;
}

static bool transmits(const void *material)
{
    return ((const Material *)material)->transmission > 0;
}

static bool is_coated(const void *material)
{
    return ((const Material *)material)->clearcoat > 0;
}

static bool has_inside(const void *material)
{
    const Material *values = material;
    return (values->transmission > 0 || values->translucency > 0) && values->thickness > 0;
}

static bool lets_light_in(const void *material)
{
    return transmits(material) || ((const Material *)material)->translucency > 0;
}

static bool has_own_specular(const void *material)
{
    const Material *values = material;
    return values->specular != 1 || !glms_vec3_eq(values->specular_color, 1) ||
           values->maps[MAP_SPECULAR].image || values->maps[MAP_SPECULAR_COLOR].image;
}

static bool has_sheen(const void *material)
{
    return material_has_sheen(material);
}

static bool has_film(const void *material)
{
    return ((const Material *)material)->iridescence > 0;
}

static bool is_brushed(const void *material)
{
    return ((const Material *)material)->anisotropy > 0;
}

static bool is_translucent(const void *material)
{
    return ((const Material *)material)->translucency > 0;
}

#define AT(member) .offset = offsetof(Material, member)
#define MAP(kind) .type = FIELD_GROUP, AT(maps[kind]), .group = &map_fields

/* clang-format off */
static const Field material_rows[] = {
    {"base_color", "Base color", .type = FIELD_COLOR_ALPHA, AT(base_color), .max = 1},
    {"base_color_map", "Color map", MAP(MAP_BASE_COLOR)},
    {"tile_size", "Tile size", "m", FIELD_FLOAT, AT(tile_size), .max = 1e4F, .applies = has_map},
    {"metallic", "Metallic", .type = FIELD_FLOAT, AT(metallic), .max = 1},
    {"roughness", "Roughness", .type = FIELD_FLOAT, AT(roughness), .max = 1},
    {"metallic_roughness_map", "Metal-rough map", MAP(MAP_METALLIC_ROUGHNESS)},
    {"metallic_map", "Metal map", MAP(MAP_METALLIC), .applies = is_metallic},
    {"normal_map", "Normal map", MAP(MAP_NORMAL)},
    {"normal_scale", "Normal strength", .type = FIELD_FLOAT, AT(normal_scale), .applies = has_normal_map},
    {"occlusion_map", "Occlusion map", MAP(MAP_OCCLUSION)},
    {"occlusion_strength", "Occlusion", .type = FIELD_FLOAT, AT(occlusion_strength), .max = 1, .applies = has_occlusion_map},
    {"emissive", "Emission", .type = FIELD_COLOR, AT(emissive), .max = 1},
    {"emissive_strength", "Emission strength", .type = FIELD_FLOAT, AT(emissive_strength), .max = 1e9F},
    {"emissive_map", "Emission map", MAP(MAP_EMISSIVE)},
    {"alpha_mode", "Alpha", .type = FIELD_ENUM, AT(alpha_mode), .options = alpha_options},
    {"alpha_cutoff", "Alpha cutoff", .type = FIELD_FLOAT, AT(alpha_cutoff), .max = 2, .applies = is_masked},
    {"opacity_map", "Opacity map", MAP(MAP_OPACITY), .applies = has_holes},
    {"double_sided", "Double-sided", .type = FIELD_BOOL, AT(double_sided)},
    {"unlit", "Unlit", .type = FIELD_BOOL, AT(unlit)},
    {"ior", "Refractive index", .type = FIELD_FLOAT, AT(ior), .min = 1, .max = 1000},
    {"specular", "Specular", .type = FIELD_FLOAT, AT(specular), .max = 1},
    {"specular_map", "Specular map", MAP(MAP_SPECULAR), .applies = has_own_specular},
    {"specular_color", "Specular color", .type = FIELD_COLOR, AT(specular_color), .max = 1e6F},
    {"specular_color_map", "Specular color map", MAP(MAP_SPECULAR_COLOR), .applies = has_own_specular},
    {"transmission", "Transmission", .type = FIELD_FLOAT, AT(transmission), .max = 1},
    {"transmission_map", "Transmission map", MAP(MAP_TRANSMISSION), .applies = transmits},
    {"thickness", "Thickness", "m", FIELD_FLOAT, AT(thickness), .max = 1e6F, .applies = lets_light_in},
    {"thickness_map", "Thickness map", MAP(MAP_THICKNESS), .applies = has_inside},
    {"attenuation_color", "Inner color", .type = FIELD_COLOR, AT(attenuation_color), .max = 1, .applies = has_inside},
    {"attenuation_distance", "At a depth of", "m", FIELD_FLOAT, AT(attenuation_distance), .max = 1e9F, .applies = has_inside},
    {"dispersion", "Dispersion", .type = FIELD_FLOAT, AT(dispersion), .max = 20, .applies = has_inside},
    {"diffuse_transmission", "Translucency", .type = FIELD_FLOAT, AT(translucency), .max = 1},
    {"diffuse_transmission_map", "Translucency map", MAP(MAP_TRANSLUCENCY), .applies = is_translucent},
    {"diffuse_transmission_color", "Color through", .type = FIELD_COLOR, AT(translucent_color), .max = 1, .applies = is_translucent},
    {"diffuse_transmission_color_map", "Color through map", MAP(MAP_TRANSLUCENT_COLOR), .applies = is_translucent},
    {"clearcoat", "Clearcoat", .type = FIELD_FLOAT, AT(clearcoat), .max = 1},
    {"clearcoat_map", "Coat map", MAP(MAP_CLEARCOAT), .applies = is_coated},
    {"clearcoat_roughness", "Coat roughness", .type = FIELD_FLOAT, AT(clearcoat_roughness), .max = 1, .applies = is_coated},
    {"clearcoat_roughness_map", "Coat rough map", MAP(MAP_CLEARCOAT_ROUGHNESS), .applies = is_coated},
    {"clearcoat_normal_map", "Coat normal map", MAP(MAP_CLEARCOAT_NORMAL), .applies = is_coated},
    {"clearcoat_normal_scale", "Coat normal strength", .type = FIELD_FLOAT, AT(clearcoat_normal_scale), .applies = is_coated},
    {"sheen_color", "Sheen", .type = FIELD_COLOR, AT(sheen_color), .max = 1},
    {"sheen_color_map", "Sheen map", MAP(MAP_SHEEN_COLOR), .applies = has_sheen},
    {"sheen_roughness", "Sheen roughness", .type = FIELD_FLOAT, AT(sheen_roughness), .max = 1, .applies = has_sheen},
    {"sheen_roughness_map", "Sheen rough map", MAP(MAP_SHEEN_ROUGHNESS), .applies = has_sheen},
    {"anisotropy", "Anisotropy", .type = FIELD_FLOAT, AT(anisotropy), .max = 1},
    {"anisotropy_rotation", "Direction", "°", FIELD_FLOAT, AT(anisotropy_degrees), .applies = is_brushed},
    {"anisotropy_map", "Anisotropy map", MAP(MAP_ANISOTROPY), .applies = is_brushed},
    {"iridescence", "Iridescence", .type = FIELD_FLOAT, AT(iridescence), .max = 1},
    {"iridescence_map", "Iridescence map", MAP(MAP_IRIDESCENCE), .applies = has_film},
    {"iridescence_ior", "Film's index", .type = FIELD_FLOAT, AT(film_ior), .min = 1, .max = 10, .applies = has_film},
    {"iridescence_thickness", "Film", "nm", FIELD_FLOAT, AT(most_film_nanometres), .max = 1e5F, .applies = has_film},
    {"iridescence_thickness_map", "Film map", MAP(MAP_FILM_THICKNESS), .applies = has_film},
    {"iridescence_thickness_min", "Film at black", "nm", FIELD_FLOAT, AT(least_film_nanometres), .max = 1e5F, .applies = has_film},
};
/* clang-format on */

const FieldTable material_fields = {sizeof(Material), &material_defaults, material_rows,
                                    COUNT_OF(material_rows)};

_Static_assert(COUNT_OF(material_rows) <= FIELD_MAX_COUNT, "a mask has a bit for each");

const Field *material_map_field(MapKind kind)
{
    const Field *row = material_rows;
    while (row->offset != offsetof(Material, maps) + kind * sizeof(TextureMap))
        row++;
    return row;
}

/* Beer's law: color = exp(-absorption * distance). */
Vec3 material_absorption(const Material *material)
{
    Vec3 absorption = {0};
    for (int i = 0; i < 3 && material->attenuation_distance > 0; i++)
        absorption.raw[i] = -logf(fmaxf(material->attenuation_color.raw[i], 1e-6F)) /
                            fmaxf(material->attenuation_distance, 1e-9F);
    return absorption;
}

static void raise_zero(float *factor)
{
    if (*factor == 0)
        *factor = 1;
}

static void raise_black(float rgb[3])
{
    if (rgb[0] == 0 && rgb[1] == 0 && rgb[2] == 0)
        rgb[0] = rgb[1] = rgb[2] = 1;
}

void material_reveal_map(Material *material, MapKind kind)
{
    float *const factors[MAP_COUNT] = {
        [MAP_NORMAL] = &material->normal_scale,
        [MAP_OCCLUSION] = &material->occlusion_strength,
        [MAP_EMISSIVE] = &material->emissive_strength,
        [MAP_TRANSMISSION] = &material->transmission,
        [MAP_CLEARCOAT] = &material->clearcoat,
        [MAP_CLEARCOAT_ROUGHNESS] = &material->clearcoat_roughness,
        [MAP_CLEARCOAT_NORMAL] = &material->clearcoat_normal_scale,
        [MAP_ANISOTROPY] = &material->anisotropy,
        [MAP_IRIDESCENCE] = &material->iridescence,
        [MAP_TRANSLUCENCY] = &material->translucency,
        [MAP_SPECULAR] = &material->specular,
        [MAP_SHEEN_ROUGHNESS] = &material->sheen_roughness,
        [MAP_METALLIC] = &material->metallic,
    };
    if (factors[kind])
        raise_zero(factors[kind]);
    if (kind == MAP_BASE_COLOR)
        raise_black(material->base_color.raw);
    if (kind == MAP_SHEEN_COLOR)
        raise_black(material->sheen_color.raw);
    if (kind == MAP_EMISSIVE)
        raise_black(material->emissive.raw);
    if (kind == MAP_METALLIC_ROUGHNESS && material->metallic == 0 && material->roughness == 0)
        material->metallic = material->roughness = 1;
}
