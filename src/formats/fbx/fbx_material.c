/* FBX knows only Phong's material. Each program adds its own properties beside those, under its own
 * names, and where they are found they win. */
#include "base/text/path.h"
#include "formats/fbx/fbx.h"
#include "formats/image/derived_maps.h"
#include "formats/uri.h"

typedef struct {
    Fbx *fbx;
    SideFiles *side;
    IdMap content_by_name, image_by_video; /* 1 + an object's index, and 1 + a map's image */
    const FbxObject *object;
} Reader;

/* Those of Maya's and Arnold's Standard Surface, of OpenPBR, of Stingray, and of 3ds Max's Physical
 * and PBR materials. The first that a material has counts. */
#define BASE_COLOR "baseColor base_color basecolor"
#define METALLIC "metalness baseMetalness metallic"
#define ROUGHNESS "specularRoughness roughness"
#define EMISSION "emissionColor emit_color emissive"

static FbxNode find_property(const Reader *reader, const char *names)
{
    FbxNode property = {0};
    for (Bytes rest = bytes_of(names); rest.size && !property.value_count;)
        property = fbx_property(reader->object, bytes_take_until(&rest, ' '));
    return property;
}

static float number(const Reader *reader, const char *names, float fallback)
{
    FbxNode property = find_property(reader, names);
    return (float)fbx_number(&property, 0, fallback);
}

static Vec3 color(const Reader *reader, const char *names, float fallback)
{
    FbxNode property = find_property(reader, names);
    double first = fbx_number(&property, 0, fallback);
    return VEC3((float)first, (float)fbx_number(&property, 1, first),
                (float)fbx_number(&property, 2, first));
}

static float mean(Vec3 v)
{
    return v.x / 3 + v.y / 3 + v.z / 3;
}

static Bytes file_name_of(const FbxObject *object)
{
    static const char *const names[] = {"RelativeFilename", "FileName", "Filename"};
    Bytes name = {0};
    for (size_t i = 0; i < COUNT_OF(names) && !name.size; i++)
        name = fbx_text(fbx_child(object->node, names[i]), 0);
    return name;
}

static bool has_content(const FbxObject *video)
{
    return fbx_text(fbx_child(video->node, "Content"), 0).size > 0;
}

/* As text it is base64, in one string or several. */
static Bytes read_content(const Reader *reader, const FbxObject *video)
{
    const FbxNode *content = fbx_child(video->node, "Content");
    Buffer all = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < content->value_count; i++) {
        Bytes piece = fbx_text(content, i);
        if (reader->fbx->tree.is_binary || uri_decode_base64(piece, &scratch, &piece))
            buffer_append(&all, piece.data, piece.size);
    }
    arena_free(&scratch);
    return (Bytes){imported_model_adopt(reader->side->out, all.data), all.size};
}

/* A picture is embedded once, with the first of the videos that name its file. */
static Id load_image(Reader *reader, const FbxObject *texture)
{
    const FbxLink *link = fbx_link_to(texture->children, "Video");
    Bytes name = file_name_of(link && file_name_of(link->object).size ? link->object : texture);
    uint32_t number = id_map_get(&reader->content_by_name, bytes_hash(name));
    const FbxObject *video = link && has_content(link->object) ? link->object
                             : number ? &reader->fbx->objects.items[number - 1]
                                      : NULL;
    if (!video)
        return name.size ? side_files_load_image(reader->side, NULL, name) : 0;
    if (!id_map_get(&reader->image_by_video, (uintptr_t)video)) {
        const char *own =
            path_file_name((const char *)side_files_tidy_reference(reader->side, name).data);
        id_map_put(&reader->image_by_video, (uintptr_t)video,
                   1 + (uint32_t)side_files_add_image(reader->side, *own ? own : "Texture",
                                                      read_content(reader, video)));
    }
    return id_map_get(&reader->image_by_video, (uintptr_t)video) - 1;
}

