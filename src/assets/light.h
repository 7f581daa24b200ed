/* light.h: a punctual light in glTF's units. It sits at its object's origin and shines along -Z. */
#pragma once

#include "base/field.h"
#include "math/linear.h"

typedef enum { LIGHT_POINT, LIGHT_SPOT, LIGHT_DIRECTIONAL } LightKind;

typedef struct {
    LightKind kind;
    Vec3 color;      /* linear RGB */
    float intensity; /* candela; lux for a directional light */
    float range;     /* metres at which it has faded to nothing; 0 for no limit */
    float inner_cone_degrees, outer_cone_degrees; /* from a spot's axis */
    float radius;                 /* of a point or spot light's bulb, which softens its shadows */
    float angular_radius_degrees; /* the same for a directional light */
    bool casts_shadows;
} Light;

extern const Light light_defaults;
extern const FieldTable light_fields;
