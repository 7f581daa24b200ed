/* triangle.h: how triangles lie above, below and through each other. */
#pragma once

#include "math/box.h"

typedef struct {
    Vec3 corners[3];
} Triangle;

static inline Box triangle_bounds(const Triangle *triangle)
{
    const Vec3 *corners = triangle->corners;
    return box_add_point(box_add_point((Box){corners[0], corners[0]}, corners[1]), corners[2]);
}

/* The height of its highest point within the X and Z of `box`; -INFINITY if it has none there. */
float triangle_top_within(const Triangle *triangle, Box box);

/* The least height of `upper` over `lower`, measured straight down, so how far it can fall.
 * Negative where part of it is below. INFINITY if they miss, or if `lower` stands on edge. `upper`
 * may be a line or a point. */
float triangle_clearance(const Triangle *upper, const Triangle *lower);

/* How far a box around the origin, with the half size `half`, travels along the unit `direction`
 * before it touches the triangle. INFINITY if it never does, and negative if they overlap already.
 * `normal` is that of the contact, towards the box. */
float triangle_sweep_box(const Triangle *triangle, Vec3 half, Vec3 direction, Vec3 *normal);

/* Unit, out of the side from which the corners go anticlockwise; zero if it has no area. */
Vec3 triangle_normal(const Triangle *triangle);

/* Whether an edge of either passes through the other. */
bool triangles_cross(const Triangle *a, const Triangle *b);
