#include "trace/material/surface.h"

static bool is_fancy(const Material *material)
{
    return material->specular != 1 || !glms_vec3_eq(material->specular_color, 1) ||
           material->maps[MAP_SPECULAR].image || material->maps[MAP_SPECULAR_COLOR].image ||
           material_has_sheen(material) || material->iridescence > 0 || material->anisotropy > 0 ||
           material->translucency > 0;
}

static Surface plain_surface(const Material *material)
{
    return (Surface){
        .is_solid = material_is_solid_glass(material),
        .is_fancy = is_fancy(material),
        .is_translucent = material->translucency > 0,
        .base_color = min4(max4(float4_of(material->base_color), splat(0)), splat(1)),
        .metallic = MIN(material->metallic, 1),
        .roughness = MIN(material->roughness, 1),
        .transmission = MIN(material->transmission, 1),
        .ior = material->ior,
        .clearcoat = MIN(material->clearcoat, 1),
        .clearcoat_roughness = MIN(material->clearcoat_roughness, 1),
        .occlusion = 1,
    };
}

TraceMaterial trace_material_make(const Library *library, MaterialHandle handle,
                                  const ByteValues *byte_values)
{
    const MaterialAsset *asset = library_material(library, handle);
    const Material *material = &asset->values;
    TraceMaterial trace_material = {material, plain_surface(material),
                                    vector_of(material->emissive) * material->emissive_strength,
                                    vector_of(material_absorption(material))};
    trace_material.glows = material->unlit || !is_black(trace_material.emission);
    for (int map = 0; map < MAP_COUNT; map++) {
        Pixels pixels = library_image(library, asset->images[map])->pixels;
        if (!pixels.data)
            continue;
        trace_material.maps[map] =
            texture_make(pixels, &material->maps[map],
                         map_is_srgb((MapKind)map) ? byte_values->srgb : byte_values->linear);
        trace_material.has_maps = true;
    }
    return trace_material;
}

/* A spot, with what it takes to look things up there. */
typedef struct {
    const Geometry *geometry;
    const TraceMaterial *trace_material;
    const uint32_t *vertices; /* the triangle's three */
    Vector weights;
} Lookup;

ALWAYS_INLINE Lookup lookup_at(const Geometry *geometry, const TraceMaterial *trace_material,
                               const TrianglePoint *spot)
{
    return (Lookup){geometry, trace_material, geometry->indices + 3 * (size_t)spot->triangle,
                    spot->weights};
}

/* Blends one of the geometry's arrays, whose items `widen` turns into a Float4. */
#define INTERPOLATE(at, array, widen)                                                              \
    (widen((array)[(at)->vertices[0]]) * (at)->weights[0] +                                        \
     widen((array)[(at)->vertices[1]]) * (at)->weights[1] +                                        \
     widen((array)[(at)->vertices[2]]) * (at)->weights[2])

ALWAYS_INLINE Float4 widen_uv(Vec2 uv)
{
    return (Float4){uv.x, uv.y};
}

static Float4 sample_texture(const Lookup *at, const Texture *texture)
{
    const Vec2 *uvs = at->geometry->uvs[texture->uv_set];
    Float4 uv = uvs ? INTERPOLATE(at, uvs, widen_uv) : splat(0);
    return texture_sample(texture, VEC2(uv[X], uv[Y]));
}

/* A missing map is white, so that it leaves its factor as it is. */
ALWAYS_INLINE Float4 sample_map(const Lookup *at, MapKind map)
{
    const Texture *texture = &at->trace_material->maps[map];
    return texture->pixels.data ? sample_texture(at, texture) : splat(1);
}

/* Linear RGB and opacity. */
ALWAYS_INLINE Float4 base_color_at(const Lookup *at)
{
    Float4 color = sample_map(at, MAP_BASE_COLOR);
    if (at->trace_material->maps[MAP_OPACITY].pixels.data) {
        Float4 opacity = sample_map(at, MAP_OPACITY);
        color[3] = opacity[1] * opacity[3];
    }
    color *= float4_of(at->trace_material->values->base_color);
    if (at->geometry->colors)
        color *= INTERPOLATE(at, at->geometry->colors, float4_of);
    return max4(color, splat(0));
}

Color surface_emission(const Geometry *geometry, const TraceMaterial *trace_material,
                       const TrianglePoint *spot)
{
    Lookup at = lookup_at(geometry, trace_material, spot);
    return trace_material->values->unlit ? base_color_at(&at)
                                         : trace_material->emission * sample_map(&at, MAP_EMISSIVE);
}

