/* ray.h: half-lines, and where they meet things. A hit is a distance t: origin + t * direction. */
#pragma once

#include "math/box.h"

typedef struct {
    Vec3 origin, direction;
} Ray;

static inline Vec3 ray_at(Ray ray, float t)
{
    return vec3_along(ray.origin, ray.direction, t);
}

/* Keeps distances comparable between the spaces, so the direction may not stay of unit length. */
Ray ray_transform(Ray ray, Mat4 m);

/* Each returns false for a miss, which includes a hit behind the origin. */
bool ray_hit_plane(Ray ray, Vec3 point, Vec3 normal, float *t);
bool ray_hit_box(Ray ray, Box box, float *t);                     /* t is 0 from inside */
bool ray_hit_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c, float *t); /* from either side */

/* How far along `line` lies its point nearest to `ray`. Both directions are unit. False where they
 * are parallel, or come nearest behind the ray's origin. */
bool ray_nearest_on_line(Ray ray, Ray line, float *distance);
