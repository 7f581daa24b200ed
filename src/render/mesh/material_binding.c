#include "render/mesh/material_binding.h"

#include "render/edition.h"

#define COAT_MAPS                                                                                  \
    (FEATURE_BIT(MAP_CLEARCOAT) | FEATURE_BIT(MAP_CLEARCOAT_ROUGHNESS) |                           \
     FEATURE_BIT(MAP_CLEARCOAT_NORMAL))
#define NORMAL_MAPS (FEATURE_BIT(MAP_NORMAL) | FEATURE_BIT(MAP_CLEARCOAT_NORMAL))
#define COLOR_SOURCES (FEATURE_BIT(MAP_BASE_COLOR) | FEATURE_BIT(MAP_OPACITY) | FEATURE(COLORS))

/* Fragments with less opacity are not drawn at all. 0 if the material has no holes. */
static float material_cutoff(const Material *material, SurfaceUse use)
{
    Style style = use.style;
    if (use.is_solid_part)
        return SOLID_OPACITY;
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

/* A layer and its maps, if the material has that layer. */
static Features layer(bool is_there, Features feature, Features available, MapKind map,
                      MapKind other_map)
{
    return is_there ? feature | (available & (FEATURE_BIT(map) | FEATURE_BIT(other_map))) : 0;
}

static Features layer_features(const Material *m, Features available)
{
    bool has_own_specular =
        m->specular != 1 || !glms_vec3_eq(m->specular_color, 1) ||
        available & (FEATURE_BIT(MAP_SPECULAR) | FEATURE_BIT(MAP_SPECULAR_COLOR));
    return layer(has_own_specular, FEATURE(SPECULAR), available, MAP_SPECULAR, MAP_SPECULAR_COLOR) |
           layer(m->transmission > 0, FEATURE(TRANSMISSION), available, MAP_TRANSMISSION,
                 MAP_THICKNESS) |
           layer(material_has_sheen(m), FEATURE(SHEEN), available, MAP_SHEEN_COLOR,
                 MAP_SHEEN_ROUGHNESS) |
           layer(m->iridescence > 0, FEATURE(IRIDESCENCE), available, MAP_IRIDESCENCE,
                 MAP_FILM_THICKNESS) |
           layer(m->translucency > 0, FEATURE(TRANSLUCENCY), available, MAP_TRANSLUCENCY,
                 MAP_TRANSLUCENT_COLOR) |
           layer(m->anisotropy > 0, FEATURE(ANISOTROPY) | (available & FEATURE(UV_0)), available,
                 MAP_ANISOTROPY, MAP_ANISOTROPY) |
           (m->clearcoat > 0 ? FEATURE(CLEARCOAT) | (available & COAT_MAPS) : 0) |
           (m->transmission > 0 && m->thickness > 0 && m->dispersion > 0 ? FEATURE(DISPERSION) : 0);
}

/* The later kinds matter less to the eye, and give way if there are too many. */
static Features limit_maps(Features features)
{
    const Features with_one = FEATURE(TRANSMISSION) | FEATURE(PROBES) | FEATURE(REFLECTION_PROBE);
    const Features with_two = FEATURE(LIT) | FEATURE(LIGHTS) | FEATURE(SHADOWS);
    int spare = MAX_SAMPLERS - __builtin_popcountll(features & with_one) -
                2 * __builtin_popcountll(features & with_two);
    for (int map = 0, count = 0; map < MAP_COUNT; map++)
        if (features & FEATURE_BIT(map) && ++count > MIN(spare, MAX_BOUND_MAPS))
            features &= ~FEATURE_BIT(map);
    return features;
}

static Features shaded_features(const Material *material, Features available, SurfaceUse use)
{
    Features features = (available & COLOR_SOURCES) | (use.lighting & FEATURE(OCCLUDED));
    if (material->alpha_mode == ALPHA_BLEND && !use.is_solid_part)
        features |= FEATURE(BLEND);
    bool has_normals = use.topology == TOPOLOGY_TRIANGLES || available & FEATURE(NORMALS);
    if (material->unlit)
        return features;
    if (!has_normals)
        return features | (available & FEATURE_BIT(MAP_EMISSIVE));

    features |= FEATURE(LIT) | use.lighting |
                (available & (FEATURE(NORMALS) | FEATURE_BIT(MAP_METALLIC_ROUGHNESS) |
                              FEATURE_BIT(MAP_METALLIC) | FEATURE_BIT(MAP_NORMAL) |
                              FEATURE_BIT(MAP_OCCLUSION) | FEATURE_BIT(MAP_EMISSIVE)));
    return limit_maps(features | layer_features(material, available));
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
    if (material_cutoff(material, use) > 0)
        features |= FEATURE(CUTOUT) | (available & COLOR_SOURCES);

    if (features & (NORMAL_MAPS | FEATURE(ANISOTROPY)) && features & FEATURE(NORMALS))
        features |= available & FEATURE(TANGENTS);
    for (int map = 0; map < MAP_COUNT; map++) {
        Features own_set = available & FEATURE(UV_0) << material->maps[map].uv_set;
        if (features & FEATURE_BIT(map))
            features |= own_set ? own_set : available & FEATURE(UV_0);
    }
    return features;
}

/* material.glsl names each of these. */
static void set_factors(Program program, const Material *m, SurfaceUse use)
{
    Style style = use.style;
    Vec4 color = m->base_color;
    if (style == STYLE_WIRE_FILL)
        color = VEC4(0.045F, 0.05F, 0.06F, 1);
    if (style == STYLE_WIRE_EDGES)
        color = VEC4(0.5F, 0.56F, 0.66F, 1);
    const Vec4 factors[] = {
        color,
        glms_vec4(glms_vec3_scale(m->emissive,
                                  style == STYLE_SHADED && !m->unlit ? m->emissive_strength : 0),
                  material_cutoff(m, use)),
        VEC4(m->metallic, m->roughness, m->normal_scale, m->occlusion_strength),
        VEC4(m->ior, m->transmission, m->thickness, 0),
        VEC4(m->clearcoat, m->clearcoat_roughness, m->clearcoat_normal_scale, 0),
        glms_vec4(m->specular_color, m->specular),
        glms_vec4(m->sheen_color, m->sheen_roughness),
        glms_vec4(material_absorption(m), material_ior_spread(m)),
        VEC4(m->iridescence, m->film_ior, m->least_film_nanometres, m->most_film_nanometres),
        VEC4(m->anisotropy, glm_rad(m->anisotropy_degrees), 0, 0),
        glms_vec4(m->translucent_color, m->translucency),
    };
    glUniform4fv(program.factors, COUNT_OF(factors), factors[0].raw);
}

/* KHR_texture_transform scales, then rotates anticlockwise in an image whose v runs down, then
 * offsets. */
static void set_map_transforms(Program program, const Material *material, Features features)
{
    Vec4 rows[2 * MAX_BOUND_MAPS];
    GLsizei count = 0;
    for (size_t i = 0; i < MAP_COUNT; i++) {
        if (!(features & FEATURE_BIT(i)))
            continue;
        const TextureMap *map = &material->maps[i];
        float c = cosf(glm_rad(map->rotation_degrees));
        float s = sinf(glm_rad(map->rotation_degrees));
        rows[count++] = VEC4(c * map->scale.x, s * map->scale.y, map->offset.x, map->uv_set);
        rows[count++] = VEC4(-s * map->scale.x, c * map->scale.y, map->offset.y, 0);
    }
    if (count)
        glUniform4fv(program.map_rows, count, rows[0].raw);
}

/* For a variant that is still being linked: the same without the frame's lights, or else the
 * plainest that still puts the surface in its place. There are few of those, so that is waited for.
 */
static Features stand_in(const Programs *programs, const Library *library,
                         const MaterialAsset *material, SurfaceUse use)
{
    use.lighting &= FEATURE(OCCLUDED);
    Features features = choose_features(library, material, use);
    return programs_has(programs, PROGRAM_SURFACE, features)
               ? features
               : features & (FEATURE(LIT) | FEATURE(NORMALS) | FEATURE(BLEND) | FEATURE(CUTOUT) |
                             FEATURE(DEFORMED) | FEATURE(POINTS) | FEATURE(OCCLUDED));
}

Program material_bind(Resources *resources, const Library *library, MaterialHandle handle,
                      SurfaceUse use)
{
    const MaterialAsset *material = library_material(library, handle);
    Features features = choose_features(library, material, use);
    ProgramKind kind = use.style == STYLE_SHADOW ? PROGRAM_SHADOW
                       : use.style == STYLE_HULL ? PROGRAM_HULL
                                                 : PROGRAM_SURFACE;
    if (IS_FULL_EDITION && use.style == STYLE_SHADED &&
        !programs_try(&resources->programs, &resources->gpu, kind, features))
        features = stand_in(&resources->programs, library, material, use);
    Program program = programs_use(&resources->programs, &resources->gpu, kind, features);
    if (program.factors >= 0)
        set_factors(program, &material->values, use);
    if (program.map_rows >= 0)
        set_map_transforms(program, &material->values, features);
    for (int map = 0, unit = UNIT_FIRST_MAP; map < MAP_COUNT; map++)
        if (features & FEATURE_BIT(map))
            textures_bind_map(&resources->textures, &resources->gpu, library, material, map,
                              (TextureUnit)unit++);
    return program;
}