float surface_opacity(const Geometry *geometry, const TraceMaterial *trace_material,
                      const TrianglePoint *spot)
{
    if (trace_material->values->alpha_mode == ALPHA_OPAQUE)
        return 1;
    Lookup at = lookup_at(geometry, trace_material, spot);
    float alpha = base_color_at(&at)[3];
    if (trace_material->values->alpha_mode == ALPHA_MASK)
        return alpha >= trace_material->values->alpha_cutoff ? 1 : 0;
    return MIN(alpha, 1);
}

/* For geometry without tangents: the ways along the triangle in which the image runs right (x) and
 * up (y), in the geometry's own space and at any length. */
static Basis tangents_from_uvs(const Lookup *at, const Texture *texture)
{
    const Vec2 *uvs = at->geometry->uvs[texture->uv_set];
    if (!uvs)
        return (Basis){0};
    const Vec3 *positions = at->geometry->positions;
    Vector edge[2];
    Float4 step[2]; /* across the image, along each edge */
    for (int i = 0; i < 2; i++) {
        edge[i] = vector_of(positions[at->vertices[i + 1]]) - vector_of(positions[at->vertices[0]]);
        Float4 uv = widen_uv(uvs[at->vertices[i + 1]]) - widen_uv(uvs[at->vertices[0]]);
        step[i] = widen_uv(texture->u_axis) * uv[X] + widen_uv(texture->v_axis) * uv[Y];
    }
    float area = step[0][X] * step[1][Y] - step[1][X] * step[0][Y];
    return (Basis){(edge[0] * step[1][Y] - edge[1] * step[0][Y]) / area,
                   (edge[0] * step[1][X] - edge[1] * step[0][X]) / area};
}

/* The axes of a normal map's texels, in render space. `normal` is that of the front. */
static Basis tangent_space(const Lookup *at, const Instance *instance, const Texture *texture,
                           Vector normal)
{
    Vector right;
    float handedness;
    if (at->geometry->tangents) {
        Float4 tangent = INTERPOLATE(at, at->geometry->tangents, float4_of);
        right = basis_apply(&instance->render_from_local, tangent);
        handedness = instance->is_mirrored ? -tangent[3] : tangent[3];
    } else {
        Basis local = tangents_from_uvs(at, texture);
        right = basis_apply(&instance->render_from_local, local.x);
        handedness = dot(cross(normal, right), basis_apply(&instance->render_from_local, local.y));
    }
    right = normalize_or(right - normal * dot(normal, right), splat(0));
    return (Basis){right, cross(normal, right) * copysignf(1, handedness), normal};
}

static Vector apply_normal_map(const Lookup *at, const Instance *instance, MapKind map, float scale,
                               Vector normal)
{
    const Texture *texture = &at->trace_material->maps[map];
    if (!texture->pixels.data)
        return normal;
    Basis space = tangent_space(at, instance, texture, normal);
    Vector texel = (sample_texture(at, texture) * 2 - 1) * (Vector){scale, scale, 1};
    return normalize_or(basis_apply(&space, texel), normal);
}

/* A shading normal can lean so far that it would mirror the viewer into the triangle, which shows
 * as black rims. This turns it back until the mirror direction just clears the face. */
ALWAYS_INLINE Vector keep_reflection_outside(Vector normal, Vector face_normal, Vector to_viewer)
{
    const float least_height = 0.01F;
    if (dot(normal, face_normal) < 0)
        normal = -normal;
    Vector mirrored = reflect(to_viewer, normal);
    float height = dot(mirrored, face_normal);
    if (height >= least_height)
        return normal;
    mirrored = normalize(mirrored + face_normal * (least_height - height));
    return normalize_or(to_viewer + mirrored, face_normal);
}

