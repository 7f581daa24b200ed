/* totals.h: what `info` counts, in world space. */
#pragma once

#include "assets/model.h"
#include "scene/scene.h"

typedef struct {
    size_t object_count;
    uint64_t triangle_count, point_count;
    double surface_area;
    Box bounds;        /* exact, over the vertices of triangles */
    IdArray materials; /* those in use, in order of first use; the caller frees it */
} Totals;

/* Of an object with its descendants. As in scene_first, NO_ENTITY stands for the whole scene. */
Totals totals_of_objects(const Scene *scene, Entity root);

/* Exactly those that a still model would have if it were placed at the origin, without making its
 * objects, which takes most of the time and memory. `meshes` are its ids in the library. */
Totals totals_of_model(const Library *library, const Model *model, const Id *meshes);
