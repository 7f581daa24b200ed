/* photons.h: a sample of the light that shiny things pass on, followed from its sources. */
#pragma once

#include "trace/simd.h"
#include "trace/tracer.h"

typedef struct {
    Vector glance, landing; /* the last shiny place that it met, and the next */
    uint32_t instance;      /* of the glance */
    float power;            /* only in proportion to the others' */
} Photon;

typedef ARRAY(Photon) Photons;

/* The same for the same scene, and at most some tens of thousands for each kind of light. The
 * caller frees the array. */
Photons photons_shoot(const Tracer *tracer);
