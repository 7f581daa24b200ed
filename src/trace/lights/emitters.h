/* emitters.h: glowing triangles as lights. They stand in a binary tree that knows the power and
 * place of each branch, so that a point can pick among very many by what each is likely to give it
 * (after Conty Estevez and Kulla, "Importance Sampling of Many Lights", 2018). */
#pragma once

#include "trace/material/surface.h"

/* Emissive triangles beyond this many still give all their light, but only to rays that happen to
 * hit them, which is noisier. */
enum { MAX_EMITTERS = 1 << 19 };

typedef struct {
    Vector corners[3];
    Vector normal; /* unit, out of the front */
    float area, power;
    uint32_t instance, triangle;
} Emitter;

/* A branch holds a run of the emitters. Its left half is the node that follows it. */
typedef struct {
    Vector center;
    float radius_squared, power;
    uint32_t first_on_right; /* an emitter; a leaf has its only one here */
    uint32_t right;          /* a node; 0 in a leaf */
} EmitterNode;

typedef struct {
    ARRAY(Emitter) emitters;
    ARRAY(EmitterNode) nodes;
    IdMap by_triangle; /* to 1 + an index into `emitters` */
} Emitters;

/* `materials` has an item for each of the library's materials. */
void emitters_init(Emitters *emitters, const Accel *accel, const TraceMaterial *materials);
void emitters_free(Emitters *emitters);

typedef struct {
    TrianglePoint spot;
    Vector position;  /* just clear of the triangle, on the side that is seen */
    Vector direction; /* unit, towards it */
    float pdf;
    bool is_front;
} EmitterSample;

/* Draws a point on an emitter, as seen from `point`, from three uniform numbers. */
bool emitters_sample(const Emitters *emitters, Vector point, Float4 u, EmitterSample *sample);

/* The pdf with which emitters_sample, from `point`, gives the spot that lies at `position`. */
float emitters_pdf(const Emitters *emitters, Vector point, const TrianglePoint *spot,
                   Vector position);
