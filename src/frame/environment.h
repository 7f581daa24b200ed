/* environment.h: the light that surrounds a scene, and how radiance becomes a picture. */
#pragma once

#include "base/field.h"
#include "math/linear.h"

typedef enum { SKY_STUDIO, SKY_IMAGE, SKY_NONE, SKY_DAYLIGHT } Sky;
typedef enum { BACKGROUND_COLOR, BACKGROUND_SKY, BACKGROUND_BLURRED_SKY } Background;
typedef enum { TONEMAP_NEUTRAL, TONEMAP_NONE, TONEMAP_AGX } Tonemap;
typedef enum { GROUND_NONE, GROUND_SHADOW } GroundKind;

/* How near the rasteriser comes to the tracer. Each has all of the one before. */
typedef enum {
    QUALITY_PLAIN,
    QUALITY_REFINED, /* ambient occlusion, the sky's shadows and depth of field */
    QUALITY_BAKED,   /* bounced light, once the host has given the frame a Bake */
} Quality;

extern const char *const quality_options[];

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
    float bloom;           /* how much of the light beyond white spreads around its source */
    Quality quality;

    /* SKY_DAYLIGHT: where the sun stands. The hour is by the sundial, and January is 1. */
    float hour, latitude_degrees;
    int32_t month;
} Environment;

extern const Environment environment_defaults;
extern const FieldTable environment_fields;

static inline void environment_set_on_paper(Environment *environment)
{
    environment->background = BACKGROUND_COLOR;
    environment->background_color = VEC3(1, 1, 1);
}
