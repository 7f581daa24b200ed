#include "formats/gltf/gltf_pointer.h"

#include "formats/gltf/gltf_material_table.h"

#include <stdlib.h>

#define DEGREES (180 / GLM_PIf)
#define PBR "pbrMetallicRoughness/"
#define KHR "extensions/KHR_materials_"

static const char *const owner_lists[] = {
    "/nodes/", "/materials/", "/extensions/KHR_lights_punctual/lights/", "/cameras/", "/meshes/"};

/* Of two rows for one field, the first is written. */
static const GltfProperty properties[] = {
    {OWNER_NODE, "translation", "transform.position", 3, 1},
    {OWNER_NODE, "rotation", "transform.rotation", 4, 1},
    {OWNER_NODE, "scale", "transform.scale", 3, 1},
    {OWNER_NODE, "weights", "mesh.weights", 0, 1},
    {OWNER_MESH, "weights", "mesh.weights", 0, 1},
    {OWNER_LIGHT, "color", "light.color", 3, 1},
    {OWNER_LIGHT, "intensity", "light.intensity", 1, 1},
    {OWNER_LIGHT, "range", "light.range", 1, 1},
    {OWNER_LIGHT, "spot/innerConeAngle", "light.inner_cone", 1, DEGREES},
    {OWNER_LIGHT, "spot/outerConeAngle", "light.outer_cone", 1, DEGREES},
    {OWNER_CAMERA, "perspective/yfov", "camera.fov", 1, DEGREES},
    {OWNER_CAMERA, "perspective/aspectRatio", "camera.aspect", 1, 1},
    {OWNER_CAMERA, "perspective/znear", "camera.near", 1, 1},
    {OWNER_CAMERA, "perspective/zfar", "camera.far", 1, 1},
    {OWNER_CAMERA, "orthographic/ymag", "camera.height", 1, 2},
    {OWNER_CAMERA, "orthographic/znear", "camera.near", 1, 1},
    {OWNER_CAMERA, "orthographic/zfar", "camera.far", 1, 1},
    {OWNER_MATERIAL, PBR "baseColorFactor", "material.base_color", 4, 1},
    {OWNER_MATERIAL, PBR "metallicFactor", "material.metallic", 1, 1},
    {OWNER_MATERIAL, PBR "roughnessFactor", "material.roughness", 1, 1},
    {OWNER_MATERIAL, "emissiveFactor", "material.emissive", 3, 1},
    {OWNER_MATERIAL, "alphaCutoff", "material.alpha_cutoff", 1, 1},
    {OWNER_MATERIAL, "normalTexture/scale", "material.normal_scale", 1, 1},
    {OWNER_MATERIAL, "occlusionTexture/strength", "material.occlusion_strength", 1, 1},
    {OWNER_MATERIAL, KHR "clearcoat/clearcoatNormalTexture/scale",
     "material.clearcoat_normal_scale", 1, 1},
};

/* Each map has each of these. */
static const GltfProperty placements[] = {
    {OWNER_MATERIAL, "offset", "offset", 2, 1},
    {OWNER_MATERIAL, "scale", "scale", 2, 1},
    {OWNER_MATERIAL, "rotation", "rotation", 1, DEGREES},
};

const char *gltf_map_path(MapKind kind, Arena *arena)
{
    static const char *const core[] = {[MAP_BASE_COLOR] = PBR "baseColorTexture",
                                       [MAP_METALLIC_ROUGHNESS] = PBR "metallicRoughnessTexture",
                                       [MAP_NORMAL] = "normalTexture",
                                       [MAP_OCCLUSION] = "occlusionTexture",
                                       [MAP_EMISSIVE] = "emissiveTexture"};
    if (kind < COUNT_OF(core))
        return core[kind];
    const ExtensionProperty *row = gltf_material_table;
    while (strcmp(row->field_key, material_map_field(kind)->key) != 0)
        row++;
    return arena_format(arena, "extensions/%s/%s", row->extension, row->key);
}

/* The rows above, then the extensions' numbers, and then the maps' placements. */
static size_t property_count(void)
{
    return COUNT_OF(properties) + gltf_material_table_count + GLTF_MAP_COUNT * COUNT_OF(placements);
}

static GltfProperty property_at(size_t index, Arena *arena)
{
    if (index < COUNT_OF(properties))
        return properties[index];
    index -= COUNT_OF(properties);
    if (index < gltf_material_table_count) {
        const ExtensionProperty *row = &gltf_material_table[index];
        const Field *field = extension_property_field(row);
        if (field->type == FIELD_GROUP)
            return properties[0]; /* which has been tried already */
        return (GltfProperty){OWNER_MATERIAL,
                              arena_format(arena, "extensions/%s/%s", row->extension, row->key),
                              arena_format(arena, "material.%s", field->key),
                              (uint32_t)field_float_count(field), extension_property_unit(field)};
    }
    index -= gltf_material_table_count;
    MapKind map = (MapKind)(index / COUNT_OF(placements));
    GltfProperty property = placements[index % COUNT_OF(placements)];
    property.path = arena_format(arena, "%s/extensions/KHR_texture_transform/%s",
                                 gltf_map_path(map, arena), property.path);
    property.field =
        arena_format(arena, "material.%s.%s", material_map_field(map)->key, property.field);
    return property;
}

bool gltf_pointer_read(const char *pointer, Arena *arena, GltfProperty *property, uint32_t *index)
{
    for (size_t i = 0; i < property_count(); i++) {
        ArenaMark mark = arena_mark(arena);
        *property = property_at(i, arena);
        const char *list = owner_lists[property->owner];
        if (bytes_starts_with(bytes_of(pointer), list)) {
            char *rest;
            unsigned long number = strtoul(pointer + strlen(list), &rest, 10);
            *index = (uint32_t)MIN(number, UINT32_MAX);
            if (rest[0] == '/' && strcmp(rest + 1, property->path) == 0)
                return true;
        }
        arena_rewind(arena, mark);
    }
    return false;
}

bool gltf_property_of_field(const char *field, Arena *arena, GltfProperty *property)
{
    for (size_t i = 0; i < property_count(); i++) {
        *property = property_at(i, arena);
        if (strcmp(property->field, field) == 0)
            return true;
    }
    return false;
}

const char *gltf_pointer_write(const GltfProperty *property, uint32_t index, Arena *arena)
{
    return arena_format(arena, "%s%u/%s", owner_lists[property->owner], index, property->path);
}
