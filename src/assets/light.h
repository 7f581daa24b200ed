/* light.h: a light in glTF's units. It sits at its object's origin and shines along -Z. */
#pragma once

#include "base/field.h"
#include "math/linear.h"

typedef enum { LIGHT_POINT, LIGHT_SPOT, LIGHT_DIRECTIONAL, LIGHT_AREA } LightKind;

typedef struct {
    LightKind kind;
    Vec3 color;      /* linear RGB */
    float intensity; /* candela, along the axis of an area light; lux for a directional light */
    float range;     /* metres at which it has faded to nothing; 0 for no limit */
    float inner_cone_degrees, outer_cone_degrees; /* from a spot's axis */
    float radius;                 /* of a point or spot light's bulb, which softens its shadows */
    float angular_radius_degrees; /* the same for a directional light */
    bool casts_shadows;
    float width, height; /* of an area light: a rectangle, along X and Y, that glows evenly */
    float kelvin;        /* tints `color` */
} Light;

/* The radius of a round lamp that casts shadows as soft; for a sun, at a distance of 1. */
static inline float light_softness(const Light *light)
{
    return light->kind == LIGHT_DIRECTIONAL ? tanf(glm_rad(light->angular_radius_degrees))
           : light->kind == LIGHT_AREA      ? sqrtf(light->width * light->height / GLM_PIf)
                                            : light->radius;
}

/* The same light, with its temperature worked into its colour and intensity. */
Light light_without_temperature(Light light);

extern const Light light_defaults;
extern const FieldTable light_fields;
