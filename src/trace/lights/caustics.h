/* caustics.h: helps paths to find the light that mirrors and glass throw.
 *
 * From a matte surface that light comes from a small, bright glint, which a random direction
 * seldom meets. So before the picture, some photons go the other way, from the lights over shiny
 * things to wherever they land. Each cell of space remembers where its photons last glanced off,
 * and paths in that cell aim some of their rays there (after Jensen, "Importance Driven Path
 * Tracing using the Photon Map", 1995).
 *
 * The photons carry no light into the picture. A poor map makes it noisier, and never wrong. */
#pragma once

#include "trace/material/bsdf.h"
#include "trace/tracer.h"

/* A ball around the places that one shiny object sends light from. */
typedef struct {
    Vector center;
    float radius_squared, power;
} Glint;

/* A zeroed one knows of no caustics. */
typedef struct {
    float cells_per_metre;
    ARRAY(Glint) glints;
    IdMap by_cell; /* to 1 + an index into `glints` */
} CausticMap;

/* All the rest of the tracer must be set up. */
void caustic_map_build(CausticMap *map, const Tracer *tracer);
void caustic_map_free(CausticMap *map);

/* As bsdf_sample, but some directions are aimed at the glint that lights this place. The weight
 * makes up for that. The pdf stays the BSDF's own, which is what direct_light weighs against. */
bool caustic_map_sample(const CausticMap *map, const Surface *surface, const Bsdf *bsdf, Float4 u,
                        BsdfSample *sample);
