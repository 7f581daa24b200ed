#include "formats/gltf/gltf_material.h"

#include "formats/gltf/gltf_buffers.h"
#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/gltf_extras.h"
#include "formats/gltf/gltf_material_table.h"
#include "formats/image/derived_maps.h"
#include "formats/limits.h"
#include "formats/uri.h"

static Id load_image(Gltf *gltf, int32_t index)
{
    const Json *json = gltf_item(gltf, GLTF_IMAGES, index);
    const char *uri = gltf_string(gltf, json, "uri", NULL);
    if (uri && !uri_is_data(uri))
        return side_files_load_image(gltf->side, NULL, gltf_path_of_uri(gltf, uri));

    Bytes bytes = {0};
    if (uri && !uri_decode_data(uri, gltf->arena, &bytes)) {
        gltf_warn(gltf, json, "the data URI is damaged, so the texture is left out");
        return 0;
    }
    if (!uri) {
        const GltfData *view = gltf_view_of(gltf, json);
        if (!view || !gltf_spend(gltf, json, view->bytes.size))
            return 0;
        bytes = view->bytes;
        if (!view->is_lasting)
            bytes.data = arena_copy(gltf->arena, bytes.data, bytes.size);
    }
    const char *name = gltf_name(gltf, json);
    return side_files_add_image(
        gltf->side, name ? name : arena_format(&gltf->scratch, "Image %d", index + 1), bytes);
}

/* Of a texture, or of the extension that gives it another image. */
static Id read_source(Gltf *gltf, const Json *owner)
{
    int32_t index = gltf_index(gltf, owner, "source", GLTF_IMAGES);
    if (index == MODEL_NONE)
        return 0;
    /* The map holds the image plus one, so that a failure is remembered too. */
    if (!id_map_get(&gltf->image_by_index, (Id)index)) {
        Id image = load_image(gltf, index);
        id_map_put(&gltf->image_by_index, (Id)index, (uint32_t)image + 1);
        if (image)
            gltf_keep_extras(gltf, gltf_item(gltf, GLTF_IMAGES, index), EXTRAS_OF_IMAGE, image - 1);
    }
    return id_map_get(&gltf->image_by_index, (Id)index) - 1;
}

static TextureWrap read_wrap(Gltf *gltf, const Json *sampler, const char *key)
{
    uint32_t wrap = gltf_integer(gltf, sampler, key, GLTF_REPEAT);
    return wrap == GLTF_CLAMP_TO_EDGE     ? WRAP_CLAMP
           : wrap == GLTF_MIRRORED_REPEAT ? WRAP_MIRROR
                                          : WRAP_REPEAT;
}

static void read_sampler(Gltf *gltf, const Json *sampler, TextureMap *map)
{
    map->wrap_u = read_wrap(gltf, sampler, "wrapS");
    map->wrap_v = read_wrap(gltf, sampler, "wrapT");
    bool is_blocky = gltf_integer(gltf, sampler, "magFilter", GLTF_LINEAR) == GLTF_NEAREST;
    map->filter = is_blocky ? FILTER_NEAREST : FILTER_LINEAR;
    uint32_t minified = gltf_integer(gltf, sampler, "minFilter", GLTF_LINEAR_MIPMAP_LINEAR);
    map->mipmaps = minified != GLTF_NEAREST && minified != GLTF_LINEAR;
    uint32_t below = GLTF_LINEAR_MIPMAP_LINEAR - minified; /* the four filters count down from it */
    map->mipmap_filter = below <= MIPMAP_NEAREST ? (MipmapFilter)below : MIPMAP_SMOOTH;
    if (!map->mipmaps && (minified == GLTF_NEAREST) != is_blocky)
        map->mipmap_filter = is_blocky ? MIPMAP_NEAREST_LEVEL : MIPMAP_NEAREST;
}

