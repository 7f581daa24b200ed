/* MTL describes Phong shading, and later additions describe more. This finds the nearest
 * metallic-roughness material, and names what has no place in one. */
#include "formats/obj/mtl_convert.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "formats/image/derived_maps.h"

/* One material on its way from the one form to the other. */
typedef struct {
    SideFiles *side;
    const FoundFile *file;
    MtlMaterial from; /* each map is struck out as it finds its place */
    Material to;
} Conversion;

static float number_or(const MtlMaterial *from, MtlProperty property, float fallback)
{
    return from->has[property] ? from->values[property].x : fallback;
}

static bool is_black(Vec3 color)
{
    return glms_vec3_max(color) <= 0;
}

static bool place_map(Conversion *conversion, MtlProperty property, MapKind kind)
{
    const MtlMap *from = conversion->from.maps[property];
    if (!from)
        return false;
    conversion->from.maps[property] = NULL;
    TextureMap *map = &conversion->to.maps[kind];
    map->image = side_files_load_image(conversion->side, conversion->file, bytes_of(from->file));
    map->scale = from->scale;
    /* V runs upwards in OBJ and downwards here: 1 - ((1 - v) * scale + offset). */
    map->offset = VEC2(from->offset.x, 1 - from->scale.y - from->offset.y);
    map->wrap_u = map->wrap_v = from->is_clamped ? WRAP_CLAMP : WRAP_REPEAT;
    return map->image != 0;
}

static Bytes file_name_of(const MtlMap *map)
{
    const char *name = path_file_name(map->file);
    const char *backslash = strrchr(name, '\\');
    return bytes_of(backslash ? backslash + 1 : name);
}

static bool is_same_map(const MtlMaterial *from, MtlProperty a, MtlProperty b)
{
    return from->maps[a] && from->maps[b] &&
           text_equal_ignoring_case(file_name_of(from->maps[a]), file_name_of(from->maps[b]));
}

/* Strikes out the map of `property` if it is the same file as that of `other`. */
static bool merge_map(MtlMaterial *from, MtlProperty property, MtlProperty other)
{
    bool is_same = is_same_map(from, property, other);
    if (is_same)
        from->maps[property] = NULL;
    return is_same;
}

/* Maya and others write a black colour beside a texture, and mean the texture to show. */
static bool is_unset(const MtlMaterial *from, MtlProperty color)
{
    return !from->has[color] || (is_black(from->values[color]) && from->author != MTL_BY_FIREFLY);
}

/* 0 if it has no such map, or that cannot be loaded. */
static Id take_image(Conversion *conversion, MtlProperty property)
{
    const MtlMap *from = conversion->from.maps[property];
    conversion->from.maps[property] = NULL;
    return from ? side_files_load_image(conversion->side, conversion->file, bytes_of(from->file))
                : 0;
}

/* MTL does not say that a texture's alpha counts, but leaves and fences are made so. */
static void convert_opacity_map(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    Material *to = &conversion->to;
    TextureMap *map = &to->maps[MAP_BASE_COLOR];
    MtlProperty property = from->maps[MTL_OPACITY] ? MTL_OPACITY : MTL_TRANSPARENCY;
    Id color = map->image, opacity = color ? take_image(conversion, property) : 0;
    if (!color && place_map(conversion, property, MAP_BASE_COLOR))
        opacity = map->image;
    if (opacity) {
        Id both = derive_color_with_opacity(conversion->side, color, opacity,
                                            property == MTL_TRANSPARENCY);
        map->image = both ? both : color;
    }
    if (to->alpha_mode == ALPHA_OPAQUE && from->author != MTL_BY_FIREFLY)
        to->alpha_mode = image_alpha_mode(conversion->side, map->image);
}

