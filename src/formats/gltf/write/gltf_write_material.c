#include "formats/gltf/gltf_constants.h"
#include "formats/gltf/gltf_material_table.h"
#include "formats/gltf/write/gltf_writer.h"
#include "formats/image/image_header.h"
#include "formats/uri.h"
#include "math/srgb.h"

static void write_image_item(GltfWriter *writer, uint32_t index, EncodedImage image)
{
    const char *name = writer->model->images[index].name;
    JsonWriter *json = gltf_begin_item(&writer->images);
    json_write_string(json_key(json, "name"), name);
    gltf_write_extras_of(writer, json, EXTRAS_OF_IMAGE, index);
    json_write_string(
        json_key(json, "mimeType"),
        arena_format(&writer->job->arena, "image/%s",
                     image.format == IMAGE_JPEG ? "jpeg" : image_extension(image.format)));
    if (writer->is_glb) {
        json_write_integer(json_key(json, "bufferView"), gltf_add_view(writer, image.bytes));
        writer->job->out.sizes.textures += image.bytes.size;
    } else {
        Buffer uri = {0};
        uri_append_encoded(&uri, export_add_image_file(writer->job, name, image));
        json_write_text(json_key(json, "uri"), buffer_bytes(&uri));
        buffer_free(&uri);
    }
    json_end_object(json);
}

static ImageFormat written_format(EncodedImage image)
{
    bool is_allowed =
        image.format == IMAGE_JPEG || image.format == IMAGE_WEBP || image.format == IMAGE_KTX2;
    return is_allowed && !image.orientation ? image.format : IMAGE_PNG;
}

/* Returns its index in the file, or MODEL_NONE if it cannot be written. */
static int32_t write_image(GltfWriter *writer, Id number)
{
    const uint32_t failed = UINT32_MAX;
    if (!id_map_get(&writer->image_by_index, number)) {
        const ModelImage *image = &writer->model->images[number - 1];
        bool is_kept =
            written_format(image->encoded) == image->encoded.format && !image->encoded.orientation;
        Buffer png = {0};
        bool ok = is_kept || export_convert_to_png(writer->job, image, &png);
        if (ok)
            write_image_item(writer, (uint32_t)number - 1,
                             is_kept ? image->encoded
                                     : (EncodedImage){buffer_bytes(&png), IMAGE_PNG});
        buffer_free(&png);
        id_map_put(&writer->image_by_index, number, ok ? writer->images.count : failed);
    }
    uint32_t written = id_map_get(&writer->image_by_index, number);
    return written == failed ? MODEL_NONE : (int32_t)written - 1;
}

/* Below, `map_index` is as EXTRAS_OF_MAP has it. What differs in its extras is not shared. */
static Id key_with_extras(const GltfWriter *writer, Id key, ExtrasOwner owner, uint32_t map_index)
{
    const char *extras = model_find_extras(writer->model, owner, map_index);
    return extras ? id_derive(key, bytes_hash(bytes_of(extras))) : key;
}

static uint32_t write_sampler(GltfWriter *writer, const TextureMap *map, uint32_t map_index)
{
    static const int wraps[] = {[WRAP_REPEAT] = GLTF_REPEAT,
                                [WRAP_CLAMP] = GLTF_CLAMP_TO_EDGE,
                                [WRAP_MIRROR] = GLTF_MIRRORED_REPEAT};
    Id key = map->mipmap_filter << 8 | map->wrap_u << 6 | map->wrap_v << 4 | map->filter << 2 |
             map->mipmaps;
    key = key_with_extras(writer, key, EXTRAS_OF_SAMPLER, map_index);
    if (!id_map_get(&writer->sampler_by_settings, key)) {
        int filter = map->filter == FILTER_NEAREST ? GLTF_NEAREST : GLTF_LINEAR;
        JsonWriter *json = gltf_begin_item(&writer->samplers);
        json_write_integer(json_key(json, "magFilter"), filter);
        json_write_integer(json_key(json, "minFilter"),
                           map->mipmaps ? GLTF_LINEAR_MIPMAP_LINEAR - (int)map->mipmap_filter
                           : texture_map_minifies_nearest(map) ? GLTF_NEAREST
                                                               : GLTF_LINEAR);
        gltf_write_extras_of(writer, json, EXTRAS_OF_SAMPLER, map_index);
        json_write_integer(json_key(json, "wrapS"), wraps[map->wrap_u]);
        json_write_integer(json_key(json, "wrapT"), wraps[map->wrap_v]);
        json_end_object(json);
        id_map_put(&writer->sampler_by_settings, key, writer->samplers.count);
    }
    return id_map_get(&writer->sampler_by_settings, key) - 1;
}