/* Returns the "texture info" object, where some maps keep a strength; or NULL. */
static const Json *read_map(Gltf *gltf, const Json *owner, const char *key, Material *material,
                            MapKind kind)
{
    TextureMap *map = &material->maps[kind];
    const Json *info = gltf_member(gltf, owner, key, JSON_OBJECT);
    const Json *texture =
        gltf_item(gltf, GLTF_TEXTURES, gltf_index(gltf, info, "index", GLTF_TEXTURES));
    if (!texture)
        return info;
    /* Where there are both, the core image is the one that every other program can use too. */
    map->image = read_source(gltf, texture);
    if (!map->image)
        map->image = read_source(gltf, gltf_extension(gltf, texture, "EXT_texture_webp"));
    if (!map->image)
        map->image = read_source(gltf, gltf_extension(gltf, texture, "KHR_texture_basisu"));
    const Json *sampler =
        gltf_item(gltf, GLTF_SAMPLERS, gltf_index(gltf, texture, "sampler", GLTF_SAMPLERS));
    read_sampler(gltf, sampler, map);

    size_t index = (size_t)gltf->model->material_count * MAP_COUNT + kind; /* see EXTRAS_OF_MAP */
    gltf_keep_extras(gltf, info, EXTRAS_OF_MAP, index);
    gltf_keep_extras(gltf, texture, EXTRAS_OF_TEXTURE, index);
    gltf_keep_extras(gltf, sampler, EXTRAS_OF_SAMPLER, index);

    const Json *transform = gltf_extension(gltf, info, "KHR_texture_transform");
    gltf_floats(gltf, transform, "offset", map->offset.raw, 2);
    gltf_floats(gltf, transform, "scale", map->scale.raw, 2);
    map->rotation_degrees = glm_deg(gltf_float(gltf, transform, "rotation", 0));
    uint32_t set =
        gltf_integer(gltf, transform, "texCoord", gltf_integer(gltf, info, "texCoord", 0));
    if (set >= UV_SET_COUNT)
        gltf_warn(gltf, info, "UV set %u is past the four that maps can use; set 0 is used", set);
    map->uv_set = set < UV_SET_COUNT ? (int32_t)set : 0;
    return info;
}

static void read_metallic_roughness(Gltf *gltf, const Json *json, Material *material)
{
    gltf_floats(gltf, json, "baseColorFactor", material->base_color.raw, 4);
    material->metallic = gltf_float(gltf, json, "metallicFactor", 1);
    material->roughness = gltf_float(gltf, json, "roughnessFactor", 1);
    read_map(gltf, json, "baseColorTexture", material, MAP_BASE_COLOR);
    read_map(gltf, json, "metallicRoughnessTexture", material, MAP_METALLIC_ROUGHNESS);
}

/* As the eye sees it, with the weights of Rec. 601. */
static float brightness(Vec3 color)
{
    return sqrtf(glms_vec3_dot(glms_vec3_mul(color, color), VEC3(0.299F, 0.587F, 0.114F)));
}

/* With base colour c, metallic m, and f = 0.04 for what a non-metal reflects, the two models agree
 * where
 *
 *     specular = f (1 - m) + c m        and        diffuse (1 - max(specular)) = c (1 - f) (1 - m).
 *
 * Eliminating c leaves a quadratic in m. Then c follows from the second equation for non-metals and
 * from the first for metals. */
static void convert_specular(Vec3 specular, Material *material)
{
    const float f = 0.04F;
    Vec3 diffuse =
        glms_vec3_scale(glms_vec3(material->base_color), (1 - glms_vec3_max(specular)) / (1 - f));
    float b = brightness(diffuse) + brightness(specular) - 2 * f;
    float c = f - brightness(specular);
    float m = c < 0 ? glm_clamp_zo((-b + sqrtf(b * b - 4 * f * c)) / (2 * f)) : 0;

    Vec3 as_non_metal = glms_vec3_divs(diffuse, MAX(1 - m, 1e-6F));
    Vec3 as_metal = glms_vec3_divs(glms_vec3_subs(specular, f * (1 - m)), MAX(m, 1e-6F));
    material->base_color =
        glms_vec4(glms_vec3_lerp(as_non_metal, as_metal, m * m), material->base_color.w);
    material->metallic = m;
}

static void read_specular_glossiness(Gltf *gltf, const Json *json, Material *material)
{
    Vec3 specular = VEC3(1, 1, 1);
    gltf_floats(gltf, json, "specularFactor", specular.raw, 3);
    gltf_floats(gltf, json, "diffuseFactor", material->base_color.raw, 4);
    material->roughness = 1 - gltf_float(gltf, json, "glossinessFactor", 1);
    read_map(gltf, json, "diffuseTexture", material, MAP_BASE_COLOR);

    /* A non-metal of infinite index reflects just its specular colour, and so is this model. */
    read_map(gltf, json, "specularGlossinessTexture", material, MAP_SPECULAR_COLOR);
    const TextureMap *map = &material->maps[MAP_SPECULAR_COLOR];
    if (map->image) {
        material->ior = FLT_MAX;
        material->specular_color = specular;
        Id roughness = derive_roughness_from_alpha(gltf->side, map->image, 1 - material->roughness);
        if (roughness) {
            material->maps[MAP_METALLIC_ROUGHNESS] = *map;
            material->maps[MAP_METALLIC_ROUGHNESS].image = roughness;
            material->roughness = 1;
        }
    } else if (json_get(json, "specularGlossinessTexture")) {
        /* Without it the factors say little, and most surfaces are not metal. */
        material->roughness = MAX(material->roughness, material_defaults.roughness);
    } else if (!json_get(json, "diffuseTexture")) {
        convert_specular(specular, material);
    }
}

