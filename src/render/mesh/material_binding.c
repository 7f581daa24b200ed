#include "render/mesh/material_binding.h"

#define COAT_MAPS                                                                                  \
    (FEATURE_BIT(MAP_CLEARCOAT) | FEATURE_BIT(MAP_CLEARCOAT_ROUGHNESS) |                           \
     FEATURE_BIT(MAP_CLEARCOAT_NORMAL))
#define NORMAL_MAPS (FEATURE_BIT(MAP_NORMAL) | FEATURE_BIT(MAP_CLEARCOAT_NORMAL))
#define COLOR_SOURCES (FEATURE_BIT(MAP_BASE_COLOR) | FEATURE(COLORS))

/* Fragments with less opacity are not drawn at all. 0 if the material has no holes. */
static float material_cutoff(const Material *material, Style style)
{
    if (style == STYLE_HULL || style == STYLE_WIRE_FILL || style == STYLE_WIRE_EDGES)
        return 0;
    if (material->alpha_mode == ALPHA_MASK)
        return material->alpha_cutoff;

    /* What cannot be seen should not take clicks. A shadow is all or nothing. */
    if (material->alpha_mode == ALPHA_BLEND)
        return style == STYLE_SHADOW ? 0.5F : 1.0F / 255;
    return 0;
}

/* All that there is to draw with. A map whose image has no pixels yet is left out. */
static Features available_features(const Library *library, const MaterialAsset *material,
                                   SurfaceUse use)
{
    Features features = use.attributes;
    for (int map = 0; map < MAP_COUNT; map++)
        if (library_image(library, material->images[map])->pixels.data)
            features |= FEATURE_BIT(map);
    return features;
}

static Features shaded_features(const Material *material, Features available, SurfaceUse use)
{
    Features features = available & COLOR_SOURCES;
    if (material->alpha_mode == ALPHA_BLEND)
        features |= FEATURE(BLEND);
    bool has_normals = use.topology == TOPOLOGY_TRIANGLES || available & FEATURE(NORMALS);
    if (material->unlit)
        return features;
    if (!has_normals)
        return features | (available & FEATURE_BIT(MAP_EMISSIVE));

    features |= FEATURE(LIT) | use.lighting |
                (available &
                 (FEATURE(NORMALS) | FEATURE_BIT(MAP_METALLIC_ROUGHNESS) | FEATURE_BIT(MAP_NORMAL) |
                  FEATURE_BIT(MAP_OCCLUSION) | FEATURE_BIT(MAP_EMISSIVE)));
    if (material->clearcoat > 0)
        features |= FEATURE(CLEARCOAT) | (available & COAT_MAPS);
    if (material->transmission > 0)
        features |= FEATURE(TRANSMISSION) | (available & FEATURE_BIT(MAP_TRANSMISSION));
    return features;
}

static Features style_features(const Material *material, Features available, SurfaceUse use)
{
    switch (use.style) {
    case STYLE_SHADED:
        return shaded_features(material, available, use);
    case STYLE_NORMALS:
        return FEATURE(LIT) | FEATURE(SHOW_NORMALS) |
               (available & (FEATURE(NORMALS) | FEATURE_BIT(MAP_NORMAL)));
    case STYLE_UVS:
        return FEATURE(SHOW_UVS) | (available & FEATURE(UV_0));
    case STYLE_HULL:
        return FEATURE(HULL);
    default:
        return 0;
    }
}

static Features choose_features(const Library *library, const MaterialAsset *asset, SurfaceUse use)
{
    const Material *material = &asset->values;
    Features available = available_features(library, asset, use);
    Features features = style_features(material, available, use) | (available & FEATURE(DEFORMED));
    if (use.topology == TOPOLOGY_POINTS && use.style != STYLE_HULL)
        features |= FEATURE(POINTS);
    if (material_cutoff(material, use.style) > 0)
        features |= FEATURE(CUTOUT) | (available & COLOR_SOURCES);

    if (features & NORMAL_MAPS && features & FEATURE(NORMALS))
        features |= available & FEATURE(TANGENTS);
    for (int map = 0; map < MAP_COUNT; map++) {
        Features own_set = available & FEATURE(UV_0) << material->maps[map].uv_set;
        if (features & FEATURE_BIT(map))
            features |= own_set ? own_set : available & FEATURE(UV_0);
    }
    return features;
}

/* material.glsl names each of these. */
static void set_factors(Program program, const Material *m, Style style)
{
    Vec4 color = m->base_color;
    if (style == STYLE_WIRE_FILL)
        color = VEC4(0.045F, 0.05F, 0.06F, 1);
    if (style == STYLE_WIRE_EDGES)
        color = VEC4(0.5F, 0.56F, 0.66F, 1);
    const Vec4 factors[] = {
        color,
        glms_vec4(glms_vec3_scale(m->emissive,
                                  style == STYLE_SHADED && !m->unlit ? m->emissive_strength : 0),
                  material_cutoff(m, style)),
        VEC4(m->metallic, m->roughness, m->normal_scale, m->occlusion_strength),
        VEC4(m->ior, m->transmission, m->thickness, 0),
        VEC4(m->clearcoat, m->clearcoat_roughness, m->clearcoat_normal_scale, 0),
    };
    glUniform4fv(program.factors, COUNT_OF(factors), factors[0].raw);
}

/* KHR_texture_transform scales, then rotates anticlockwise in an image whose v runs down, then
 * offsets. */
static void set_map_transforms(Program program, const Material *material)
{
    Vec4 rows[2 * MAP_COUNT];
    for (size_t i = 0; i < MAP_COUNT; i++) {
        const TextureMap *map = &material->maps[i];
        float c = cosf(glm_rad(map->rotation_degrees));
        float s = sinf(glm_rad(map->rotation_degrees));
        rows[2 * i] = VEC4(c * map->scale.x, s * map->scale.y, map->offset.x, map->uv_set);
        rows[2 * i + 1] = VEC4(-s * map->scale.x, c * map->scale.y, map->offset.y, 0);
    }
    glUniform4fv(program.map_rows, COUNT_OF(rows), rows[0].raw);
}

Program material_bind(Resources *resources, const Library *library, MaterialHandle handle,
                      SurfaceUse use)
{
    const MaterialAsset *material = library_material(library, handle);
    Features features = choose_features(library, material, use);
    ProgramKind kind = use.style == STYLE_SHADOW ? PROGRAM_SHADOW
                       : use.style == STYLE_HULL ? PROGRAM_HULL
                                                 : PROGRAM_SURFACE;
    Program program = programs_use(&resources->programs, &resources->gpu, kind, features);
    if (program.factors >= 0)
        set_factors(program, &material->values, use.style);
    if (program.map_rows >= 0)
        set_map_transforms(program, &material->values);
    for (int map = 0; map < MAP_COUNT; map++)
        if (features & FEATURE_BIT(map))
            textures_bind_map(&resources->textures, &resources->gpu, library, material, map);
    return program;
}
