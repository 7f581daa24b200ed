/* reflectance.h: how much of an even sky a rough mirror reflects, as a table for the shaders. */
#pragma once

#include "math/linear.h"
#include "render/gpu/gpu.h"

/* (A, B), such that one bounce off a surface with the head-on reflectance F0 returns F0 A + B.
 * `NoV` is the cosine of the viewer's angle from the normal. */
Vec2 reflectance_integrate(float NoV, float roughness);

/* Those values, by the square root of NoV across and by roughness up. */
GLuint reflectance_create_texture(void);
