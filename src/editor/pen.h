/* pen.h: draws shapes into an overlay, from points on the screen or in the world. */
#pragma once

#include "editor/view.h"

/* 0xRRGGBBAA */
#define COLOR_SELECTED 0xFFD21FFFU
#define COLOR_NEUTRAL 0xE4E6EBFFU
#define COLOR_DARK 0x15171BFFU
extern const uint32_t axis_colors[3];

static inline uint32_t with_opacity(uint32_t color, uint8_t opacity)
{
    return (color & ~0xFFU) | opacity;
}

typedef struct {
    Overlay *overlay;
    const View *view;
    uint32_t color;
    float width;
    int32_t id;
} Pen;

void pen_line(const Pen *pen, Vec2 a, Vec2 b);
void pen_disc(const Pen *pen, Vec2 center, float radius);
void pen_ring(const Pen *pen, Vec2 center, float radius);
void pen_triangle(const Pen *pen, Vec2 a, Vec2 b, Vec2 c);

/* Between opposite corners. */
void pen_fill_rectangle(const Pen *pen, Vec2 a, Vec2 b);
void pen_rectangle(const Pen *pen, Vec2 a, Vec2 b);

/* A line is cut at the camera's near plane; a triangle that reaches behind it is left out. */
void pen_world_line(const Pen *pen, Vec3 a, Vec3 b);
void pen_world_triangle(const Pen *pen, Vec3 a, Vec3 b, Vec3 c);

/* Through center + u and center + v, which are perpendicular and equally long. */
void pen_world_circle(const Pen *pen, Vec3 center, Vec3 u, Vec3 v);

static inline Vec3 circle_point(Vec3 center, Vec3 u, Vec3 v, float radians)
{
    return vec3_along(vec3_along(center, u, cosf(radians)), v, sinf(radians));
}
