/* MTL describes Phong shading, and later additions describe more. This finds the nearest
 * metallic-roughness material, and names what has no place in one. */
#include "formats/obj/mtl_convert.h"

#include "base/path.h"
#include "base/text.h"

/* One material on its way from the one form to the other. */
typedef struct {
    SideFiles *side;
    const FileEntry *file;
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

/* Strikes out the map of `property` if it is the same file as that of `other`. */
static bool merge_map(MtlMaterial *from, MtlProperty property, MtlProperty other)
{
    bool is_same = from->maps[property] && from->maps[other] &&
                   text_equal_ignoring_case(file_name_of(from->maps[property]),
                                            file_name_of(from->maps[other]));
    if (is_same)
        from->maps[property] = NULL;
    return is_same;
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

    /* Maya writes a black Kd beside a texture, and means the texture to show. */
    Vec3 color = from->values[MTL_DIFFUSE];
    if (!from->has[MTL_DIFFUSE] || (from->maps[MTL_DIFFUSE] && is_black(color)))
        color = VEC3(1, 1, 1);
    conversion->to.base_color = glms_vec4(color, opacity);
    place_map(conversion, MTL_DIFFUSE, MAP_BASE_COLOR);

    Vec3 emissive = from->values[MTL_EMISSIVE];
    if (place_map(conversion, MTL_EMISSIVE, MAP_EMISSIVE) && is_black(emissive))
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
    return from->is_from_blender ? 1 - sqrtf(exponent / 1000) : powf(2 / (exponent + 2), 0.25F);
}

static void convert_finish(Conversion *conversion)
{
    enum { ILLUMINATION_MIRROR = 3 };
    MtlMaterial *from = &conversion->from;
    Material *to = &conversion->to;
    /* Without Pm, Blender keeps "metallic" in Ka, and its roughness map in map_Ns. */
    bool is_blender_metal =
        from->is_from_blender && number_or(from, MTL_ILLUMINATION, 0) == ILLUMINATION_MIRROR;
    if (from->is_from_blender && !from->maps[MTL_ROUGHNESS]) {
        from->maps[MTL_ROUGHNESS] = from->maps[MTL_SHININESS];
        from->maps[MTL_SHININESS] = NULL;
    }
    to->metallic =
        number_or(from, MTL_METALLIC, is_blender_metal ? number_or(from, MTL_AMBIENT, 0) : 0);
    to->roughness = number_or(from, MTL_ROUGHNESS, roughness_from_phong(from));
    to->clearcoat = number_or(from, MTL_CLEARCOAT, 0);
    to->clearcoat_roughness = number_or(from, MTL_CLEARCOAT_ROUGHNESS, 0);
    if (number_or(from, MTL_REFRACTION, 0) > 1) /* 1 is what exporters write for "not set" */
        to->ior = from->values[MTL_REFRACTION].x;

    /* One image holds both here. A grey roughness map serves as it is, unless it would also scale
     * the metal. */
    bool is_packed = merge_map(from, MTL_METALLIC, MTL_ROUGHNESS);
    if ((is_packed || to->metallic <= 0) &&
        place_map(conversion, MTL_ROUGHNESS, MAP_METALLIC_ROUGHNESS)) {
        to->roughness = number_or(from, MTL_ROUGHNESS, 1);
        to->metallic = number_or(from, MTL_METALLIC, is_packed);
    }
}

/* "bump" means heights, but many exporters have no other word for a normal map. */
static bool bump_is_normal_map(const MtlMaterial *from)
{
    static const char *const signs[] = {"normal", "norm.", "nrm", "_nor", "_ddn", "_n.", "_nm."};
    Bytes file = bytes_of(from->maps[MTL_BUMP]->file);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_contains_ignoring_case(file, bytes_of(signs[i])))
            return true;
    return from->is_from_blender && !text_contains_ignoring_case(file, bytes_of("bump")) &&
           !text_contains_ignoring_case(file, bytes_of("height"));
}

static void convert_normal_map(Conversion *conversion)
{
    MtlMaterial *from = &conversion->from;
    merge_map(from, MTL_BUMP, MTL_NORMAL);
    bool uses_bump = !from->maps[MTL_NORMAL] && from->maps[MTL_BUMP] && bump_is_normal_map(from);
    MtlProperty property = uses_bump ? MTL_BUMP : MTL_NORMAL;
    if (from->maps[property])
        conversion->to.normal_scale = from->maps[property]->bump_multiplier;
    place_map(conversion, property, MAP_NORMAL);
}

static void warn_of_the_rest(const Conversion *conversion)
{
    const MtlMaterial *from = &conversion->from;
    Warnings *warnings = &conversion->side->out->warnings;
    const char *file_name = path_file_name(file_entry_path(conversion->file));
    for (int i = 0; i < MTL_PROPERTY_COUNT; i++)
        if (from->maps[i])
            warnings_add(warnings, "%s: %s %s is left out, since %s", file_name,
                         from->maps[i]->keyword, from->maps[i]->file,
                         i == MTL_BUMP ? "it seems to hold heights; use 'norm' for a normal map"
                         : i == MTL_OPACITY ? "opacity has to be in the alpha channel of map_Kd"
                         : i == MTL_METALLIC || i == MTL_ROUGHNESS
                             ? "map_Pr and map_Pm have to be one image (green and blue)"
                             : "materials have no such map");
    if (number_or(from, MTL_SHEEN, 0) > 0 || number_or(from, MTL_ANISOTROPY, 0) > 0)
        warnings_add(warnings, "%s: sheen and anisotropy are left out", file_name);
}

Material mtl_default_material(void)
{
    Material material = material_defaults;
    material.double_sided = true; /* OBJ knows no back faces, and its models count on that */
    return material;
}

Material mtl_convert(const MtlMaterial *from, const FileEntry *library, SideFiles *side)
{
    Conversion conversion = {side, library, *from, mtl_default_material()};
    convert_color(&conversion);
    convert_finish(&conversion);
    convert_normal_map(&conversion);
    warn_of_the_rest(&conversion);
    fields_clamp(&material_fields, &conversion.to);
    return conversion.to;
}
