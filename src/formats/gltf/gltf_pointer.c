#include "formats/gltf/gltf_pointer.h"

#include "assets/material.h"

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
    {OWNER_MATERIAL, KHR "emissive_strength/emissiveStrength", "material.emissive_strength", 1, 1},
    {OWNER_MATERIAL, KHR "ior/ior", "material.ior", 1, 1},
    {OWNER_MATERIAL, KHR "transmission/transmissionFactor", "material.transmission", 1, 1},
    {OWNER_MATERIAL, KHR "volume/thicknessFactor", "material.thickness", 1, 1},
    {OWNER_MATERIAL, KHR "clearcoat/clearcoatFactor", "material.clearcoat", 1, 1},
    {OWNER_MATERIAL, KHR "clearcoat/clearcoatRoughnessFactor", "material.clearcoat_roughness", 1,
     1},
    {OWNER_MATERIAL, KHR "clearcoat/clearcoatNormalTexture/scale",
     "material.clearcoat_normal_scale", 1, 1},
};

/* Each map has each of the placements. */
static const struct {
    const char *path, *field;
} maps[] = {
    {PBR "baseColorTexture", "base_color_map"},
    {PBR "metallicRoughnessTexture", "metallic_roughness_map"},
    {"normalTexture", "normal_map"},
    {"occlusionTexture", "occlusion_map"},
    {"emissiveTexture", "emissive_map"},
    {KHR "transmission/transmissionTexture", "transmission_map"},
    {KHR "clearcoat/clearcoatTexture", "clearcoat_map"},
    {KHR "clearcoat/clearcoatRoughnessTexture", "clearcoat_roughness_map"},
    {KHR "clearcoat/clearcoatNormalTexture", "clearcoat_normal_map"},
};

static const GltfProperty placements[] = {
    {OWNER_MATERIAL, "offset", "offset", 2, 1},
    {OWNER_MATERIAL, "scale", "scale", 2, 1},
    {OWNER_MATERIAL, "rotation", "rotation", 1, DEGREES},
};

enum { PROPERTY_COUNT = COUNT_OF(properties) + COUNT_OF(maps) * COUNT_OF(placements) };

static GltfProperty property_at(size_t index, Arena *arena)
{
    if (index < COUNT_OF(properties))
        return properties[index];
    size_t map = (index - COUNT_OF(properties)) / COUNT_OF(placements);
    GltfProperty property = placements[(index - COUNT_OF(properties)) % COUNT_OF(placements)];
    property.path = arena_format(arena, "%s/extensions/KHR_texture_transform/%s", maps[map].path,
                                 property.path);
    property.field = arena_format(arena, "material.%s.%s", maps[map].field, property.field);
    return property;
}

bool gltf_pointer_read(const char *pointer, Arena *arena, GltfProperty *property, uint32_t *index)
{
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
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
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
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

const char *gltf_map_path(int kind)
{
    _Static_assert(COUNT_OF(maps) == MAP_COUNT, "one for each kind, in their order");
    return maps[kind].path;
}