/* Layers, and 3ds Max's wrappers such as Normal Bump, have the picture's texture below them. */
static TextureMap read_map(Reader *reader, const FbxObject *texture)
{
    TextureMap map = material_defaults.maps[0];
    for (int depth = 0; texture && depth < 4 && !file_name_of(texture).size &&
                        !fbx_link_to(texture->children, "Video");
         depth++) {
        const FbxLink *inner = fbx_link_to(texture->children, "Texture");
        if (inner && fbx_link_to(inner->next, "Texture"))
            builder_warn(&reader->fbx->builder, "of a texture in layers, only the first is shown");
        texture = inner ? inner->object : NULL;
    }
    if (!texture)
        return map;
    Vec3 scale = fbx_vec3(texture, "Scaling", VEC3(1, 1, 1)),
         offset = fbx_vec3(texture, "Translation", VEC3(0, 0, 0));
    FbxNode set = fbx_property(texture, bytes_of("UVSet"));
    map.image = load_image(reader, texture);
    uint32_t number = id_map_get(&reader->fbx->uv_set_by_name, bytes_hash(fbx_text(&set, 0)));
    map.uv_set = number ? (int32_t)number - 1 : 0;
    map.wrap_u = fbx_option(texture, "WrapModeU", 0) ? WRAP_CLAMP : WRAP_REPEAT;
    map.wrap_v = fbx_option(texture, "WrapModeV", 0) ? WRAP_CLAMP : WRAP_REPEAT;

    /* V runs upwards there, so the turn is about the corner that is (0, 1) here. */
    map.scale = VEC2(scale.x, scale.y);
    map.rotation_degrees = fmodf(fbx_vec3(texture, "Rotation", VEC3(0, 0, 0)).z, 360);
    Vec2 corner = glms_vec2_rotate(VEC2(0, scale.y), -glm_rad(map.rotation_degrees));
    map.offset = VEC2(offset.x - corner.x, 1 - offset.y - corner.y);
    return map;
}

static TextureMap find_map(Reader *reader, const char *names)
{
    for (Bytes rest = bytes_of(names); rest.size;) {
        Bytes name = bytes_take_until(&rest, ' ');
        for (const FbxLink *link = reader->object->children; link; link = link->next)
            if (fbx_name_matches(link->property, name) &&
                (fbx_is(link->object, "Texture") || fbx_is(link->object, "LayeredTexture")))
                return read_map(reader, link->object);
    }
    return material_defaults.maps[0];
}

static void read_phong(const Reader *reader, Material *to)
{
    /* Programs disagree on the two factors of transparency, and so most write "Opacity" too. Some
     * that do not write both as 1 for what is opaque. */
    float clearness =
        number(reader, "TransparencyFactor", 0) *
        (reader->fbx->is_from_blender ? 1 : mean(color(reader, "TransparentColor", 0)));
    float opacity = number(reader, "Opacity", clearness < 1 ? 1 - clearness : 1);
    to->base_color = glms_vec4(glms_vec3_scale(color(reader, "DiffuseColor Diffuse", 0.8F),
                                               number(reader, "DiffuseFactor", 1)),
                               opacity);
    to->emissive = glms_vec3_scale(color(reader, "EmissiveColor Emissive", 0),
                                   number(reader, "EmissiveFactor", 1));

    /* Blender writes (10 (1 - roughness))^2. Elsewhere, match the highlight's width, as for an MTL.
     */
    float exponent = fmaxf(number(reader, "ShininessExponent Shininess", 0), 0);
    bool has_highlight =
        mean(color(reader, "SpecularColor Specular", 0)) * number(reader, "SpecularFactor", 1) > 0;
    to->roughness = reader->fbx->is_from_blender ? 1 - sqrtf(exponent) / 10
                    : has_highlight              ? powf(2 / (exponent + 2), 0.25F)
                                                 : 1;
    to->metallic = reader->fbx->is_from_blender ? number(reader, "ReflectionFactor", 0) : 0;
}

static bool is_gloss(const Reader *reader)
{
    return number(reader, "roughness_inv", 0) == 1 || number(reader, "useGlossiness", 0) == 1;
}

static void read_physical(const Reader *reader, Material *to)
{
    to->base_color = glms_vec4(glms_vec3_scale(color(reader, BASE_COLOR, 1),
                                               number(reader, "base baseWeight base_weight", 1)),
                               mean(color(reader, "opacity geometryOpacity", 1)));
    to->metallic = number(reader, METALLIC, 0);
    to->roughness = number(reader, ROUGHNESS, to->roughness);
    to->roughness = is_gloss(reader) ? 1 - to->roughness : to->roughness;
    to->emissive =
        glms_vec3_scale(color(reader, EMISSION, 0),
                        number(reader, "emission emissionLuminance emissive_intensity", 1));
    to->transmission = number(reader, "transmission transmissionWeight transparency", 0);
    to->ior = number(reader, "specularIOR trans_ior", to->ior);
    to->clearcoat = number(reader, "coat coatWeight coating", 0);
    to->clearcoat_roughness = number(reader, "coatRoughness coat_roughness", 0);
}