static uint32_t write_texture(GltfWriter *writer, const TextureMap *map, uint32_t map_index,
                              int32_t image)
{
    uint32_t sampler = write_sampler(writer, map, map_index);
    Id key = key_with_extras(writer, (Id)image << 32 | sampler, EXTRAS_OF_TEXTURE, map_index);
    if (!id_map_get(&writer->texture_by_parts, key)) {
        JsonWriter *json = gltf_begin_item(&writer->textures);
        json_write_integer(json_key(json, "sampler"), sampler);
        gltf_write_extras_of(writer, json, EXTRAS_OF_TEXTURE, map_index);
        ImageFormat format = written_format(writer->model->images[map->image - 1].encoded);
        if (format == IMAGE_WEBP || format == IMAGE_KTX2) {
            const char *extension =
                format == IMAGE_WEBP ? "EXT_texture_webp" : "KHR_texture_basisu";
            gltf_require_extension(writer, extension);
            json_begin_object(json_key(json, "extensions"));
            gltf_begin_extension(writer, json, extension);
            json_write_integer(json_key(json, "source"), image);
            json_end_object(json);
            json_end_object(json);
        } else {
            json_write_integer(json_key(json, "source"), image);
        }
        json_end_object(json);
        id_map_put(&writer->texture_by_parts, key, writer->textures.count);
    }
    return id_map_get(&writer->texture_by_parts, key) - 1;
}

/* `strength_key` names the number that normal and occlusion maps carry; for others it is NULL. */
static void write_scaled_map(GltfWriter *writer, const char *key, const Material *material,
                             MapKind kind, const char *strength_key, float strength)
{
    const TextureMap *map = &material->maps[kind];
    uint32_t map_index = (writer->materials.count - 1) * MAP_COUNT + kind;
    int32_t image =
        export_has_image(writer->job, map) ? write_image(writer, map->image) : MODEL_NONE;
    if (image == MODEL_NONE)
        return;
    JsonWriter *json = &writer->materials.json;
    json_begin_object(json_key(json, key));
    json_write_integer(json_key(json, "index"), write_texture(writer, map, map_index, image));
    gltf_write_extras_of(writer, json, EXTRAS_OF_MAP, map_index);
    gltf_write_number(json, "texCoord", (float)map->uv_set, 0);
    if (strength_key)
        gltf_write_number(json, strength_key, strength, 1);
    if (!glms_vec2_eq(map->offset, 0) || !glms_vec2_eq(map->scale, 1) ||
        map->rotation_degrees != 0 || gltf_is_animated(writer, &map->offset) ||
        gltf_is_animated(writer, &map->scale) || gltf_is_animated(writer, &map->rotation_degrees)) {
        json_begin_object(json_key(json, "extensions"));
        gltf_begin_extension(writer, json, "KHR_texture_transform");
        gltf_write_numbers(json, "offset", map->offset.raw, (float[]){0, 0}, 2);
        gltf_write_number(json, "rotation", map->rotation_degrees * (GLM_PIf / 180), 0);
        gltf_write_numbers(json, "scale", map->scale.raw, (float[]){1, 1}, 2);
        json_end_object(json);
        json_end_object(json);
    }
    json_end_object(json);
}

static void write_map(GltfWriter *writer, const char *key, const Material *material, MapKind kind)
{
    write_scaled_map(writer, key, material, kind, NULL, 1);
}

static bool is_animated(const GltfWriter *writer, const Field *field, const Material *material)
{
    return gltf_is_animated(writer, field_const_value(field, material));
}

/* What has no effect is left out, unless a clip may give it one. */
static bool needs_writing(const GltfWriter *writer, const Field *field, const Material *material,
                          bool has_clips)
{
    if (field->applies && !field->applies(material) && !has_clips)
        return false;
    return field->type == FIELD_GROUP
               ? export_has_image(writer->job, field_const_value(field, material))
               : !field_equal(field, material, &material_defaults) ||
                     is_animated(writer, field, material);
}

static void write_property(GltfWriter *writer, const char *key, const Field *field,
                           const Material *material)
{
    JsonWriter *json = &writer->materials.json;
    const float *numbers = field_const_value(field, material);
    if (field->type == FIELD_FLOAT)
        gltf_write_number(json, key, *numbers / extension_property_unit(field),
                          *(const float *)field_const_value(field, &material_defaults));
    else if (field->type == FIELD_COLOR)
        json_write_floats(json_key(json, key), numbers, 3);
    else if (map_kind_of(field) == MAP_CLEARCOAT_NORMAL)
        write_scaled_map(writer, key, material, MAP_CLEARCOAT_NORMAL, "scale",
                         material->clearcoat_normal_scale);
    else
        write_map(writer, key, material, map_kind_of(field));
}

