/* orbit.h: a camera described by what it looks at, and the three ways to move one. Pure maths. */
#pragma once

#include "frame/camera.h"
#include "math/angles.h"

typedef struct {
    Vec3 focus;
    Spherical eye;      /* from the focus */
    float roll_radians; /* only a scene's own camera has any */
    Lens lens;
} Orbit;

/* Looks at the origin from the front, a little to the right and above. */
Orbit orbit_default(void);

/* The orbit of `camera` about the point `distance` in front of it. */
Orbit orbit_of_camera(const Camera *camera, float distance);
Camera orbit_camera(const Orbit *orbit);

static inline Vec3 orbit_eye(const Orbit *orbit)
{
    return glms_vec3_add(orbit->focus, spherical_to_vector(orbit->eye));
}

/* The height of the picture at the focus, in metres. */
float orbit_span(const Orbit *orbit);

/* The pitch stops at the poles. */
void orbit_turn(Orbit *orbit, float yaw_radians, float pitch_radians);

/* Slides the camera right and up, by fractions of the picture's height at the focus. */
void orbit_pan(Orbit *orbit, Vec2 fraction);

/* Makes what is at `anchor` look `factor` times as large, and keeps it in its place on screen. */
void orbit_zoom(Orbit *orbit, Vec3 anchor, float factor);

/* Things at the focus keep their size. */
void orbit_set_projection(Orbit *orbit, Projection projection);

/* Keeps the direction, and shows all of `bounds` however the view is turned afterwards. */
void orbit_frame(Orbit *orbit, Box bounds, float aspect);
