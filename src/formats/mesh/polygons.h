/* polygons.h: a mesh as modelling programs keep it, turned into one that a GPU can draw.
 *
 * There a face has any number of corners, and corners that share a point may differ in their
 * normal, UV or colour. Here faces are triangles, and a vertex has one of each. So a point becomes
 * a vertex for each combination that it is used with. */
#pragma once

#include "formats/imported_model.h"
#include "formats/mesh/recentre.h"

typedef ARRAY(float) Floats;

/* What a layer has one entry for. */
typedef enum { PER_POINT, PER_CORNER, PER_FACE, PER_MESH } LayerRate;

typedef enum {
    LAYER_NORMAL,
    LAYER_COLOR,
    LAYER_UV,
    MESH_LAYER_COUNT = LAYER_UV + UV_SET_COUNT
} LayerKind;

/* Without values there is no layer. An entry that is missing gets a default. */
typedef struct {
    Floats values;    /* as a Geometry has them, but normals need not be of unit length */
    U32Array indices; /* into the values; without any, the entries are the values themselves */
    LayerRate rate;
} MeshLayer;

/* A zeroed one is empty. */
typedef struct {
    Floats points;         /* three numbers each */
    Recentring recentring; /* of those that polygons_add_point was given */
    U32Array corners;
    U32Array face_ends; /* among the corners; without any, all faces are triangles */
    U32Array slots;     /* each face's material, counted from 0; without any, all have the first */
    MeshLayer layers[MESH_LAYER_COUNT];
    bool are_values_sound; /* finite, in range and of unit length, so that they need no look */
} Polygons;

static inline void polygons_add_point(Polygons *polygons, Dvec3 point)
{
    Floats *points = &polygons->points;
    array_reserve(points, points->count + 3);
    *(Vec3 *)(points->items + points->count) = recentre_point(&polygons->recentring, point);
    points->count += 3;
}

/* Call it once, after the last point. It gives where the mesh's node belongs. */
static inline Vec3 polygons_settle_origin(Polygons *polygons)
{
    return recentre_finish(polygons->recentring, (Vec3 *)polygons->points.items,
                           polygons->points.count / 3);
}

/* The faces of one slot. */
typedef struct {
    Geometry geometry; /* without its bounds */
    uint32_t slot;
    uint32_t *points; /* which each vertex came from, or NULL if they are the same */
} PolygonPart;

typedef ARRAY(PolygonPart) PolygonParts;

/* Appends parts whose arrays belong to `out`. It may take those of `polygons`, and leaves them
 * empty then. Faces of fewer than three corners are passed over. */
bool polygons_build(Polygons *polygons, ImportedModel *out, PolygonParts *parts, Error *error);

/* The same for the points alone, with the layers that are for points. */
bool polygons_build_points(Polygons *polygons, ImportedModel *out, Geometry *geometry,
                           Error *error);

void polygons_free(Polygons *polygons);
void polygon_parts_free(PolygonParts *parts);