/* In all these programs a texture takes the place of its property's value. */
static void read_color_maps(Reader *reader, const FbxObject *old_texture, Material *to)
{
    TextureMap *map = &to->maps[MAP_BASE_COLOR];
    *map = find_map(reader, "baseColor base_color_map TEX_color_map DiffuseColor");
    *map = map->image ? *map : read_map(reader, old_texture);
    if (map->image)
        to->base_color = VEC4(1, 1, 1, to->base_color.w);
    TextureMap opacity = find_map(
        reader,
        "opacity geometryOpacity cutout_map opacity_map TransparentColor TransparencyFactor");
    if (opacity.image && opacity.image != map->image) {
        Id both = derive_color_with_opacity(reader->side, map->image, opacity.image, false);
        *map = map->image ? *map : opacity;
        map->image = both ? both : map->image == opacity.image ? 0 : map->image;
    }
    if (opacity.image) {
        to->base_color.w = 1;
        to->alpha_mode = image_alpha_mode(reader->side, map->image);
    }
    to->maps[MAP_EMISSIVE] = find_map(
        reader, "emissionColor emit_color_map TEX_emissive_map EmissiveColor EmissiveFactor");
    if (to->maps[MAP_EMISSIVE].image)
        to->emissive = VEC3(1, 1, 1);
}

static void read_surface_maps(Reader *reader, Material *to)
{
    bool is_blender = reader->fbx->is_from_blender;
    TextureMap metal =
        find_map(reader, is_blender ? "ReflectionFactor"
                                    : "metalness baseMetalness metalness_map TEX_metallic_map");
    TextureMap rough =
        find_map(reader, is_blender ? "ShininessExponent"
                                    : "specularRoughness roughness_map TEX_roughness_map");
    TextureMap *both = &to->maps[MAP_METALLIC_ROUGHNESS];
    *both = rough.image ? rough : metal;
    if (both->image && (metal.image != rough.image || is_gloss(reader)) &&
        (metal.image || to->metallic > 0 || is_gloss(reader)))
        both->image =
            derive_metallic_roughness(reader->side, metal.image, rough.image, is_gloss(reader));
    to->metallic = both->image && metal.image ? 1 : to->metallic;
    to->roughness = both->image && rough.image ? 1 : to->roughness;

    to->maps[MAP_OCCLUSION] = find_map(reader, "ao_map TEX_ao_map");
    to->maps[MAP_NORMAL] = find_map(reader, "NormalMap norm_map TEX_normal_map");
    if (!to->maps[MAP_NORMAL].image) {
        TextureMap *map = &to->maps[MAP_NORMAL];
        *map = find_map(reader, "normalCamera bump_map Bump");
        map->image = map->image ? derive_normal_map(reader->side, map->image) : 0;
    }
}

static void warn_of_the_rest(const Reader *reader)
{
    static const char *const left_out[] = {
        "SpecularColor", "SpecularFactor",  "DisplacementColor", "VectorDisplacementColor",
        "AmbientColor",  "ReflectionColor", "displacement_map"};
    for (const FbxLink *link = reader->object->children; link; link = link->next)
        for (size_t i = 0; i < COUNT_OF(left_out); i++)
            if (fbx_is(link->object, "Texture") &&
                fbx_name_matches(link->property, bytes_of(left_out[i])))
                builder_warn(&reader->fbx->builder,
                             "textures for %s are left out, since materials have no such map",
                             left_out[i]);
}

static Material read_material(Reader *reader, FbxMaterial from)
{
    Material to = material_defaults;
    to.double_sided = true; /* as the programs that write FBX show it */
    reader->object = from.object ? from.object : &(FbxObject){0};
    if (from.object)
        read_phong(reader, &to);
    if (find_property(reader, BASE_COLOR).value_count)
        read_physical(reader, &to);
    read_color_maps(reader, from.texture, &to);
    read_surface_maps(reader, &to);
    warn_of_the_rest(reader);
    reader->object = NULL;

    to.alpha_mode = to.base_color.w < 1 ? ALPHA_BLEND : to.alpha_mode;
    to.emissive_strength = fmaxf(glms_vec3_max(to.emissive), 1);
    to.emissive = glms_vec3_divs(to.emissive, to.emissive_strength);
    fields_clamp(&material_fields, &to);
    return to;
}

void fbx_read_materials(Fbx *fbx, SideFiles *side)
{
    Reader reader = {fbx, side};
    for (size_t i = 0; i < fbx->objects.count; i++) {
        const FbxObject *object = &fbx->objects.items[i];
        if (fbx_is(object, "Video") && has_content(object) && file_name_of(object).size)
            id_map_put(&reader.content_by_name, bytes_hash(file_name_of(object)), (uint32_t)i + 1);
    }
    for (size_t i = 0; i < fbx->materials.count; i++)
        side->out->model.materials[i].values = read_material(&reader, fbx->materials.items[i]);
    id_map_free(&reader.content_by_name);
    id_map_free(&reader.image_by_video);
}
