/* area_lights.h: rectangles that glow evenly from their fronts. Like other lamps, they stop no ray,
 * and the camera does not see them. */
#pragma once

#include "trace/geometry/accel.h"

typedef struct {
    Vector center;
    Basis axes; /* unit; z is the way that it shines */
    float width, height;
    Color radiance;
    bool casts_shadows;
} AreaLight;

typedef ARRAY(AreaLight) AreaLights;

AreaLight area_light_make(const PlacedLight *placed, const Accel *accel);

/* A way from some point to the light. `pdf` is that of area_light_sample, over solid angle, and 0
 * if no light comes that way. */
typedef struct {
    Vector direction;
    float distance, pdf;
} AreaSample;

AreaSample area_light_sample(const AreaLight *light, Vector from, float u, float v);
AreaSample area_light_along(const AreaLight *light, Vector from, Vector direction);

/* Picks one by about the light that it brings to `point`, and gives the chance of that. NULL if
 * none brings any. */
const AreaLight *area_lights_choose(const AreaLights *lights, Vector point, float u, float *chance);