static void read_extensions(Gltf *gltf, const Json *json, Material *material)
{
    for (size_t i = 0; json_get(json, "extensions") && i < gltf_material_table_count; i++) {
        const ExtensionProperty *property = &gltf_material_table[i];
        const Json *extension = gltf_extension(gltf, json, property->extension);
        if (!json_get(extension, property->key))
            continue;
        const Field *field = extension_property_field(property);
        float *numbers = field_value(field, material);
        if (field->type == FIELD_FLOAT)
            *numbers = gltf_float(gltf, extension, property->key, *numbers) *
                       extension_property_unit(field);
        else if (field->type == FIELD_COLOR)
            gltf_floats(gltf, extension, property->key, numbers, 3);
        else if (map_kind_of(field) == MAP_CLEARCOAT_NORMAL)
            material->clearcoat_normal_scale = gltf_float(
                gltf, read_map(gltf, extension, property->key, material, MAP_CLEARCOAT_NORMAL),
                "scale", 1);
        else
            read_map(gltf, extension, property->key, material, map_kind_of(field));
    }
    /* An index of 0 stands for an infinite one, which clamping turns into the largest. */
    material->ior = material->ior == 0 ? FLT_MAX : material->ior;
}

static void read_emission(Gltf *gltf, const Json *json, Material *material)
{
    Vec3 color = {0};
    gltf_floats(gltf, json, "emissiveFactor", color.raw, 3);
    read_map(gltf, json, "emissiveTexture", material, MAP_EMISSIVE);
    /* Before there was an extension for it, exporters put the strength into the colour. */
    float excess = MAX(glms_vec3_max(color), 1);
    material->emissive = glms_vec3_divs(color, excess);
    material->emissive_strength *= excess;
}

static Material read_material(Gltf *gltf, const Json *json)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    Material material = material_defaults;
    const Json *specular = gltf_extension(gltf, json, "KHR_materials_pbrSpecularGlossiness");
    const Json *metallic = gltf_member(gltf, json, "pbrMetallicRoughness", JSON_OBJECT);
    /* The author's own conversion, where it has a texture, is better than ours. */
    if (specular && !json_get(metallic, "metallicRoughnessTexture"))
        read_specular_glossiness(gltf, specular, &material);
    else
        read_metallic_roughness(gltf, metallic, &material);

    const Json *normal = read_map(gltf, json, "normalTexture", &material, MAP_NORMAL);
    material.normal_scale = gltf_float(gltf, normal, "scale", 1);
    const Json *occlusion = read_map(gltf, json, "occlusionTexture", &material, MAP_OCCLUSION);
    material.occlusion_strength = gltf_float(gltf, occlusion, "strength", 1);
    material.alpha_mode = (AlphaMode)gltf_option(gltf, json, "alphaMode", alpha_modes);
    material.alpha_cutoff = gltf_float(gltf, json, "alphaCutoff", 0.5F);
    material.double_sided = gltf_bool(gltf, json, "doubleSided");
    material.unlit = gltf_extension(gltf, json, "KHR_materials_unlit") != NULL;
    read_extensions(gltf, json, &material);
    read_emission(gltf, json, &material);
    fields_clamp(&material_fields, &material);
    return material;
}

void gltf_read_materials(Gltf *gltf)
{
    uint32_t count = gltf_count(gltf, GLTF_MATERIALS);
    if (count > LIMIT_MATERIALS) {
        gltf_note_fault(gltf, NULL, "more materials than the limit of %d", LIMIT_MATERIALS);
        return;
    }
    gltf->model->materials = ARENA_NEW(gltf->arena, ModelMaterial, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const Json *json = gltf_item(gltf, GLTF_MATERIALS, (int32_t)i);
        const char *name = gltf_name(gltf, json);
        gltf->model->materials[i] =
            (ModelMaterial){name ? name : arena_format(gltf->arena, "Material %u", i + 1),
                            read_material(gltf, json)};
        gltf_keep_extras(gltf, json_get(json, "pbrMetallicRoughness"), EXTRAS_OF_METALLIC_ROUGHNESS,
                         i);
        gltf_keep_extras(gltf, json, EXTRAS_OF_MATERIAL, gltf->model->material_count++);
    }
}

int32_t gltf_material_of(Gltf *gltf, const Json *primitive)
{
    int32_t index = gltf_index(gltf, primitive, "material", GLTF_MATERIALS);
    if (index != MODEL_NONE)
        return index;
    Model *model = gltf->model;
    if (model->material_count == gltf_count(gltf, GLTF_MATERIALS))
        model->materials[model->material_count++] =
            (ModelMaterial){"Default", read_material(gltf, NULL)};
    return (int32_t)model->material_count - 1;
}
