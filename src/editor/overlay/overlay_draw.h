/* overlay_draw.h: draws shapes into an overlay, from points on the screen or in the world. */
#pragma once

#include "editor/camera/view.h"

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
} OverlayDraw;

void overlay_draw_line(const OverlayDraw *pen, Vec2 a, Vec2 b);
void overlay_draw_disc(const OverlayDraw *pen, Vec2 center, float radius);
void overlay_draw_ring(const OverlayDraw *pen, Vec2 center, float radius);
void overlay_draw_triangle(const OverlayDraw *pen, Vec2 a, Vec2 b, Vec2 c);

/* Between opposite corners. */
void overlay_draw_fill_rectangle(const OverlayDraw *pen, Vec2 a, Vec2 b);
void overlay_draw_rectangle(const OverlayDraw *pen, Vec2 a, Vec2 b);

/* A line is cut at the camera's near plane; a triangle that reaches behind it is left out. */
void overlay_draw_world_line(const OverlayDraw *pen, Vec3 a, Vec3 b);
void overlay_draw_world_triangle(const OverlayDraw *pen, Vec3 a, Vec3 b, Vec3 c);

/* Through center + u and center + v, which are perpendicular and equally long. */
void overlay_draw_world_circle(const OverlayDraw *pen, Vec3 center, Vec3 u, Vec3 v);

static inline Vec3 circle_point(Vec3 center, Vec3 u, Vec3 v, float radians)
{
    return vec3_along(vec3_along(center, u, cosf(radians)), v, sinf(radians));
}
