/* punctual_lights.h: point, spot and directional lights. From a surface, each looks like an evenly
 * bright disc in the sky, as large as its radius makes it, so shadows are soft and highlights have
 * size. The radius does not change how much light arrives. */
#pragma once

#include "trace/geometry/accel.h"

typedef struct {
    Vector position, direction; /* the way its light travels */
    Color intensity;
    float radius; /* for a sun, the sine of its angular radius */
    float inverse_range_squared;
    float cone_scale, cone_offset; /* take the cosine from a spot's axis to its fade, 0 to 1 */
    bool is_sun, casts_shadows;
} PunctualLight;

typedef ARRAY(PunctualLight) PunctualLights;

PunctualLight punctual_light_make(const PlacedLight *placed, const Accel *accel);

/* A lamp, as it is seen from one point. */
typedef struct {
    Vector axis;      /* unit, towards its centre */
    float versine;    /* 1 - cos of its angular radius; 0 for a point */
    float distance;   /* to its nearest part; infinite for a sun */
    Color irradiance; /* on a surface that faces it */
    bool casts_shadows;
} PunctualSample;

PunctualSample punctual_light_sample(const PunctualLight *punctual, Vector point);

/* Picks one of `punctual_lights` by the light it brings to `point`, and scales its irradiance so
 * that it stands for them all. Lamps behind `normal` count for nothing; a zero normal admits all.
 * False if there is no light. The cost does not grow beyond that of a few lamps. */
bool punctual_lights_choose(const PunctualLights *punctual_lights, Vector point, Vector normal,
                            float u, float v, PunctualSample *view);
