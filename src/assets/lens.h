/* lens.h: what a camera is apart from where it stands. It looks along -Z, with +Y up. */
#pragma once

#include "base/field.h"

typedef enum { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } Projection;
extern const char *const projection_options[];

typedef struct {
    Projection projection;
    float fov_y_degrees; /* perspective: the whole vertical angle */
    float height;        /* orthographic: the whole vertical extent, in metres */
    float aspect;        /* width over height that its author framed for; 0 for any */
    float near_clip, far_clip;
    float aperture_radius; /* metres; 0 keeps everything sharp */
    float focus_distance;
} Lens;

extern const Lens lens_defaults;
extern const FieldTable lens_fields;