/* An unlit material has no use for the other extensions, and they forbid it. */
static void write_extensions(GltfWriter *writer, const Material *material)
{
    JsonWriter *json = &writer->materials.json;
    const char *open = material->unlit ? "KHR_materials_unlit" : NULL;
    if (open) {
        json_begin_object(json_key(json, "extensions"));
        gltf_begin_extension(writer, json, open);
    }
    bool has_clips = false;
    for (size_t i = 0; i < material_fields.field_count; i++)
        has_clips |= is_animated(writer, &material_fields.fields[i], material);
    for (size_t i = 0; !material->unlit && i < gltf_material_table_count; i++) {
        const ExtensionProperty *property = &gltf_material_table[i];
        const Field *field = extension_property_field(property);
        if (!needs_writing(writer, field, material, has_clips))
            continue;
        if (!open)
            json_begin_object(json_key(json, "extensions"));
        if (!open || strcmp(open, property->extension) != 0) {
            if (open)
                json_end_object(json);
            gltf_begin_extension(writer, json, open = property->extension);
        }
        write_property(writer, property->key, field, material);
    }
    if (open) {
        json_end_object(json);
        json_end_object(json);
    }
}

static void write_material(GltfWriter *writer, const ModelMaterial *source, bool lacks_tangents)
{
    const Material *material = &source->values;
    JsonWriter *json = gltf_begin_item(&writer->materials);
    json_write_string(json_key(json, "name"), source->name);
    gltf_write_extras_of(writer, json, EXTRAS_OF_MATERIAL, writer->materials.count - 1);
    json_begin_object(json_key(json, "pbrMetallicRoughness"));
    gltf_write_extras_of(writer, json, EXTRAS_OF_METALLIC_ROUGHNESS, writer->materials.count - 1);
    gltf_write_numbers(json, "baseColorFactor", material->base_color.raw, (float[]){1, 1, 1, 1}, 4);
    gltf_write_number(json, "metallicFactor", material->metallic, 1);
    gltf_write_number(json, "roughnessFactor", material->roughness, 1);
    write_map(writer, "baseColorTexture", material, MAP_BASE_COLOR);
    write_map(writer, "metallicRoughnessTexture", material, MAP_METALLIC_ROUGHNESS);
    json_end_object(json);

    /* A coat's normal map needs tangents, which glTF derives only from a base normal map. The same
     * map at a strength of zero provides them, and changes nothing. */
    if (lacks_tangents && material->clearcoat > 0 &&
        !export_has_image(writer->job, material->maps + MAP_NORMAL))
        write_scaled_map(writer, "normalTexture", material, MAP_CLEARCOAT_NORMAL, "scale", 0);
    write_scaled_map(writer, "normalTexture", material, MAP_NORMAL, "scale",
                     material->normal_scale);
    write_scaled_map(writer, "occlusionTexture", material, MAP_OCCLUSION, "strength",
                     material->occlusion_strength);
    gltf_write_numbers(json, "emissiveFactor", material->emissive.raw, (float[]){0, 0, 0}, 3);
    write_map(writer, "emissiveTexture", material, MAP_EMISSIVE);

    if (material->alpha_mode != ALPHA_OPAQUE)
        json_write_string(json_key(json, "alphaMode"),
                          material->alpha_mode == ALPHA_MASK ? "MASK" : "BLEND");
    if (material->alpha_mode == ALPHA_MASK)
        gltf_write_number(json, "alphaCutoff", material->alpha_cutoff, 0.5F);
    if (material->double_sided)
        json_write_bool(json_key(json, "doubleSided"), true);
    write_extensions(writer, material);
    json_end_object(json);
}

void gltf_write_materials(GltfWriter *writer)
{
    const Model *model = writer->model;
    bool *lacks_tangents = ARENA_NEW(&writer->job->arena, bool, model->material_count);
    for (uint32_t i = 0; i < model->part_count; i++)
        if (model->parts[i].material != MODEL_NONE)
            lacks_tangents[model->parts[i].material] |=
                !model->geometries[model->parts[i].geometry].tangents;

    for (uint32_t i = 0; i < model->material_count; i++)
        write_material(writer, &model->materials[i], lacks_tangents[i]);
    if (writer->uses_default_material)
        write_material(writer, &(ModelMaterial){"Default", material_defaults}, false);
}