/* Maya writes "Tf 1 1 1" for what is opaque, so it counts only with a model that refracts. */
static void convert_glass(Conversion *conversion)
{
    enum { ILLUMINATION_REFRACTS = 6, ILLUMINATION_FRESNEL_REFRACTS = 7 };
    const MtlMaterial *from = &conversion->from;
    Material *to = &conversion->to;
    float illumination = number_or(from, MTL_ILLUMINATION, 0);
    if (!from->has[MTL_TRANSMISSION] || is_black(from->values[MTL_TRANSMISSION]))
        return;
    if (from->author == MTL_BY_BLENDER) {
        to->transmission = from->values[MTL_TRANSMISSION].x;
    } else if (illumination == ILLUMINATION_REFRACTS ||
               illumination == ILLUMINATION_FRESNEL_REFRACTS) {
        to->transmission = 1;
        to->base_color = glms_vec4(from->values[MTL_TRANSMISSION], 1);
        to->alpha_mode = ALPHA_OPAQUE;
    }
}

static void convert_color(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    /* Tr is 1 - d, but some exporters write "Tr 1" for what is opaque. */
    float transparency = number_or(from, MTL_TRANSPARENCY, 0);
    float opacity = number_or(from, MTL_OPACITY, transparency < 1 ? 1 - transparency : 1);
    if (merge_map(from, MTL_OPACITY, MTL_DIFFUSE) || opacity < 1)
        conversion->to.alpha_mode = ALPHA_BLEND;
    merge_map(from, MTL_AMBIENT, MTL_DIFFUSE);

    Vec3 color = from->values[MTL_DIFFUSE];
    if (!from->has[MTL_DIFFUSE] || (from->maps[MTL_DIFFUSE] && is_unset(from, MTL_DIFFUSE)))
        color = VEC3(1, 1, 1);
    conversion->to.base_color = glms_vec4(color, opacity);
    place_map(conversion, MTL_DIFFUSE, MAP_BASE_COLOR);
    convert_opacity_map(conversion);
    convert_glass(conversion);

    Vec3 emissive = from->values[MTL_EMISSIVE];
    if (place_map(conversion, MTL_EMISSIVE, MAP_EMISSIVE) && is_unset(from, MTL_EMISSIVE))
        emissive = VEC3(1, 1, 1);
    conversion->to.emissive_strength = MAX(glms_vec3_max(emissive), 1);
    conversion->to.emissive = glms_vec3_divs(emissive, conversion->to.emissive_strength);
}

static float roughness_from_phong(const MtlMaterial *from)
{
    bool has_no_highlight = (from->has[MTL_SPECULAR] && is_black(from->values[MTL_SPECULAR])) ||
                            number_or(from, MTL_ILLUMINATION, 2) < 2;
    if (has_no_highlight)
        return 1;
    if (!from->has[MTL_SHININESS])
        return material_defaults.roughness;
    float exponent = MAX(from->values[MTL_SHININESS].x, 0);
    /* Blender writes Ns = 1000 (1 - roughness)^2. Elsewhere, match the highlight's width:
     * alpha^2 = 2 / (Ns + 2) (Walter et al., 2007), and alpha = roughness^2. */
    return from->author == MTL_BY_BLENDER ? 1 - sqrtf(exponent / 1000)
                                          : powf(2 / (exponent + 2), 0.25F);
}

static void move_map(MtlMaterial *from, MtlProperty property, MtlProperty to)
{
    if (!from->maps[to]) {
        from->maps[to] = from->maps[property];
        from->maps[property] = NULL;
    }
}

/* Unless it is told to write the PBR keys, Blender keeps their values under Phong's. */
static void restore_blender_keys(MtlMaterial *from)
{
    enum { ILLUMINATION_MIRROR = 3, ILLUMINATION_CLEAR_MIRROR = 6 };
    float illumination = number_or(from, MTL_ILLUMINATION, 0);
    bool is_metal =
        illumination == ILLUMINATION_MIRROR || illumination == ILLUMINATION_CLEAR_MIRROR;
    move_map(from, MTL_SHININESS, MTL_ROUGHNESS);
    if (is_same_map(from, MTL_REFLECTION, MTL_ROUGHNESS)) {
        move_map(from, MTL_REFLECTION, MTL_METALLIC);
    } else if (is_metal && !from->has[MTL_METALLIC] && !from->maps[MTL_METALLIC]) {
        from->has[MTL_METALLIC] = from->has[MTL_AMBIENT];
        from->values[MTL_METALLIC] = from->values[MTL_AMBIENT];
    }
}

