/* outline.h: which selected objects get a hull.
 *
 * The hull is the object again, a little larger about its pivot, with only its back faces drawn.
 * Those show just around the object, provided that it is a closed, opaque solid around its pivot
 * and is seen from outside. On anything else they would show as a yellow sheet or not at all, so
 * those objects have only the line that silhouette.frag.glsl draws around every selection. */
#pragma once

#include "render/mesh/draw_list.h"
#include "render/mesh/meshes.h"

/* A selection larger than this has no hulls, so that it costs the same as a small one. */
enum { MAX_HULL_OBJECTS = 256, MAX_HULL_TRIANGLES = 300000 };

/* Whether the geometry is closed, faces outwards, and has its origin within its bounds. */
bool outline_suits_hull(const Geometry *geometry);

/* A zeroed one is empty. */
typedef struct {
    DrawArray hulls;
    Box bounds; /* around all that is selected and in view; empty if nothing is */
} Outline;

void outline_update(Outline *outline, const DrawList *list, const InstanceTable *instances,
                    Meshes *meshes, const Library *library, const Frustum *frustum);

/* The whole pixels of a framebuffer of `size` that the outline can lie in. */
Window outline_window(const Outline *outline, const Frustum *frustum, Vec2 size, float pixel_ratio);
