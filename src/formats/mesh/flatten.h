/* flatten.h: for formats without a hierarchy, each part of a model where it stands. */
#pragma once

#include "formats/export_job.h"

typedef struct {
    Mat4 world_from_local;
    Dvec3 origin; /* the matrix's own, but exact */
} NodePlace;

typedef struct {
    const Geometry *geometry;
    const Material *material;
    Mat4 world_from_local;
    Dvec3 origin;
    const char *name; /* of its node */
} PlacedPart;

/* Its arrays are in the job's arena. */
typedef struct {
    PlacedPart *parts;
    size_t part_count;
    uint64_t vertex_count, triangle_count;
    bool has_far_part;
} Flattened;

NodePlace *flatten_places(ExportJob *job);

/* Refuses a model that has no parts, that lies too far away, or whose instances would make a file
 * past the limit, at so many bytes for a vertex and for a triangle. */
bool flatten(ExportJob *job, size_t vertex_size, size_t triangle_size, Flattened *flat,
             Error *error);

/* The vertex at a triangle's corner. A mirror turns the triangle over, so two corners change
 * places. */
static inline uint32_t flatten_corner(const Geometry *geometry, bool is_mirrored, size_t first,
                                      int corner)
{
    return geometry->indices[first + (size_t)(is_mirrored && corner ? 3 - corner : corner)];
}

/* Where a vertex lies in a map's image, with V upwards as all formats but glTF have it. */
Vec2 flatten_uv(const Geometry *geometry, const TextureMap *map, uint32_t vertex);

/* The material's colour times the vertex's, if `geometry` is not NULL: sRGB bytes, red the lowest.
 */
uint32_t flatten_color(const Geometry *geometry, const Material *material, uint32_t vertex);

/* Says that the hierarchy, lights and cameras are left out, as far as there are any. */
void flatten_warn(ExportJob *job, const char *format_name);

/* Whether any material has more than a base colour, with its map. */
bool flatten_has_rich_materials(const Model *model);
