/* surface.h: what a material is at one point, once its maps and the vertices have had their say. */
#pragma once

#include "trace/geometry/accel.h"
#include "trace/material/texture.h"

/* The layers that few materials have. It is set only where a surface `is_fancy`. */
typedef struct {
    Color specular_color, sheen_color, translucent_color;
    Vector grain; /* the way in which a highlight is stretched */
    float specular, sheen_roughness, translucency, anisotropy;
    float iridescence, film_ior, film_nanometres;
} Finish;

/* All three normals are unit, and on the side that the ray came from. */
typedef struct {
    Vector position;
    Vector face_normal;         /* of the flat triangle */
    Vector normal, coat_normal; /* for shading */
    float clearance;            /* see HitPoint */
    bool is_front, is_solid, is_fancy, is_translucent;

    Color base_color;
    float metallic, roughness, transmission, ior;
    float clearcoat, clearcoat_roughness;
    float occlusion; /* the share of ambient light that arrives, by the material's own account */
    Finish finish;   /* last, so that it need not be copied */
} Surface;

/* A material with its images at hand. */
typedef struct {
    const Material *values;
    Surface plain;           /* what it is before any map, and nowhere in particular */
    Color emission;          /* likewise */
    Color absorption;        /* of its inside; see material_absorption */
    Texture maps[MAP_COUNT]; /* one without pixels is not used */
    bool has_maps;
    bool glows; /* it is emissive or unlit */
} TraceMaterial;

/* Borrows from all its arguments. */
TraceMaterial trace_material_make(const Library *library, MaterialHandle handle,
                                  const ByteValues *byte_values);

/* `to_viewer` is unit, and points back along the ray. */
void surface_at(Surface *surface, const Accel *accel, const TraceMaterial *trace_material,
                const Hit *hit, Vector to_viewer);

/* Where a ray that leaves in `direction` must start, so as not to hit the surface itself. */
static inline Vector surface_ray_origin(const Surface *surface, Vector direction)
{
    float side = dot(direction, surface->face_normal);
    return surface->position + surface->face_normal * copysignf(surface->clearance, side);
}

static inline AccelRay surface_ray(const Surface *surface, Vector direction, float distance)
{
    return (AccelRay){surface_ray_origin(surface, direction), direction, 0, distance};
}

/* The radiance that the spot sends out, in any direction. */
Color surface_emission(const Geometry *geometry, const TraceMaterial *trace_material,
                       const TrianglePoint *spot);

/* The chance that a ray meets the surface at all. */
float surface_opacity(const Geometry *geometry, const TraceMaterial *trace_material,
                      const TrianglePoint *spot);