/* Each map scales its factor, or leans a normal. A float image may hold more than 1. */
static void apply_maps(Surface *surface, const Lookup *at, const Instance *instance)
{
    const Material *material = at->trace_material->values;
    Float4 metallic_roughness = min4(sample_map(at, MAP_METALLIC_ROUGHNESS), splat(1));
    if (at->trace_material->maps[MAP_METALLIC].pixels.data)
        metallic_roughness[2] = min4(sample_map(at, MAP_METALLIC), splat(1))[2];
    surface->base_color = min4(base_color_at(at), splat(1));
    surface->metallic *= metallic_roughness[2];
    surface->roughness *= metallic_roughness[1];
    surface->transmission *= min4(sample_map(at, MAP_TRANSMISSION), splat(1))[0];
    surface->occlusion += material->occlusion_strength * (sample_map(at, MAP_OCCLUSION)[0] - 1);
    surface->normal =
        apply_normal_map(at, instance, MAP_NORMAL, material->normal_scale, surface->normal);
    if (surface->clearcoat > 0) {
        surface->clearcoat *= min4(sample_map(at, MAP_CLEARCOAT), splat(1))[0];
        surface->clearcoat_roughness *= min4(sample_map(at, MAP_CLEARCOAT_ROUGHNESS), splat(1))[1];
        surface->coat_normal =
            apply_normal_map(at, instance, MAP_CLEARCOAT_NORMAL, material->clearcoat_normal_scale,
                             surface->coat_normal);
    }
}

static float sample_share(const Lookup *at, MapKind map, int channel)
{
    return MIN(sample_map(at, map)[channel], 1);
}

/* Without a map, the grain follows the tangents of the first UV set. */
static void find_grain(Finish *finish, const Lookup *at, const Instance *instance, Vector normal)
{
    const Texture *map = &at->trace_material->maps[MAP_ANISOTROPY];
    Float4 texel = map->pixels.data ? sample_texture(at, map) : (Float4){1, 0.5F, 1};
    Basis space = tangent_space(
        at, instance,
        map->pixels.data ? map : &(Texture){.u_axis = VEC2(1, 0), .v_axis = VEC2(0, 1)}, normal);
    float radians = glm_rad(at->trace_material->values->anisotropy_degrees);
    float c = cosf(radians), s = sinf(radians), x = 2 * texel[0] - 1, y = 2 * texel[1] - 1;
    finish->grain = space.x * (c * x - s * y) + space.y * (s * x + c * y);
    finish->anisotropy *= MIN(texel[2], 1);
}

static Finish find_finish(const Lookup *at, const Instance *instance, Vector normal)
{
    const Material *m = at->trace_material->values;
    Finish finish = {
        .specular = m->specular * sample_share(at, MAP_SPECULAR, 3),
        .specular_color = vector_of(m->specular_color) * sample_map(at, MAP_SPECULAR_COLOR),
        .sheen_color = min4(vector_of(m->sheen_color) * sample_map(at, MAP_SHEEN_COLOR), splat(1)),
        .sheen_roughness = m->sheen_roughness * sample_share(at, MAP_SHEEN_ROUGHNESS, 3),
        .translucency = m->translucency * sample_share(at, MAP_TRANSLUCENCY, 3),
        .translucent_color =
            min4(vector_of(m->translucent_color) * sample_map(at, MAP_TRANSLUCENT_COLOR), splat(1)),
        .anisotropy = m->anisotropy,
        .iridescence = m->iridescence * sample_share(at, MAP_IRIDESCENCE, 0),
        .film_ior = m->film_ior,
        .film_nanometres = glm_lerp(m->least_film_nanometres, m->most_film_nanometres,
                                    sample_share(at, MAP_FILM_THICKNESS, 1)),
    };
    if (m->anisotropy > 0)
        find_grain(&finish, at, instance, normal);
    return finish;
}

HOT void surface_at(Surface *surface, const Accel *accel, const TraceMaterial *trace_material,
                    const Hit *hit, Vector to_viewer)
{
    const Instance *instance = &accel->instances.items[hit->spot.instance];
    Lookup at = lookup_at(instance->geometry, trace_material, &hit->spot);
    HitPoint point = accel_hit_point(accel, hit);

    memcpy(surface, &trace_material->plain, offsetof(Surface, finish));
    surface->position = point.position;
    surface->clearance = point.clearance;
    surface->face_normal = hit->is_front ? point.normal : -point.normal;
    surface->is_front = hit->is_front;

    Vector smooth = point.normal;
    if (at.geometry->normals) {
        Vector local = INTERPOLATE(&at, at.geometry->normals, vector_of);
        smooth = normalize_or(basis_apply(&instance->normal_matrix, local), smooth);
    }
    surface->normal = surface->coat_normal = smooth;
    if (trace_material->has_maps || at.geometry->colors)
        apply_maps(surface, &at, instance);
    if (surface->is_fancy)
        surface->finish = find_finish(&at, instance, smooth);

    surface->normal = keep_reflection_outside(surface->normal, surface->face_normal, to_viewer);
    if (surface->clearcoat > 0)
        surface->coat_normal =
            keep_reflection_outside(surface->coat_normal, surface->face_normal, to_viewer);
}