static void convert_finish(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    Material *to = &conversion->to;
    to->metallic = number_or(from, MTL_METALLIC, 0);
    to->roughness = number_or(from, MTL_ROUGHNESS, roughness_from_phong(from));
    to->clearcoat = number_or(from, MTL_CLEARCOAT, 0);
    to->clearcoat_roughness = number_or(from, MTL_CLEARCOAT_ROUGHNESS, 0);
    float ior = number_or(from, MTL_REFRACTION, to->ior);
    if (ior > 1 || from->author == MTL_BY_FIREFLY) /* others write 1 for "not set" */
        to->ior = ior;

    /* One image holds both here. A grey roughness map serves as it is, unless it would also scale
     * the metal. */
    TextureMap *map = &to->maps[MAP_METALLIC_ROUGHNESS];
    Id rough = place_map(conversion, MTL_ROUGHNESS, MAP_METALLIC_ROUGHNESS) ? map->image : 0;
    Id metal = rough ? take_image(conversion, MTL_METALLIC)
               : place_map(conversion, MTL_METALLIC, MAP_METALLIC_ROUGHNESS) ? map->image
                                                                             : 0;
    if (metal != rough && (metal || to->metallic > 0))
        map->image = derive_metallic_roughness(conversion->side, metal, rough, false);
    if (map->image && rough)
        to->roughness = number_or(from, MTL_ROUGHNESS, 1);
    if (map->image && metal)
        to->metallic = number_or(from, MTL_METALLIC, 1);
}

/* "bump" means heights, but many exporters have no other word for a normal map. */
static bool bump_is_named_as_normals(const MtlMaterial *from)
{
    static const char *const signs[] = {"normal", "norm.", "nrm", "_nor", "_ddn", "_n.", "_nm."};
    Bytes file = bytes_of(from->maps[MTL_BUMP]->file);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_contains_ignoring_case(file, bytes_of(signs[i])))
            return true;
    return from->author == MTL_BY_BLENDER && !text_contains_ignoring_case(file, bytes_of("bump")) &&
           !text_contains_ignoring_case(file, bytes_of("height"));
}

static void convert_normal_map(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    merge_map(from, MTL_BUMP, MTL_NORMAL);
    MtlProperty property = from->maps[MTL_NORMAL] ? MTL_NORMAL : MTL_BUMP;
    if (!from->maps[property])
        return;
    bool may_be_heights = property == MTL_BUMP && !bump_is_named_as_normals(from);
    TextureMap *map = &conversion->to.maps[MAP_NORMAL];
    conversion->to.normal_scale = from->maps[property]->bump_multiplier;
    if (place_map(conversion, property, MAP_NORMAL) && may_be_heights)
        map->image = derive_normal_map(conversion->side, map->image);
}

static void warn_of_the_rest(const Conversion *conversion)
{
    const MtlMaterial *from = &conversion->from;
    Warnings *warnings = &conversion->side->out->warnings;
    const char *file_name = path_file_name(found_file_path(conversion->file));
    for (int i = 0; i < MTL_PROPERTY_COUNT; i++)
        if (from->maps[i])
            warnings_add(warnings, "%s: %s %s is left out, since materials have no place for it",
                         file_name, from->maps[i]->keyword, from->maps[i]->file);
    if (number_or(from, MTL_SHEEN, 0) > 0 || number_or(from, MTL_ANISOTROPY, 0) > 0)
        warnings_add(warnings, "%s: sheen and anisotropy are left out", file_name);
}

Material mtl_default_material(void)
{
    Material material = material_defaults;
    material.double_sided = true; /* OBJ knows no back faces, and its models count on that */
    return material;
}

Material mtl_convert(const MtlMaterial *from, const FoundFile *library, SideFiles *side)
{
    Conversion conversion = {side, library, *from, mtl_default_material()};
    if (from->author == MTL_BY_BLENDER)
        restore_blender_keys(&conversion.from);
    convert_color(&conversion);
    convert_finish(&conversion);
    convert_normal_map(&conversion);
    warn_of_the_rest(&conversion);
    fields_clamp(&material_fields, &conversion.to);
    return conversion.to;
}
