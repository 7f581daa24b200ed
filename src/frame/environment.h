/* environment.h: the light that surrounds a scene, and how radiance becomes a picture. */
#pragma once

#include "base/field.h"
#include "math/linear.h"

typedef enum { SKY_STUDIO, SKY_IMAGE, SKY_NONE } Sky;
typedef enum { BACKGROUND_COLOR, BACKGROUND_SKY, BACKGROUND_BLURRED_SKY } Background;
typedef enum { TONEMAP_NEUTRAL, TONEMAP_NONE, TONEMAP_AGX } Tonemap;
typedef enum { GROUND_NONE, GROUND_SHADOW } GroundKind;

typedef struct {
    Sky sky;
    Id image; /* SKY_IMAGE: an equirectangular picture. The studio stands in while it is absent */
    float strength;
    float rotation_degrees; /* about +Y */
    Background background;
    Vec3 background_color; /* linear; shown as it is, without exposure or tone mapping */
    float exposure_stops;  /* radiance is multiplied by 2 to this power */
    Tonemap tonemap;       /* Khronos PBR Neutral, clamped, or AgX */
    float white_kelvin;    /* light of this temperature looks white */
    GroundKind ground;     /* GROUND_SHADOW: y = 0 shows nothing but the shadows that fall on it */
} Environment;

extern const Environment environment_defaults;
extern const FieldTable environment_fields;
